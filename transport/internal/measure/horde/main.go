// Horde is a host for the load tool, with a steady number of solid monsters that chase the players.
// It records their past places as a shooter would, and nobody fires. -h lists its flags.
package main

import (
	_ "embed"
	"flag"
	"fmt"
	"log/slog"
	"math/rand/v2"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/level/wad"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/host"
	"github.com/tinyfps/tinyfps/transport/web"
)

//go:embed yard.json
var ownMap []byte

const mostMonsters = 1000

func main() {
	rules := rules{monsters: 6}
	flag.Var(host.Between(&rules.monsters, 0, mostMonsters), "monsters", "`monsters` to keep alive and chasing in each room")
	flag.BoolVar(&rules.sight, "sight", false, "tell each player only of those whom it could see")
	mapName := flag.String("map", "", "map `file`, or FILE.wad:MAP01, to play instead of its own")
	art := flag.String("art", "", "`WAD` with the textures that the WAD of -map lacks")

	var server host.Server
	server.Main(func() error {
		m, err := loadMap(*mapName, *art)
		if err != nil {
			return fmt.Errorf("-map: %w", err)
		}
		if m.Warning != "" {
			slog.Warn(m.Warning, "map", *mapName)
		}
		rules.level, rules.lairs = m.Level, findLairs(m.Level)
		server.Hub = transport.Config{
			NewRoom: func(string) (room.Config, error) { return newRoom(rules, rand.Uint64()), nil },
		}
		server.Page = web.Config{Art: m.Art, Title: "Horde", Level: m.Level}
		return nil
	})
}

// loadMap returns the yard unless another is named.
func loadMap(name, art string) (*wad.Map, error) {
	if name != "" || art != "" {
		return wad.Load(name, art)
	}
	l, err := level.Parse(ownMap)
	return &wad.Map{Level: l}, err
}
