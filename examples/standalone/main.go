// Standalone serves tiny-fps rooms and the page that plays them, as a replacement for the stock
// tiny-fps-server. It accepts a WebSocket at any path and from any origin, and the path names the room. Run it
// with -h for its flags.
package main

import (
	"flag"
	"fmt"
	"log/slog"
	"math"
	"os"

	"github.com/tinyfps/tinyfps/level/wad"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/bot"
	"github.com/tinyfps/tinyfps/room/sight"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/host"
	"github.com/tinyfps/tinyfps/transport/web"
)

// pool names the rooms of quick play.
const pool = "quick"

func main() {
	server := host.Server{
		Hub:  transport.Config{Origins: []string{"*"}, Pools: []string{pool}},
		Page: web.Config{Pool: pool},
	}
	rules := room.Config{MaxPlayers: 16, InputBank: 10}
	flag.Var(host.Between(&rules.MaxPlayers, 1, proto.MaxPlayers), "max-players", "`seats` in a room")
	flag.Var(host.Between(&rules.InputBank, 1, 1000), "input-burst", "`inputs` that a player may send ahead of the clock")
	flag.BoolVar(&rules.StockRate, "stock-rate", false, "send 30 snapshots a second even to one or two players")
	var bots bot.Config
	flag.Var(host.Between(&bots.Count, 0, proto.MaxPlayers-1), "bots", "`bots` to keep in each room that has a person in it")
	mapName := flag.String("map", "", "map `file`, or FILE.wad:MAP01, to play instead of Hall")
	art := flag.String("art", "", "`WAD` with the textures that the WAD of -map lacks")
	bySight := flag.Bool("sight", false, "send each player only the players who are in sight, or soon could be")
	live := flag.Bool("live-spectators", false, "with -sight, give spectators a live view instead of a 10 s delay")
	clientDir := flag.String("client-dir", "", "the stock package's dist `folder`, to serve the stock client instead of the embedded one")
	flag.Var(host.Between(&server.Hub.Limits.ConnsPerKey, 0, math.MaxInt32), "max-conns-per-ip", "maximum `connections` from one address; 0 means no fixed limit")
	flag.BoolVar(&server.Hub.Portable, "portable", false, "serve every socket on the portable path, which uses more CPU than the Linux path")

	server.Hub.NewRoom = func(string) (room.Config, error) {
		cfg := rules
		if *bySight {
			cfg.Hooks.Visible = new(sight.Filter).Visible
		}
		if *live {
			cfg.SpectatorDelay = -1
		}
		// The game has no state of its own, but a room with bots is saved only if its game is.
		cfg.Hooks.Save, cfg.Hooks.Restore = room.Keep("standalone", new(struct{}))
		cfg.Hooks = bot.Fill(cfg.Hooks, bots)
		return cfg, nil
	}
	server.Main(func() error {
		if *mapName != "" || *art != "" {
			m, err := wad.Load(*mapName, *art)
			if err != nil {
				return fmt.Errorf("-map: %w", err)
			}
			if m.Warning != "" {
				slog.Warn(m.Warning, "map", *mapName)
			}
			rules.Level, server.Page.Level, server.Page.Art = m.Level, m.Level, m.Art
		}
		if *clientDir != "" {
			server.Page.Client = os.DirFS(*clientDir)
			if err := server.Page.Validate(); err != nil {
				return fmt.Errorf("-client-dir %s: %w", *clientDir, err)
			}
		}
		return nil
	})
}
