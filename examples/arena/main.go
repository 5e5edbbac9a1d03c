// Arena is an instant-kill deathmatch with bots that shoot back, built on the
// exported API alone. Run it and open the address that it prints; -h lists its
// flags. The rules are in game.go, the bots' aim in brain.go, and what the
// browser draws in web/.
package main

import (
	"embed"
	"flag"
	"io/fs"
	"math/rand/v2"

	"github.com/tinyfps/tinyfps/examples/internal/mapflag"
	"github.com/tinyfps/tinyfps/examples/internal/record"
	"github.com/tinyfps/tinyfps/examples/internal/serve"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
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

func main() { serve.Main("arena", run) }

func run(flags *flag.FlagSet) error {
	server := serve.Flags(flags)
	recordings := record.Flags(flags)
	bots, goal := 5, 15
	serve.IntFlag(flags, &bots, "bots", 0, 15, "`bots` to keep in each room that has a person in it")
	serve.IntFlag(flags, &goal, "kills", 1, 1000, "`kills` that win a round")
	chosen := mapflag.Add(flags, "to play instead of the arena's own")
	if err := serve.Parse(flags); err != nil {
		return err
	}

	l, art, err := chosen.Play()
	if l == nil && err == nil {
		l, err = level.Parse(arenaMap)
	}
	if err != nil {
		return err
	}
	replays, err := recordings.Open()
	if err != nil {
		return err
	}
	defer recordings.Close()
	rules := newRules(l, bots, goal)
	hub, err := transport.NewHub(transport.Config{
		Pools: []string{pool},
		NewRoom: func(name string) (room.Config, error) {
			return recordings.Room(name, newGame(rules, rand.Uint64()).config()), nil
		},
	})
	if err != nil {
		return err
	}
	page, err := fs.Sub(files, "web")
	if err != nil {
		return err
	}
	return server.Run(hub, web.Handler(web.Config{Game: page, Art: art, Title: "Arena", Pool: pool, Level: l, Replays: replays}))
}
