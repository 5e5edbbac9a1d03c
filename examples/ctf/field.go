package main

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/room/entity"
	"github.com/tinyfps/tinyfps/room/match"
)

// A field is a map, with its things sorted out. Rooms share it.
type field struct {
	match.Map
	stands   [2]level.Vec // where each team's flag belongs
	supplies []entity.Pickup
}

// The kinds of pickup, as things of a map and as entities.
const medikit, rocketBox = "medikit", "rocket box"

// supplyKinds says which pickup stands for each kind of thing. Most are those of Doom's maps.
var supplyKinds = map[string]string{
	medikit: medikit, "stimpack": medikit, "soulsphere": medikit, "megasphere": medikit,
	rocketBox: rocketBox, "shell box": rocketBox, "bullet box": rocketBox, "cell pack": rocketBox, "backpack": rocketBox,
	"rocket launcher": rocketBox, "super shotgun": rocketBox, "chaingun": rocketBox, "plasma gun": rocketBox,
}

// loadFields reads the maps of a folder, in the order of their names.
func loadFields(folder fs.FS) (fields []*field, err error) {
	entries, err := fs.ReadDir(folder, ".")
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if name, isMap := strings.CutSuffix(entry.Name(), ".json"); isMap {
			f, err := loadField(folder, name)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", entry.Name(), err)
			}
			fields = append(fields, f)
		}
	}
	if len(fields) == 0 {
		return nil, errors.New("the folder has no .json file")
	}
	return fields, nil
}

func loadField(folder fs.FS, name string) (*field, error) {
	data, err := fs.ReadFile(folder, name+".json")
	if err != nil {
		return nil, err
	}
	l, err := level.Parse(data)
	if err != nil {
		return nil, err
	}
	return newField(name, l)
}

func newField(name string, l *level.Level) (*field, error) {
	f := &field{Map: match.Map{Name: name, Level: l}}
	byKind := map[string][]level.Spawn{}
	for _, thing := range l.Things() {
		byKind[thing.Kind] = append(byKind[thing.Kind], thing.Spawn)
		if kind, ok := supplyKinds[thing.Kind]; ok {
			f.supplies = append(f.supplies, entity.Pickup{Kind: kind, At: physics.Feet(physics.Spawn(l, thing.Spawn))})
		}
	}
	for t, team := range teams {
		color := strings.ToLower(team.Name)
		stands, starts := byKind[color+" flag"], byKind[color+" start"]
		if len(stands) != 1 || len(starts) == 0 {
			return nil, fmt.Errorf(`the map's "things" need exactly one "%s flag" and at least one "%[1]s start", but have %d and %d`, color, len(stands), len(starts))
		}
		f.stands[t] = physics.Feet(physics.Spawn(l, stands[0]))
	}
	return f, nil
}
