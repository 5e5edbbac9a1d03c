// Typecheck checks that packages would build for other systems.
//
//	typecheck PATTERN OS/ARCH...
//
// It reads only the declarations of what they import. go build and go vet would
// compile the standard library for each system, at twenty times the cost.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 3 {
		log.Fatal("usage: typecheck PATTERN OS/ARCH...")
	}
	s := sources{token.NewFileSet(), map[string]*ast.File{}}
	for _, target := range os.Args[2:] {
		if err := s.check(os.Args[1], target); err != nil {
			log.Fatalf("%s: %v", target, err)
		}
	}
}

// sources are the files read so far. Most serve every system.
type sources struct {
	positions *token.FileSet
	parsed    map[string]*ast.File
}

func (s sources) check(pattern, target string) error {
	system, arch, _ := strings.Cut(target, "/")
	packages, err := list(pattern, system, arch)
	if err != nil {
		return err
	}
	checked := map[string]*types.Package{"unsafe": types.Unsafe}
	for _, p := range packages {
		if checked[p.ImportPath] != nil {
			continue
		}
		files, err := s.parse(p)
		if err != nil {
			return err
		}
		cfg := types.Config{Importer: importer{checked, p.ImportMap}, Sizes: types.SizesFor("gc", arch), IgnoreFuncBodies: p.DepOnly}
		if checked[p.ImportPath], err = cfg.Check(p.ImportPath, s.positions, files, nil); err != nil {
			return err
		}
	}
	return nil
}

func (s sources) parse(p listed) (files []*ast.File, err error) {
	for _, name := range p.GoFiles {
		path := filepath.Join(p.Dir, name)
		if s.parsed[path] == nil {
			if s.parsed[path], err = parser.ParseFile(s.positions, path, nil, parser.SkipObjectResolution); err != nil {
				return nil, err
			}
		}
		files = append(files, s.parsed[path])
	}
	return files, nil
}

// listed is a package as go list describes it.
type listed struct {
	ImportPath, Dir string
	GoFiles         []string
	ImportMap       map[string]string // for vendored imports
	DepOnly         bool              // the pattern does not match it
}

// list returns the packages with all that they import, each after its imports.
func list(pattern, system, arch string) (packages []listed, err error) {
	cmd := exec.Command("go", "list", "-deps", "-json=ImportPath,Dir,GoFiles,ImportMap,DepOnly", pattern)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS="+system, "GOARCH="+arch, "CGO_ENABLED=0"), os.Stderr
	out, err := cmd.Output()
	for d := json.NewDecoder(bytes.NewReader(out)); err == nil && d.More(); {
		var p listed
		err = d.Decode(&p)
		packages = append(packages, p)
	}
	return packages, err
}

type importer struct {
	checked  map[string]*types.Package
	vendored map[string]string
}

func (i importer) Import(path string) (*types.Package, error) {
	if vendored, ok := i.vendored[path]; ok {
		path = vendored
	}
	if p := i.checked[path]; p != nil {
		return p, nil
	}
	return nil, fmt.Errorf("go list left out %s", path)
}
