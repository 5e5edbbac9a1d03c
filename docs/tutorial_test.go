package docs

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/matryer/is"
)

const tutorial = "docs/tutorial.md"

// TestTutorial makes the tutorial's edits in a module of its own, and compiles the result of each step.
// It then runs the tutorial's test, and those of testdata/tutorial, which play the finished game.
func TestTutorial(t *testing.T) {
	is, p := is.New(t), newProject(t)
	block := regexp.MustCompile("(?s)\n\n((?:[^\n]+\n)+)\n```(?:go|js)\n(.*?)```")
	instruction := regexp.MustCompile("(Create|Replace all of|In)\\s+`([\\w/]+\\.(?:go|js))`")
	for step := range strings.SplitSeq(files(t, ".md")[tutorial], "\n## ") {
		edits := block.FindAllStringSubmatch(step, -1)
		for _, edit := range edits {
			said, code := instruction.FindStringSubmatch(edit[1]), edit[2]
			is.True(said != nil) // The paragraph before a block names its file.
			if said[1] == "In" {
				code = replaceFunction(is, p.read(p.dir, said[2]), code)
			}
			p.write(said[2], code)
		}
		if len(edits) > 0 {
			p.run("list", "-export", "./...") // This compiles, and saves the time to link.
		}
	}
	p.write("played_test.go", p.read("testdata/tutorial", "played_test.go"))
	out := p.run("test", "-v", "-vet=off", "-ldflags=-s -w", ".")
	is.Equal(strings.Count(out, "--- PASS"), 3)
}

// replaceFunction replaces the function in source whose first line is that of function.
func replaceFunction(is *is.I, source, function string) string {
	signature, _, _ := strings.Cut(function, "\n")
	before, rest, found := strings.Cut(source, signature)
	is.True(found)
	_, after, _ := strings.Cut(rest, "\n}\n")
	return before + function + after
}

// A project is the reader's folder.
type project struct {
	t   *testing.T
	dir string
}

// newProject starts from the repository's requirements, so that it needs no network.
func newProject(t *testing.T) project {
	p := project{t, t.TempDir()}
	repository, err := filepath.Abs("..")
	is.New(t).NoErr(err)
	for _, name := range []string{"go.mod", "go.sum"} {
		p.write(name, p.read(repository, name))
	}
	library := strings.TrimSuffix(module, "/")
	p.run("mod", "edit", "-module", "ogre", "-require", library+"@v0.1.0", "-replace", library+"="+repository)
	return p
}

func (p project) read(dir, name string) string {
	content, err := os.ReadFile(filepath.Join(dir, name))
	is.New(p.t).NoErr(err)
	return string(content)
}

func (p project) write(name, content string) {
	is, path := is.New(p.t), filepath.Join(p.dir, name)
	is.NoErr(os.MkdirAll(filepath.Dir(path), 0o700))
	is.NoErr(os.WriteFile(path, []byte(content), 0o600))
}

// run runs the go command, and returns its output.
func (p project) run(args ...string) string {
	p.t.Helper()
	cmd := exec.CommandContext(p.t.Context(), "go", args...)
	cmd.Dir = p.dir
	cmd.Env = append(cmd.Environ(), "GOWORK=off", "GOFLAGS="+os.Getenv("GOFLAGS")+" -trimpath")
	out, err := cmd.CombinedOutput()
	if err != nil {
		p.t.Fatalf("%s: %v\n%s", cmd, err, out)
	}
	return string(out)
}
