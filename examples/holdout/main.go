// Holdout is a co-op game against growing waves of monsters. Run it and open the address that it prints; -h lists
// its flags.
//
// Each monster glows and cries out before it attacks, and monsters.go says how to counter each breed. A player with
// no health can only crawl and shoot, until a partner stays close for 2.5 s or the wave ends. The game is over when
// all players are down.
//
// Start reading at game.go, which has the match and the hooks. rules/ has movement and firing, state.go the saved
// state and the messages, brain.go the bots, web/ the browser's code, and paint/ the program that draws the art.
package main

//go:generate go run ./paint

import (
	"embed"
	"flag"
	"io/fs"
	"math/rand/v2"

	"github.com/tinyfps/tinyfps/examples/holdout/rules"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/host"
	"github.com/tinyfps/tinyfps/transport/web"
)

var (
	//go:embed map/keep.json
	keep []byte
	//go:embed map/*.png web
	files embed.FS
)

func main() {
	s := settings{bots: 3, firstWave: 1}
	flag.Var(host.Between(&s.bots, 0, seats-1), "bots", "maximum number of `bots` that join as partners")
	flag.Var(host.Between(&s.firstWave, 1, 50), "wave", "the `wave` that a game starts at")
	flag.DurationVar(&s.rest, "rest", restTime, "the `time` before each wave")

	var server host.Server
	server.Main(func() (err error) {
		s.level, err = level.Parse(keep)
		server.Hub = transport.Config{
			Pools:   []string{"quick"},
			NewRoom: func(string) (room.Config, error) { return newGame(s, rand.Uint64()).config(), nil },
		}
		page, _ := fs.Sub(files, "web") // Sub fails only for a malformed name.
		art, _ := fs.Sub(files, "map")
		server.Page = web.Config{Title: "Holdout", Game: page, Art: art, Rules: rules.Rules, Level: s.level, Pool: "quick"}
		return err
	})
}
