// Arena is an instant-kill deathmatch with bots. Run it and open the address that it prints; -h lists its flags.
//
// A damaging floor kills once it has done 100 damage without a rest on safe ground, and costs a point. On a map
// with no damaging or deadly floors, the lava texture kills in 1.5 s.
//
// rules/ has movement and firing, game.go the match and the effect of a shot, brain.go the bots, and web/ the
// browser's code.
package main

import (
	"embed"
	"flag"
	"fmt"
	"io/fs"
	"log/slog"
	"math/rand/v2"

	"github.com/tinyfps/tinyfps/examples/arena/rules"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/level/wad"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/host"
	"github.com/tinyfps/tinyfps/transport/web"
)

var (
	//go:embed arena.json
	arenaMap []byte
	//go:embed web
	files embed.FS
)

// pool names the rooms of quick play.
const pool = "quick"

func main() {
	bots, goal := 5, 15
	flag.Var(host.Between(&bots, 0, 15), "bots", "`bots` to keep in each room that has a person in it")
	flag.Var(host.Between(&goal, 1, 1000), "kills", "`kills` that win a round")
	mapName := flag.String("map", "", "map `file`, or FILE.wad:MAP01, to play instead of the arena's own")
	art := flag.String("art", "", "`WAD` with the textures that the WAD of -map lacks")
	live := flag.Bool("live-spectators", false, "show spectators the game live, without the 10 s delay")

	var server host.Server
	server.Main(func() error {
		m, err := loadMap(*mapName, *art)
		if err != nil {
			return fmt.Errorf("-map: %w", err)
		}
		if m.Warning != "" {
			slog.Warn(m.Warning, "map", *mapName)
		}
		l, err := withHotLava(m.Level)
		if err != nil {
			return fmt.Errorf("-map: %w", err)
		}
		server.Hub = transport.Config{
			Pools: []string{pool},
			NewRoom: func(string) (room.Config, error) {
				_, cfg := newGame(settings{l, bots, goal}, rand.Uint64())
				if *live {
					cfg.SpectatorDelay = -1
				}
				return cfg, nil
			},
		}
		page, err := fs.Sub(files, "web")
		server.Page = web.Config{Game: page, Rules: rules.Rules, Art: m.Art, Title: "Arena", Pool: pool, Level: l}
		return err
	})
}

// loadMap returns the arena's own map unless another is named.
func loadMap(name, art string) (*wad.Map, error) {
	if name != "" || art != "" {
		return wad.Load(name, art)
	}
	l, err := level.Parse(arenaMap)
	return &wad.Map{Level: l}, err
}

// withHotLava makes lava kill in 1.5 s, on a map that does not say which floors do harm.
func withHotLava(l *level.Level) (*level.Level, error) {
	if l.HasHazards() {
		return l, nil
	}
	m := l.Map()
	for i, s := range m.Sectors {
		if s.FloorTexture == level.Lava {
			m.Sectors[i].Damage = deadlyHeat / 1.5
		}
	}
	return level.Compile(m)
}
