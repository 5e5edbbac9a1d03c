package host

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/tinyfps/tinyfps/transport/host/ban"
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

// stateDir returns the folder in which one part keeps its state. It may not exist yet.
func (s *Server) stateDir(part string) (string, error) {
	// systemd sets this for a unit with StateDirectory=, and lists several with colons.
	fromSystemd, _, _ := strings.Cut(os.Getenv("STATE_DIRECTORY"), string(os.PathListSeparator))
	if dir := cmp.Or(s.State, fromSystemd); dir != "" {
		return filepath.Join(dir, part), nil
	}
	config, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("name a folder with -state, since %w", err)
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
