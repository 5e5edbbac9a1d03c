package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/tinyfps/tinyfps/physics/internal/manifest"
)

// This file finds out what the rules in the current folder are built from.

const library = "github.com/tinyfps/tinyfps"

// A pkg is a package as go list gives it.
type pkg struct {
	Name, ImportPath, Dir string
	Standard, DepOnly     bool
	GoFiles, EmbedFiles   []string
	Module                struct{ Path, Version string }
}

// A source is the package of the rules.
type source struct {
	pkg
	patterns []string // for go:embed, of the files in its folder that it is built from
	manifest manifest.Manifest
}

func survey() (src source, err error) {
	all, err := list()
	if err != nil {
		return src, err
	}
	src.pkg = all[slices.IndexFunc(all, func(p pkg) bool { return !p.DepOnly && !p.isLibrary() })]
	if src.Name == "main" {
		return src, errors.New("the rules need a package of their own, so that the module leaves the server out: move them and this go:generate line to a folder such as ./rules")
	}
	src.manifest.Versions = map[string]string{}
	whole := manifest.NewDigest()
	var own []string
	for _, p := range all {
		if err := whole.Add(os.DirFS(p.Dir), slices.Concat(p.GoFiles, p.EmbedFiles)); err != nil {
			return src, err
		}
		switch folder, beneath := strings.CutPrefix(p.ImportPath+"/", src.ImportPath+"/"); {
		case beneath:
			own = append(own, folder+"*.go")
			for _, name := range p.EmbedFiles {
				own = append(own, path.Join(folder, name))
			}
		case p.Module.Path != src.Module.Path:
			src.manifest.Versions[p.Module.Path] = p.Module.Version
		case !p.isLibrary():
			return src, fmt.Errorf("the rules import %s, and the host could not tell when that has changed: move it into their folder", p.ImportPath)
		}
	}
	src.manifest.ID = whole.String()
	return src, src.embed(own)
}

// isLibrary reports whether the package is a part of tinyfps, and no example or test.
func (p *pkg) isLibrary() bool {
	rest, ours := strings.CutPrefix(p.ImportPath, library+"/")
	top, _, _ := strings.Cut(rest, "/")
	return ours && slices.Contains([]string{"proto", "level", "physics"}, top) && !strings.Contains(rest, "testdata")
}

// embed notes the files that the host is to embed, and their digest.
func (src *source) embed(patterns []string) error {
	folder := os.DirFS(src.Dir)
	var names []string
	for _, pattern := range patterns {
		matches, err := fs.Glob(folder, pattern)
		if err != nil {
			return err
		}
		names, src.patterns = append(names, matches...), append(src.patterns, strconv.Quote(pattern))
	}
	slices.Sort(names)
	digest := manifest.NewDigest()
	err := digest.Add(folder, slices.Compact(names))
	src.manifest.Source = digest.String()
	return err
}

// list returns the packages of the module, less the standard library.
func list() (all []pkg, err error) {
	out, err := runGo("list", "-deps", "-json=Name,ImportPath,Dir,Standard,DepOnly,GoFiles,EmbedFiles,Module", ".", library+"/physics/module")
	for d := json.NewDecoder(bytes.NewReader(out)); err == nil && d.More(); {
		var p pkg
		if err = d.Decode(&p); !p.Standard {
			all = append(all, p)
		}
	}
	return all, err
}

// runGo runs the go command for WebAssembly, and passes its errors on.
func runGo(args ...string) ([]byte, error) {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm"), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w", args[0], err)
	}
	return out, nil
}
