package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
)

const repository = "github.com/tinyfps/tinyfps"

// compileRoom returns the WebAssembly module, and the script that it needs to
// run, which must come from the toolchain that compiled it.
func compileRoom() (module, support []byte, err error) {
	dir, err := os.MkdirTemp("", "tinyfps-local-")
	if err != nil {
		return nil, nil, err
	}
	defer os.RemoveAll(dir)
	out := filepath.Join(dir, "room.wasm")
	if _, err := goCommand("build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", out, ownPackage()+"/host"); err != nil {
		return nil, nil, err
	}
	if module, err = os.ReadFile(out); err != nil {
		return nil, nil, err
	}
	root, err := goCommand("env", "GOROOT")
	if err != nil {
		return nil, nil, err
	}
	support, err = os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	return module, support, err
}

// ownPackage returns this program's import path, so that a copy of the example
// compiles its own room and not the original's.
func ownPackage() string {
	info, ok := debug.ReadBuildInfo()
	if !ok || info.Path == "command-line-arguments" { // as after "go run *.go"
		return "."
	}
	return strings.TrimSuffix(info.Path, ".test")
}

// goCommand runs go for js/wasm, and returns what it printed. It runs where this
// file was compiled, if that is still there, and else in the working directory.
func goCommand(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	if _, self, _, _ := runtime.Caller(0); filepath.IsAbs(self) {
		if _, err := os.Stat(self); err == nil {
			cmd.Dir = filepath.Dir(self)
		}
	}
	cmd.Env = append(cmd.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0")
	var complaint bytes.Buffer
	cmd.Stderr = &complaint
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("building the site needs Go and this program's source: go %s: %w%s", args[0], err, strings.TrimRight("\n"+complaint.String(), "\n"))
	}
	return strings.TrimSpace(string(out)), nil
}
