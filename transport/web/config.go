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

// Config configures a [Handler]. The zero value suits a server that serves its rooms
// at the root, beside the page.
type Config struct {
	// Rooms is where the hub is mounted: a path on the page's origin, such as "/rooms/",
	// or a ws:// or wss:// URL. A path with no leading slash is relative to the page.
	// The page appends the room's name. Empty means "/".
	Rooms string
	// Client, if set, replaces the embedded client. It must hold an index.js that exports
	// tinyFps, as the dist folder of the stock npm package does. Its files are served under
	// client/, with the same exceptions as those of Game. The page then offers no spectating,
	// and its policy allows inline styles.
	Client fs.FS
	// Game, if set, must hold a game.js. The page calls that module's default export with the
	// client. The files are served under game/, and are read again when they change.
	//
	// Every file is public, except those whose path has an element that starts with a dot,
	// those in a folder named acme or bans, and those that end in .go, .sum, .pem, .key,
	// .log, .replay, .part, .room or .aside.
	Game fs.FS
	// Renderer, if set, is the path in Game of a module whose default export is a custom
	// renderer. It draws the game, replays and the lobby's background, and the page does
	// not load the built-in renderer.
	Renderer string
	// Imports is the page's import map. It maps the bare names that a game imports to URLs,
	// which may be relative to the page: {"three": "./game/three.module.js"}.
	Imports map[string]string
	// Rules must be set to the rooms' rules, if the rooms have any. The handler serves their
	// WebAssembly module as rules.wasm, and the page's policy allows it to run.
	Rules physics.AnyRules
	// Art, if set, holds the images that the maps name. Only its PNG files are served,
	// under art/.
	Art fs.FS
	// Replays, if set, holds finished replays, whose names end in ".replay". The page plays
	// any of them by name, and lists all except those that end in ".private.replay".
	// Package transport/host/record provides such a file system.
	Replays fs.FS
	// Policy adds sources to the page's Content-Security-Policy. It has that header's
	// syntax: "img-src https://cdn.example; worker-src blob:".
	Policy string
	// Title is the page's title and heading. Empty means "tinyfps".
	Title string
	// Pool, if set, must be one of the hub's Config.Pools. The lobby then offers quick
	// play in that pool, and lists the pool's rooms.
	Pool string
	// Level is the map that the lobby shows as its background. Nil means Hall.
	Level *level.Level
	// Private is for a hub whose Admit function assigns each player's name and room, from a
	// ticket or a cookie. The page then asks for neither, and shows no link to share.
	Private bool
	// WebTransport makes the page try WebTransport before WebSocket. The server must use package
	// transport/webtransport. If its UDP address differs from the host and port of Rooms,
	// Policy must allow that address: "connect-src https://udp.example:4433".
	WebTransport bool
}

// Validate returns an error that names the first invalid field, or nil.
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
			return errors.New("web: Config.Renderer requires Config.Game, and cannot be used with Config.Client")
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
		err = errors.New(`the rules have no WebAssembly module: put them in a package other than main, give it the line "//go:generate go run github.com/tinyfps/tinyfps/physics/generate", and run "go generate ./..."`)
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
		return fmt.Errorf("web: Config.%s must have %s in its root (see fs.Sub): %w", field, name, err)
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
