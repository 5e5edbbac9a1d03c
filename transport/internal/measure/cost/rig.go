//go:build linux

package main

import (
	"strings"

	"github.com/tinyfps/tinyfps/transport/internal/measure/child"
)

// A rig is a running server that players can join.
type rig interface {
	server() *child.Server
	join(player, room int) error
	// step is one frame of one player.
	step(player int) error
	// snapshots counts those of all players so far.
	snapshots() (float64, error)
	close()
}

// quote makes a path one word for the shell.
func quote(path string) string { return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'" }

// An uneven rig drops every ninth frame of each player, as a busy browser might.
type uneven struct {
	rig
	frames map[int]int
}

func (u *uneven) step(player int) error {
	if u.frames[player]++; (u.frames[player]+player)%9 == 0 {
		return nil
	}
	return u.rig.step(player)
}
