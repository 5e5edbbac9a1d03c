// Package releases holds today's code to the first release, which its tests take
// from the git history.
package releases

import (
	"archive/zip"
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/level"
)

const (
	firstRelease = "c9dd951"
	module       = "github.com/tinyfps/tinyfps"
)

func TestFirstRelease(t *testing.T) {
	today, err := filepath.Abs("../../..")
	is.New(t).NoErr(err)
	first := checkOut(t, today)
	then := side{bin: build(t, first, "./examples/standalone", "./player"), tree: first, script: "first.mjs"}
	now := side{tree: today, script: "today.mjs"}
	now.bin = build(t, userModule(t, first, today), "./examples/standalone", "./examples/arena", "./examples/tag", "./player")

	for name, file := range map[string]string{"Hall": "", "quarry": "level/testdata/quarry.json", "arena": "examples/arena/arena.json"} {
		l, args := level.Hall(), []string(nil)
		if file != "" {
			args = []string{"-map", filepath.Join(first, file)}
			l, err = level.Load(args[1])
			is.New(t).NoErr(err)
		}
		t.Run("its clients on today's host/"+name, func(t *testing.T) {
			t.Parallel()
			then.play(t, now.serve(t, "standalone", args...)+"rooms/", l)
		})
		t.Run("today's clients on its host/"+name, func(t *testing.T) {
			t.Parallel()
			now.play(t, then.serve(t, "standalone", args...)+"rooms/", l)
		})
	}

	// The browser's tests run these two files on today's page.
	for game, script := range map[string]string{"arena": "arena/web/game.js", "tag": "tag/game.js"} {
		t.Run("its "+game+" on today's library", func(t *testing.T) {
			t.Parallel()
			is, url := is.New(t), now.serve(t, game, "-bots", "0")
			run(t, "", filepath.Join(then.bin, "player"), socketURL(url+"rooms/a"))
			want, err := os.ReadFile(filepath.Join(first, "examples", script))
			is.NoErr(err)
			is.Equal(get(t, url+"game/game.js"), want)
		})
	}

	t.Run("its maps", func(t *testing.T) {
		files, _ := filepath.Glob(filepath.Join(first, "level/testdata/written/same-*.json"))
		is.New(t).True(len(files) > 0)
		want, err := level.Load(filepath.Join(first, "level/testdata/written/clean.json"))
		is.New(t).NoErr(err)
		for _, file := range files {
			l, err := level.Load(file)
			is.New(t).NoErr(err)
			is.New(t).Equal(l.Map().Spawns, want.Map().Spawns)
			for _, spawn := range want.Map().Spawns {
				is.New(t).Equal(l.SectorAt(spawn.X, spawn.Z), want.SectorAt(spawn.X, spawn.Z))
			}
		}
	})
}

// A side is the first release's programs, built with one version of the library.
type side struct {
	bin    string
	tree   string // that version's source
	script string // plays with its browser client
}

// serve starts a host on a port of its own, and returns the URL of its page.
func (s side) serve(t *testing.T, program string, args ...string) string {
	is := is.New(t)
	cmd := exec.CommandContext(t.Context(), filepath.Join(s.bin, program), append(args, "-addr", "127.0.0.1:0")...)
	out, err := cmd.StdoutPipe()
	is.NoErr(err)
	is.NoErr(cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() })
	line, err := bufio.NewReader(out).ReadString('\n')
	is.NoErr(err)
	return regexp.MustCompile(`http://\S+/`).FindString(line)
}

// play has the Go client and then the browser's play in a room, whose map they must get.
func (s side) play(t *testing.T, rooms string, l *level.Level) {
	is, spawns := is.New(t), fmt.Sprintln(len(l.Map().Spawns))
	is.Equal(run(t, "", filepath.Join(s.bin, "player"), socketURL(rooms+"go")), spawns)
	if exec.Command("node", "--experimental-websocket", "-e", "").Run() != nil {
		t.Skip("the browser's client needs Node 20.10 or later")
	}
	client := filepath.Join(s.tree, "transport/web/client")
	is.Equal(run(t, "testdata", "node", "--experimental-websocket", s.script, client, socketURL(rooms+"js")), spawns)
}

// checkOut returns a folder that holds the first release, and testdata/player.
func checkOut(t *testing.T, repository string) string {
	is, dir := is.New(t), t.TempDir()
	archive, err := exec.Command("git", "-C", repository, "archive", "--format=zip", "-0", firstRelease).Output()
	if err != nil {
		t.Skipf("this needs a git checkout with commit %s in its history: %v", firstRelease, err)
	}
	files, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	is.NoErr(err)
	is.NoErr(os.CopyFS(dir, files))
	is.NoErr(os.CopyFS(filepath.Join(dir, "player"), os.DirFS("testdata/player")))
	return dir
}

// userModule copies the first release's programs to a module that requires today's library.
func userModule(t *testing.T, first, today string) string {
	is, dir := is.New(t), t.TempDir()
	for _, folder := range []string{"examples", "player"} {
		is.NoErr(os.CopyFS(filepath.Join(dir, folder), os.DirFS(filepath.Join(first, folder))))
	}
	programs, _ := filepath.Glob(filepath.Join(dir, "examples/*/*.go"))
	for _, file := range programs {
		copyFile(t, file, file, module+"/examples/internal", "user/examples/internal")
	}
	for _, file := range []string{"go.mod", "go.sum"} {
		copyFile(t, filepath.Join(today, file), filepath.Join(dir, file))
	}
	run(t, dir, "go", "mod", "edit", "-module", "user", "-require", module+"@v0.0.0", "-replace", module+"="+today)
	return dir
}

func copyFile(t *testing.T, from, to string, oldNew ...string) {
	text, err := os.ReadFile(from)
	is.New(t).NoErr(err)
	is.New(t).NoErr(os.WriteFile(to, []byte(strings.NewReplacer(oldNew...).Replace(string(text))), 0o600))
}

// build returns the folder of the programs. Without -trimpath, the build cache
// would be no use to a temporary folder.
func build(t *testing.T, dir string, packages ...string) string {
	bin := t.TempDir()
	run(t, dir, "go", append([]string{"build", "-trimpath", "-ldflags=-w", "-o", bin}, packages...)...)
	return bin
}

func run(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	var complaints bytes.Buffer
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Stderr = dir, &complaints
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, &complaints)
	}
	return string(out)
}

func get(t *testing.T, url string) []byte {
	response, err := http.Get(url)
	is.New(t).NoErr(err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	is.New(t).NoErr(err)
	return body
}

func socketURL(url string) string { return strings.Replace(url, "http", "ws", 1) }
