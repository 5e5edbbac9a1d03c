package main

import "github.com/tinyfps/tinyfps/room/match"

const (
	red = iota
	blue
)

var teams = []match.Team{red: {Name: "Red", Color: "#ff5a45"}, blue: {Name: "Blue", Color: "#3d9bff"}}

func other(team int) int { return 1 - team }
