package docs

import (
	"errors"
	"fmt"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/matryer/is"
)

// A graph says, for each file, which other files it depends on and for what names.
type graph map[string]map[string][]string

func (g graph) add(from, to, name string) {
	if g[from] == nil {
		g[from] = map[string][]string{}
	}
	if from != to && !slices.Contains(g[from][to], name) {
		g[from][to] = append(g[from][to], name)
	}
}

// reach adds to seen the files that one depends on, directly or not.
func (g graph) reach(from string, seen map[string]bool) map[string]bool {
	for to := range g[from] {
		if !seen[to] {
			seen[to] = true
			g.reach(to, seen)
		}
	}
	return seen
}

// cycles returns the largest groups of files in which each depends on all the others.
func (g graph) cycles() (cycles [][]string) {
	reached := map[string]map[string]bool{}
	for file := range g {
		reached[file] = g.reach(file, map[string]bool{})
	}
	for _, file := range slices.Sorted(maps.Keys(g)) {
		cycle := slices.DeleteFunc(slices.Sorted(maps.Keys(reached[file])), func(other string) bool { return !reached[other][file] })
		if len(cycle) > 0 && cycle[0] == file {
			cycles = append(cycles, cycle)
		}
	}
	return cycles
}

// explain lists what the files of a cycle need of each other.
func (g graph) explain(cycle []string) string {
	text := fmt.Sprint("a dependency cycle: ", cycle)
	for _, from := range cycle {
		for _, to := range cycle {
			if names := g[from][to]; names != nil {
				text += fmt.Sprintf("\n%s -> %s: %s", from, to, strings.Join(slices.Sorted(slices.Values(names)), " "))
			}
		}
	}
	return text
}

// A goPackage is a type-checked package, and the dependencies among its files.
type goPackage struct {
	*types.Package
	positions *token.FileSet
	uses      graph
}

func (p goPackage) fileOf(pos token.Pos) string {
	return filepath.Base(p.positions.Position(pos).Filename)
}

// isOneType reports whether a cycle is two or three files that each hold a part of
// the same type: its declaration, or some of its methods.
func (p goPackage) isOneType(cycle []string) bool {
	return len(cycle) <= 3 && slices.ContainsFunc(p.Scope().Names(), func(name string) bool {
		named, ok := p.Scope().Lookup(name).Type().(*types.Named)
		if !ok || named.Obj().Pkg() != p.Package || !slices.Contains(cycle, p.fileOf(named.Obj().Pos())) {
			return false
		}
		parts := map[string]bool{p.fileOf(named.Obj().Pos()): true}
		for method := range named.Methods() {
			parts[p.fileOf(method.Pos())] = true
		}
		return !slices.ContainsFunc(cycle, func(file string) bool { return !parts[file] })
	})
}

// A loader type-checks the repository's packages, as they are built for one system.
type loader struct {
	system   build.Context
	standard types.Importer
	loaded   map[string]goPackage
}

// Import leaves out other people's modules, which may not have been downloaded.
func (l *loader) Import(name string) (*types.Package, error) {
	if dir, ours := strings.CutPrefix(name, module); ours {
		p, err := l.load(dir)
		return p.Package, err
	}
	if first, _, _ := strings.Cut(name, "/"); strings.Contains(first, ".") || name == "syscall/js" {
		return nil, errors.ErrUnsupported
	}
	return l.standard.Import(name)
}

func (l *loader) load(dir string) (goPackage, error) {
	if p, ok := l.loaded[dir]; ok {
		return p, nil
	}
	p := goPackage{positions: token.NewFileSet(), uses: graph{}}
	names, _ := filepath.Glob(filepath.Join("..", dir, "*.go"))
	var parsed []*ast.File
	for _, name := range names {
		if built, _ := l.system.MatchFile(filepath.Split(name)); !built || strings.HasSuffix(name, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(p.positions, name, nil, 0)
		if err != nil {
			return p, err
		}
		parsed = append(parsed, file)
	}
	// The names of the packages that Import leaves out are errors, and only they.
	info := types.Info{Uses: map[*ast.Ident]types.Object{}}
	p.Package, _ = (&types.Config{Importer: l, Error: func(error) {}}).Check(module+dir, p.positions, parsed, &info)
	for use, object := range info.Uses {
		if object.Pkg() == p.Package {
			p.uses.add(p.fileOf(use.Pos()), p.fileOf(object.Pos()), use.Name)
		}
	}
	l.loaded[dir] = p
	return p, nil
}

// Each package is a subtest, so -run 'Cycles/^room$' checks room and those below it.
func TestGoFilesHaveNoDependencyCycles(t *testing.T) {
	dirs := map[string]bool{}
	for name := range files(t, ".go") {
		dirs[path.Dir(name)] = true
	}
	// Between them, these two take both sides of the build constraints.
	var loaders []*loader
	standard := importer.Default()
	for _, target := range [][2]string{{"linux", "amd64"}, {"js", "wasm"}} {
		system := build.Default
		system.GOOS, system.GOARCH = target[0], target[1]
		loaders = append(loaders, &loader{system, standard, map[string]goPackage{}})
	}
	for _, dir := range slices.Sorted(maps.Keys(dirs)) {
		t.Run(dir, func(t *testing.T) {
			for _, l := range loaders {
				p, err := l.load(dir)
				is.New(t).NoErr(err)
				for _, cycle := range p.uses.cycles() {
					if !p.isOneType(cycle) {
						t.Errorf("on %s, %s", l.system.GOOS, p.uses.explain(cycle))
					}
				}
				if t.Failed() {
					return
				}
			}
		})
	}
	hub, err := loaders[0].load("transport")
	is.New(t).NoErr(err)
	is.New(t).True(slices.Contains(hub.uses["serve.go"]["hub.go"], "Hub")) // The test sees dependencies.
}

var (
	jsComment = regexp.MustCompile(`(?s)/\*\*.*?\*/|(?m:^\s*//[^\n]*)`)
	// A module that is loaded later, by import() or by its URL, counts too.
	jsImport = regexp.MustCompile(`\b(?:from |import |import\(\s*|new URL\(\s*)['"](\.\.?/[^'"]+\.js)['"]`)
)

// A class cannot span modules, so JavaScript may have no cycle at all. The types that
// JSDoc comments import do not count.
func TestJavaScriptHasNoDependencyCycles(t *testing.T) {
	imports := graph{}
	for name, source := range files(t, ".js") {
		for _, m := range jsImport.FindAllStringSubmatch(jsComment.ReplaceAllString(source, ""), -1) {
			imports.add(name, path.Join(path.Dir(name), m[1]), m[1])
		}
	}
	for _, cycle := range imports.cycles() {
		t.Error(imports.explain(cycle))
	}
	const client = "transport/web/client/"
	is.New(t).True(imports.reach(client+"index.js", map[string]bool{})[client+"net/webtransport/link.js"]) // The test sees imports.
}

func TestCyclesAreFoundWhole(t *testing.T) {
	g := graph{}
	for _, edge := range strings.Fields("ab bc ca cd de ed ef ff") {
		g.add(edge[:1], edge[1:], "name")
	}
	is.New(t).Equal(g.cycles(), [][]string{{"a", "b", "c"}, {"d", "e"}})
}
