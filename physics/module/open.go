//go:build !wasip1

package module

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"path"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/physics/internal/manifest"
)

const library = "github.com/tinyfps/tinyfps"

// Open returns the module that is embedded with the source files of a game's rules. The result's Err is
// set unless the module was built from those files, and from the same versions of Go modules as this
// program.
func Open(files fs.FS) physics.Module {
	warnOfBorrowedRules()
	m, err := open(files)
	if err != nil {
		return physics.Module{Err: fmt.Errorf(`the WebAssembly module of the rules is out of date (%w): run "go generate ./..."`, err)}
	}
	return m
}

// warnOfBorrowedRules is for a copy of an example. Go has no relative imports, so until its import
// lines are changed it runs the library's rules, and an edit of its own would do nothing.
func warnOfBorrowedRules() {
	const examples = library + "/examples/"
	pc, _, _, _ := runtime.Caller(2) // the init of the generated file
	caller, _, _ := strings.Cut(runtime.FuncForPC(pc).Name(), ".init")
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(caller, examples) && !strings.HasPrefix(info.Path, library+"/") {
		slog.Warn("this program imports the rules of the library's example: to use your copy of them, change that import",
			"from", caller, "to", info.Path+"/"+path.Base(caller))
	}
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
	return m, errors.Join(checkSource(files, built.Source), checkVersions(built))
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

func checkVersions(built manifest.Manifest) error {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return nil
	}
	for _, dep := range info.Deps {
		if version, used := built.Versions[dep.Path]; used && version != dep.Version {
			return fmt.Errorf("it was built with %s %s, and the server has %s", dep.Path, version, dep.Version)
		}
		if dep.Path == library && built.Library != "" && built.Library != manifest.Library {
			return fmt.Errorf("it was copied from another version of %s than the server's %s", library, dep.Version)
		}
	}
	return nil
}
