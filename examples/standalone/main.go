// Standalone hosts tiny-fps rooms and the page that plays them, in place of the
// stock tiny-fps-server. It takes a WebSocket at any path, from any origin, as
// the room of that name. Run it with -h for its flags.
package main

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"os"

	"github.com/tinyfps/tinyfps/examples/internal/mapflag"
	"github.com/tinyfps/tinyfps/examples/internal/record"
	"github.com/tinyfps/tinyfps/examples/internal/serve"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/bot"
	"github.com/tinyfps/tinyfps/room/sight"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/web"
)

// pool names the rooms of quick play.
const pool = "quick"

func main() { serve.Main("standalone", run) }

func run(flags *flag.FlagSet) error {
	server := serve.Flags(flags)
	recordings := record.Flags(flags)
	rules := room.Config{MaxPlayers: 16, InputBank: 10}
	hosting := transport.Config{Origins: []string{"*"}, Pools: []string{pool}}
	serve.IntFlag(flags, &rules.MaxPlayers, "max-players", 1, proto.MaxPlayers, "`seats` in a room")
	serve.IntFlag(flags, &rules.InputBank, "input-burst", 1, 1000, "`inputs` that a player may send ahead of the clock")
	flags.BoolVar(&rules.StockRate, "stock-rate", false, "send 30 snapshots a second even to one or two players")
	var bots bot.Config
	serve.IntFlag(flags, &bots.Count, "bots", 0, proto.MaxPlayers-1, "`bots` to keep in each room that has a person in it")
	chosen := mapflag.Add(flags, "to play instead of Hall")
	bySight := flags.Bool("sight", false, "tell each player only of those who are in sight, or soon could be")
	clientDir := flags.String("client-dir", "", "the stock package's dist `folder`, to play with its client instead of ours")
	serve.IntFlag(flags, &hosting.Limits.ConnsPerKey, "max-conns-per-ip", 0, math.MaxInt32, "`connections` from one address; 0 is no limit")
	addresses := addressReader{proxies: 1}
	flags.StringVar(&addresses.header, "ip-header", "", "`header` in which your proxy gives the client's address, such as X-Forwarded-For or Forwarded")
	serve.IntFlag(flags, &addresses.proxies, "trusted-proxies", 1, 16, "`entries` at the end of -ip-header that your own proxies write; the first of them is the client")
	flags.BoolVar(&hosting.Portable, "portable", false, "keep every socket on the portable path")
	err := serve.Parse(flags)
	if err != nil {
		return err
	}

	if addresses.proxies > 1 && addresses.header == "" {
		return errors.New("-trusted-proxies needs -ip-header")
	}
	page := web.Config{Pool: pool}
	if rules.Level, page.Art, err = chosen.Play(); err != nil {
		return err
	}
	page.Level = rules.Level
	if *clientDir != "" {
		page.Client = os.DirFS(*clientDir)
		if err := page.Validate(); err != nil {
			return fmt.Errorf("-client-dir %s: %w", *clientDir, err)
		}
	}
	if page.Replays, err = recordings.Open(); err != nil {
		return err
	}
	defer recordings.Close()
	hosting.Admit = addresses.admit
	hosting.NewRoom = func(name string) (room.Config, error) {
		cfg := rules
		if *bySight {
			cfg.Hooks.Visible = new(sight.Filter).Visible
		}
		cfg.Hooks = bot.Fill(cfg.Hooks, bots)
		return recordings.Room(name, cfg), nil
	}
	hub, err := transport.NewHub(hosting)
	if err != nil {
		return err
	}
	return server.Run(hub, web.Handler(page))
}
