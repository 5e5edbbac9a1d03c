package main

type team int

const (
	red team = iota
	blue
)

var (
	teamNames  = [2]string{"red", "blue"}
	teamColors = [2]string{"#ff5a45", "#3d9bff"}
)

func (t team) other() team { return 1 - t }
