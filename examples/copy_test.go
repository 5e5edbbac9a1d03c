// Package examples has no code. Its tests hold each example to what a user can copy.
package examples

import (
	"bufio"
	"bytes"
	"flag"
	"go/parser"
	"go/token"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/matryer/is"
)

const module = "github.com/tinyfps/tinyfps"

var nested = flag.Bool("nested", false, "also copy the examples of the nested modules, which need NATS and QUIC")

// An example is a folder of a module. Both are paths from the repository's root.
type example struct{ module, dir string }

func all(t *testing.T) (examples []example) {
	repository := os.DirFS("..")
	mains, _ := fs.Glob(repository, "examples/*/main.go")
	is.New(t).True(len(mains) > 0)
	for _, main := range mains {
		examples = append(examples, example{".", filepath.Dir(main)})
	}
	folders, _ := fs.Glob(repository, "transport/*/example") // A module's zip has none.
	for _, dir := range folders {
		examples = append(examples, example{filepath.Dir(dir), dir})
	}
	return examples
}

// rules is the import path of the example's rules, if it has any.
func (e example) rules() string { return module + "/" + filepath.ToSlash(e.dir) + "/rules" }

// files lists the example's own files, by their paths within it.
func (e example) files(t *testing.T) (names []string) {
	is.New(t).NoErr(fs.WalkDir(os.DirFS(filepath.Join("..", e.dir)), ".", func(name string, d fs.DirEntry, err error) error {
		if err == nil && d.Name() == "node_modules" && d.IsDir() {
			return fs.SkipDir
		}
		if err == nil && d.Type().IsRegular() {
			names = append(names, name)
		}
		return err
	}))
	return names
}

// The build of a copy leaves out tests, and files for other systems.
func TestNoExampleImportsAnythingInternal(t *testing.T) {
	for _, e := range all(t) {
		for _, name := range e.files(t) {
			// The cluster example's tests are those of the cluster itself, run as processes.
			if filepath.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") && filepath.Base(e.module) == "cluster" {
				continue
			}
			file, err := parser.ParseFile(token.NewFileSet(), filepath.Join("..", e.dir, name), nil, parser.ImportsOnly)
			is.New(t).NoErr(err)
			for _, spec := range file.Imports {
				path := strings.Trim(spec.Path.Value, `"`)
				parts := strings.Split(path, "/")
				if slices.Contains(parts, "internal") || slices.Contains(parts, "examples") && path != e.rules() {
					t.Errorf("%s/%s imports %s", e.dir, name, spec.Path.Value)
				}
			}
		}
	}
}

func TestACopyWorksInAModuleOfItsOwn(t *testing.T) {
	for _, e := range all(t) {
		t.Run(filepath.ToSlash(e.dir), func(t *testing.T) {
			if e.module != "." && !*nested {
				t.Skip("it takes -nested")
			}
			if filepath.Base(e.dir) == "arena" {
				t.Skip("the test of a copy's rules builds and serves this one")
			}
			dir := e.copyOut(t)
			program := filepath.Join(dir, "program.exe") // Windows needs the suffix.
			run(t, dir, "go", "build", "-trimpath", "-ldflags=-s -w", "-o", program, ".")
			switch filepath.Base(e.dir) {
			case "mapcheck", "radar": // They serve nothing.
			case "local":
				const marker = "only the copy has this line"
				write(t, filepath.Join(dir, "host/marker.go"), "package main\n\nfunc init() { println(`"+marker+"`) }\n")
				run(t, dir, program, "-out", "site")
				wasm, err := os.ReadFile(filepath.Join(dir, "site/local/room.wasm"))
				is.New(t).NoErr(err)
				is.New(t).True(bytes.Contains(wasm, []byte(marker)))
			case "threejs":
				write(t, filepath.Join(dir, "node_modules/three/build/three.module.js"), "// as npm installs it\n")
				serves(t, program, "", "game/three/build/three.module.js", "game/robot.glb")
			default:
				serves(t, program, "")
			}
		})
	}
}

// copyOut returns a new module that has the example at its root.
func (e example) copyOut(t *testing.T) string {
	is, dir := is.New(t), t.TempDir()
	repository, err := filepath.Abs("..")
	is.NoErr(err)
	for from, names := range map[string][]string{e.dir: e.files(t), e.module: {"go.mod", "go.sum"}} {
		for _, name := range names {
			content, err := os.ReadFile(filepath.Join(repository, from, name))
			is.NoErr(err)
			write(t, filepath.Join(dir, name), string(content))
		}
	}
	edit := []string{"mod", "edit", "-module", "example.com/mygame"}
	for _, needed := range []string{".", e.module} {
		path := filepath.ToSlash(filepath.Join(module, needed))
		edit = append(edit, "-require", path+"@v0.1.0", "-replace", path+"="+filepath.Join(repository, needed))
	}
	run(t, dir, "go", edit...)
	return dir
}

// serves starts a host in its own folder, and fetches paths below the URL that it prints.
func serves(t *testing.T, program string, paths ...string) {
	is := is.New(t)
	cmd := exec.CommandContext(t.Context(), program)
	cmd.Dir = filepath.Dir(program)
	cmd.Env = append(cmd.Environ(), "PORT=0", "STATE_DIRECTORY="+cmd.Dir, "TMPDIR="+cmd.Dir)
	out, err := cmd.StdoutPipe()
	is.NoErr(err)
	is.NoErr(cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() })
	var found []string
	for lines := bufio.NewScanner(out); found == nil && lines.Scan(); {
		found = regexp.MustCompile(`http://\S+(:\d+/[\w/]*)`).FindStringSubmatch(lines.Text())
	}
	is.True(found != nil) // It printed a URL.
	for _, path := range paths {
		answer, err := http.Get("http://localhost" + found[1] + path)
		is.NoErr(err)
		answer.Body.Close()
		is.Equal(answer.StatusCode, http.StatusOK)
	}
}

func write(t *testing.T, path, content string) {
	is.New(t).NoErr(os.MkdirAll(filepath.Dir(path), 0o700))
	is.New(t).NoErr(os.WriteFile(path, []byte(content), 0o600))
}

func run(t *testing.T, dir, program string, args ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "GOWORK=off")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, out)
	}
}
