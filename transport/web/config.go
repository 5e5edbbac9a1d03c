package web

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"regexp"
	"strings"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
)

// Config sets up a [Handler]. The zero value suits a server that has its rooms
// at the root, beside the page.
type Config struct {
	// Rooms is where the rooms are mounted: a path on the page's own host, such
	// as "/rooms/", or a ws:// or wss:// URL. A path with no leading slash is
	// relative to the page. The page appends the room's name. Empty means "/".
	Rooms string
	// Client, if set, holds an index.js whose tinyFps the page uses instead of
	// ours, as the dist folder of the stock npm package does. Its files are
	// served under client/.
	Client fs.FS
	// Game, if set, holds a game.js whose default export the page calls with the
	// mounted client. Its files are served under game/.
	Game fs.FS
	// Renderer, if set, is the path in Game of a module whose default export draws
	// in place of our renderer: in play, in replays and behind the lobby. The page
	// then does not load ours.
	Renderer string
	// Imports is the page's import map. It gives the addresses, relative to the page,
	// of the bare names that a game imports: {"three": "./game/three.module.js"}.
	Imports map[string]string
	// Rules, if set, are those of the rooms. Their module is served as rules.wasm, and
	// the page's policy lets it run.
	Rules physics.AnyRules
	// Art, if set, holds the images that the maps name. Its PNG files are served
	// under art/, and nothing else of it is.
	Art fs.FS
	// Replays, if set, holds finished replays, whose names end in ".replay". The page
	// plays any by name, and lists all but "*.private.replay". Package
	// transport/host/record provides one.
	Replays fs.FS
	// Policy widens the page's Content-Security-Policy. It is written as one, and
	// its sources are added to ours: "img-src https://cdn.example; worker-src blob:".
	Policy string
	// Title names the page. Empty means "tinyfps".
	Title string
	// Pool, if set, is one of the hub's Config.Pools. The lobby then offers quick
	// play in that pool, and lists its rooms.
	Pool string
	// Level is the map that the lobby shows. Nil is Hall.
	Level *level.Level
	// Private is for a hub whose Admit gives each player a name and a room, by a
	// ticket or a cookie. The page then asks for neither, and has no link to share.
	Private bool
	// WebTransport has the page try it first, for rooms that package
	// transport/webtransport offers. If its UDP address is not the rooms' host and
	// port, Policy must allow it: "connect-src https://udp.example:4433".
	WebTransport bool
}

// Validate reports the first field that [Handler] could not work with.
func (c Config) Validate() error {
	if _, err := c.roomsOrigin(); err != nil {
		return err
	}
	if _, err := c.policy(); err != nil {
		return err
	}
	if err := c.checkImports(); err != nil {
		return err
	}
	if _, err := c.module(); err != nil {
		return err
	}
	if err := holds("Client", c.Client, "index.js"); err != nil {
		return err
	}
	if c.Renderer != "" {
		if c.Game == nil || c.Client != nil {
			return errors.New("web: Config.Renderer needs Config.Game, and cannot go with Config.Client")
		}
		if _, err := fs.Stat(c.Game, c.Renderer); err != nil {
			return fmt.Errorf("web: Config.Renderer must be the path of a file in Config.Game: %w", err)
		}
	}
	return holds("Game", c.Game, "game.js")
}

// module returns that of the rules as a gzip file, or nil without rules.
func (c Config) module() ([]byte, error) {
	if c.Rules == nil {
		return nil, nil
	}
	r, err := c.Rules.Runner()
	switch {
	case err != nil:
	case r.Module.Err != nil:
		err = r.Module.Err
	case r.Module.Gzip == nil:
		err = errors.New(`they have no WebAssembly module: put them in a package other than main, give it the line "//go:generate go run github.com/tinyfps/tinyfps/physics/generate", and run "go generate ./..."`)
	default:
		return r.Module.Gzip, nil
	}
	return nil, fmt.Errorf("web: Config.Rules: %w", err)
}

func holds(field string, files fs.FS, name string) error {
	if files == nil {
		return nil
	}
	info, err := fs.Stat(files, name)
	if err == nil && info.IsDir() {
		err = errors.New("it is a folder")
	}
	if err != nil {
		return fmt.Errorf("web: Config.%s must hold %s at its top (see fs.Sub): %w", field, name, err)
	}
	return nil
}

// roomsOrigin returns the scheme and host of Rooms, or "" for a path.
func (c Config) roomsOrigin() (string, error) {
	u, err := url.Parse(c.Rooms)
	switch {
	case err != nil:
		return "", fmt.Errorf("web: Config.Rooms: %w", err)
	case strings.ContainsAny(c.Rooms, "?#") || u.User != nil:
		return "", fmt.Errorf("web: Config.Rooms %q must have no query, fragment or user", c.Rooms)
	case u.Scheme == "" && u.Host == "":
		return "", nil
	case (u.Scheme == "ws" || u.Scheme == "wss") && regexp.MustCompile(`^[\w.:\[\]-]+$`).MatchString(u.Host):
		return u.Scheme + "://" + u.Host, nil
	}
	return "", fmt.Errorf("web: Config.Rooms %q is neither a path nor a ws:// or wss:// URL", c.Rooms)
}
