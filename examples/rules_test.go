package examples

import (
	"bytes"
	"compress/gzip"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/matryer/is"
)

func TestModulesAreUpToDateAndUnderAMegabyte(t *testing.T) {
	is := is.New(t)
	folders, _ := filepath.Glob("*/rules")
	is.True(len(folders) >= 2)
	for _, folder := range folders {
		run(t, folder, "go", "run", module+"/physics/generate", "-check")
		info, err := os.Stat(filepath.Join(folder, "module.wasm.gz"))
		is.NoErr(err)
		if info.Size() > 1_000_000 {
			t.Errorf("the module of %s has %d bytes", folder, info.Size())
		}
	}
}

func TestACopyRunsNoOtherRulesThanItsOwnInSilence(t *testing.T) {
	is, e := is.New(t), example{".", "examples/arena"}
	dir := e.copyOut(t)
	program := filepath.Join(dir, "program.exe")
	build := func() { run(t, dir, "go", "build", "-trimpath", "-ldflags=-s -w", "-o", program, ".") }
	// The host checks its page, and so its module, before it finds that it cannot listen.
	says := func() string {
		cmd := exec.CommandContext(t.Context(), program, "-addr", "127.0.0.1:no port")
		cmd.Env = append(cmd.Environ(), "STATE_DIRECTORY="+dir)
		out, _ := cmd.CombinedOutput()
		return string(out)
	}
	edit := func(name string, change func([]byte) []byte) {
		content, err := os.ReadFile(name)
		is.NoErr(err)
		write(t, name, string(change(content)))
	}
	build()
	serves(t, program, "")
	is.True(strings.Contains(says(), "to=example.com/mygame/rules"))

	sources, _ := filepath.Glob(filepath.Join(dir, "*.go"))
	for _, name := range sources {
		edit(name, func(b []byte) []byte {
			return bytes.ReplaceAll(b, []byte(e.rules()), []byte("example.com/mygame/rules"))
		})
	}
	build()
	serves(t, program, "rules.wasm") // with no go generate
	is.True(!strings.Contains(says(), "rules"))

	// This is the module as another version of the library has it.
	edit(filepath.Join(dir, "rules/module.wasm.gz"), func(b []byte) []byte {
		z, err := gzip.NewReader(bytes.NewReader(b))
		is.NoErr(err)
		other := regexp.MustCompile(`"Library":".`).ReplaceAll(z.Extra, []byte(`"Library":"x`))
		return bytes.Replace(b, z.Extra, other, 1)
	})
	build()
	out := says()
	is.True(strings.Contains(out, "copied from another version") && strings.Contains(out, "go generate"))
}
