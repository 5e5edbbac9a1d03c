//go:build !wasip1

package module

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"runtime/debug"
	"slices"

	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/physics/internal/manifest"
)

// Open returns the module that lies among the source files of a game's rules. Its Err is set
// unless it was built from those files, and from the versions of Go modules that this program has.
func Open(files fs.FS) physics.Module {
	m, err := open(files)
	if err != nil {
		return physics.Module{Err: fmt.Errorf(`the WebAssembly module of the rules is out of date (%w): run "go generate ./..."`, err)}
	}
	return m
}

func open(files fs.FS) (m physics.Module, err error) {
	if m.Gzip, err = fs.ReadFile(files, manifest.ModuleFile); err != nil {
		return m, err
	}
	z, err := gzip.NewReader(bytes.NewReader(m.Gzip))
	if err != nil {
		return m, err
	}
	var built manifest.Manifest
	if err := json.Unmarshal(z.Extra, &built); err != nil {
		return m, err
	}
	m.ID = built.ID
	return m, errors.Join(checkSource(files, built.Source), checkVersions(built.Versions))
}

func checkSource(files fs.FS, want string) error {
	var names []string
	err := fs.WalkDir(files, ".", func(name string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			names = append(names, name)
		}
		return err
	})
	slices.Sort(names)
	digest := manifest.NewDigest()
	if err = errors.Join(err, digest.Add(files, names)); err == nil && digest.String() != want {
		return errors.New("their source has changed")
	}
	return err
}

func checkVersions(want map[string]string) error {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return nil
	}
	for _, dep := range info.Deps {
		if version, used := want[dep.Path]; used && version != dep.Version {
			return fmt.Errorf("it has %s %s, and the host %s", dep.Path, version, dep.Version)
		}
	}
	return nil
}
