package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/physics/module"
)

const gameRules = `package rules

import (
	"game/rules/tuning"

	"` + library + `/physics"
	"` + library + `/proto"
)

var Rules = physics.Rules[struct{}]{Step: func(s *physics.Stepper, _ *struct{}, in proto.Input) {
	s.Motion.Run = tuning.Run
	s.Move(in)
}}
`

// inGame goes to the folder of the rules of a game that is outside the repository.
func inGame(t *testing.T) (write func(name, text string)) {
	is, dir := is.New(t), t.TempDir()
	root, err := filepath.Abs("../..")
	is.NoErr(err)
	write = func(name, text string) {
		is.NoErr(os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		is.NoErr(os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	sums, err := os.ReadFile(filepath.Join(root, "go.sum"))
	is.NoErr(err)
	write("go.sum", string(sums))
	write("go.mod", fmt.Sprintf("module game\ngo 1.26.0\nrequire %s v0.0.0\nreplace %[1]s => %q\n", library, root))
	write("rules/rules.go", gameRules)
	write("rules/tuning/tuning.go", "package tuning\n\nconst Run = 9\n")
	t.Setenv("GOFLAGS", "-mod=mod")
	t.Chdir(filepath.Join(dir, "rules"))
	return write
}

func TestAChangeToTheSourceMakesTheModuleStale(t *testing.T) {
	is, write := is.New(t), inGame(t)
	is.NoErr(generate("Rules", false))
	m := module.Open(os.DirFS("."))
	is.NoErr(m.Err)
	is.True(len(m.Gzip) < 1_000_000)

	// These change nothing that runs.
	write("rules/rules.go", strings.ReplaceAll("\ufeff// Package rules is documented.\n"+gameRules, "\n", "\r\n"))
	write("rules/rules_test.go", "package rules")
	is.Equal(module.Open(os.DirFS(".")).ID, m.ID)
	is.NoErr(generate("Rules", true))

	write("rules/tuning/tuning.go", "package tuning\n\nconst Run = 8\n")
	is.True(strings.Contains(module.Open(os.DirFS(".")).Err.Error(), "their source has changed"))
	is.True(generate("Rules", true) != nil)
}

func TestWhatCannotBeBuiltIsExplained(t *testing.T) {
	is, write := is.New(t), inGame(t)
	write("rules/module.go", "package rules\n")
	is.True(strings.Contains(generate("Rules", false).Error(), "a file of your own"))

	write("tuning/tuning.go", "package tuning\n\nconst Run = 9\n")
	write("rules/rules.go", strings.Replace(gameRules, "game/rules/tuning", "game/tuning", 1))
	is.True(strings.Contains(generate("Rules", false).Error(), "import game/tuning"))

	write("main.go", "package main\n")
	t.Chdir("..")
	is.True(strings.Contains(generate("Rules", false).Error(), "a package of their own"))
}
