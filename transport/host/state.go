package host

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/folder"
	"github.com/tinyfps/tinyfps/transport/host/ban"
	"github.com/tinyfps/tinyfps/transport/internal/durable"
)

// openBans reads the saved bans. A host whose user has no home, or none that it may
// enter, has saved none and still starts. Adding a ban then says that it is not saved.
func (r *running) openBans() (err error) {
	dir, _ := r.stateDir("bans")
	if _, err := os.Stat(dir); r.State == "" && (errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.ENOTDIR)) {
		dir = ""
	}
	if r.bans, err = ban.Open(dir, &r.Proxy); err == nil && len(r.bans.All()) > 0 {
		r.log.Info("bans are in force", "bans", len(r.bans.All()), "folder", dir)
	}
	return err
}

// openRooms gives a hub's config the folder of saved rooms, unless it has a store. A host that has
// been given no folder saves none, since all runs of its program would share the default one.
func (r *running) openRooms(cfg *transport.Config) (err error) {
	if dir := r.namedState(); dir != "" && cfg.Store == nil {
		r.rooms, err = folder.Open(filepath.Join(dir, "rooms"), r.log)
		cfg.Store = r.rooms
	}
	return err
}

// restoreRooms restores those that the last process left. The hub logs what fails, and tries again.
func (r *running) restoreRooms(ctx context.Context) {
	began := time.Now()
	_ = r.hub.Restore(ctx)
	if rooms := r.hub.Stats().Restored; rooms > 0 {
		r.log.Info("restored the saved rooms", "rooms", rooms, "took", time.Since(began).Round(time.Millisecond))
	}
}

// lastingSecret returns random bytes that each process with the same named state folder gets, or else nil.
func (r *running) lastingSecret() []byte {
	const size = 32
	if r.namedState() == "" {
		return nil
	}
	path := filepath.Join(r.namedState(), "webtransport.key")
	if secret, err := os.ReadFile(path); err == nil && len(secret) == size {
		return secret
	}
	secret := make([]byte, size)
	rand.Read(secret)
	if err := durable.Write(path, secret); err != nil {
		r.log.Warn("cannot save the WebTransport key, so WebTransport clients will be slow to notice a crash", "err", err)
	}
	return secret
}

// namedState returns the state folder that the operator has named, if any.
func (s *Server) namedState() string {
	// systemd sets this for a unit with StateDirectory=, and lists several with colons.
	fromSystemd, _, _ := strings.Cut(os.Getenv("STATE_DIRECTORY"), string(os.PathListSeparator))
	return cmp.Or(s.State, fromSystemd)
}

// stateDir returns the folder in which one part keeps its state. It may not exist yet.
func (s *Server) stateDir(part string) (string, error) {
	if dir := s.namedState(); dir != "" {
		return filepath.Join(dir, part), nil
	}
	config, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("there is no default state folder (%w): name one with -state", err)
	}
	return filepath.Join(config, "tinyfps", programPath(), part), nil
}

// programPath is the main package's import path, which stays the same when a
// program's file is renamed or moved.
func programPath() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Path != "" && info.Path != "command-line-arguments" {
		return filepath.FromSlash(info.Path)
	}
	return filepath.Base(os.Args[0])
}
