package docs

import (
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"slices"
	"testing"

	"github.com/matryer/is"
)

// references says, for each file of a package, which of its other files declare
// names that it uses.
func references(t *testing.T, dir string) map[string]map[string]bool {
	is, positions := is.New(t), token.NewFileSet()
	linux := build.Default
	linux.GOOS = "linux"
	pkg, err := linux.ImportDir(dir, 0)
	is.NoErr(err)
	var parsed []*ast.File
	for _, name := range pkg.GoFiles {
		file, err := parser.ParseFile(positions, filepath.Join(dir, name), nil, 0)
		is.NoErr(err)
		parsed = append(parsed, file)
	}
	// With no importer the other packages' names are errors, and only they.
	info := types.Info{Uses: map[*ast.Ident]types.Object{}}
	checked, _ := (&types.Config{Error: func(error) {}}).Check(dir, positions, parsed, &info)
	fileOf := func(p token.Pos) string { return filepath.Base(positions.Position(p).Filename) }
	uses := map[string]map[string]bool{}
	for use, object := range info.Uses {
		if from, to := fileOf(use.Pos()), fileOf(object.Pos()); object.Pkg() == checked && from != to {
			if uses[from] == nil {
				uses[from] = map[string]bool{}
			}
			uses[from][to] = true
		}
	}
	return uses
}

// circle returns a way from the last file of a path back to its first, or nil.
func circle(uses map[string]map[string]bool, path []string, seen map[string]bool) []string {
	for _, next := range slices.Sorted(maps.Keys(uses[path[len(path)-1]])) {
		if next == path[0] {
			return path
		}
		if !seen[next] {
			seen[next] = true
			if found := circle(uses, append(path, next), seen); found != nil {
				return found
			}
		}
	}
	return nil
}

func TestTheTransportsFilesReferOneWay(t *testing.T) {
	internals, err := filepath.Glob("../transport/internal/*")
	is.New(t).NoErr(err)
	is.New(t).True(references(t, "../transport")["serve.go"]["hub.go"])
	for _, dir := range append(internals, "../transport") {
		uses := references(t, dir)
		for file := range uses {
			if found := circle(uses, []string{file}, map[string]bool{}); found != nil {
				t.Errorf("%s has a circle: %v", dir, found)
			}
		}
	}
}
