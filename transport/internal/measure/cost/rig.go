//go:build linux

package main

import (
	"strings"

	"github.com/tinyfps/tinyfps/transport/internal/measure/child"
)

// A rig is a running server that players can join.
type rig interface {
	server() *child.Server
	join(room int) error
	// step is one frame of one player.
	step(player int) error
	// snapshots counts those of all players so far.
	snapshots() (float64, error)
	close()
}

// quote makes a path one word for the shell.
func quote(path string) string { return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'" }
