package wad

import (
	"slices"

	"github.com/tinyfps/tinyfps/level/wad/internal/drawing"
)

const deathmatchStart, editorCamera = 11, 32000

var (
	playerStarts = []int{1, 2, 3, 4, 4001, 4002, 4003, 4004}
	teamStarts   = []int{5080, 5081, 5082, 5083, 5084}
	arrivalKinds = []int{14, 9001, 9043, 9044} // Doom's, and those that ZDoom adds
)

// kinds names the things that a game is likely to want. Others go by their number.
var kinds = map[int]string{
	2001: "shotgun", 82: "super shotgun", 2002: "chaingun", 2003: "rocket launcher",
	2004: "plasma gun", 2005: "chainsaw", 2006: "bfg",
	5010: "pistol", 5011: "grenade launcher", 5012: "railgun", 5013: "bfg10k", 5014: "minigun",
	2007: "clip", 2048: "bullet box", 2008: "shells", 2049: "shell box",
	2010: "rocket", 2046: "rocket box", 2047: "cell", 17: "cell pack", 8: "backpack",
	2011: "stimpack", 2012: "medikit", 2014: "health bonus", 2013: "soulsphere", 83: "megasphere",
	2015: "armor bonus", 2018: "green armor", 2019: "blue armor",
	2022: "invulnerability", 2023: "berserk", 2024: "invisibility", 2025: "radiation suit",
	5080: "blue start", 5081: "red start", 5083: "green start", 5084: "gold start",
	5130: "blue flag", 5131: "red flag", 5132: "white flag", 5133: "green flag", 5134: "gold flag",
}

func isMatchStart(t drawing.Thing) bool {
	return t.Kind == deathmatchStart || slices.Contains(teamStarts, t.Kind)
}

// isForPlayers reports whether players start at a thing, arrive at it or pick it up.
func isForPlayers(t drawing.Thing) bool {
	return isMatchStart(t) || slices.Contains(playerStarts, t.Kind) || slices.Contains(arrivalKinds, t.Kind) || kinds[t.Kind] != ""
}

// The things that give their special to their sector, for a player who does that.
const hitsFakeFloor, enters, hitsFloor = 9989, 9998, 9999

// isTrigger reports whether a thing is one of ZDoom's sector actions, which those are.
func isTrigger(t drawing.Thing) bool {
	return t.Kind >= 9992 && t.Kind <= hitsFloor || t.Kind == hitsFakeFloor || t.Kind == 9982 || t.Kind == 9983
}

// bridges has half the width, and the height, of the things that are there to be stood on.
var bridges = map[int][2]float64{118: {36, 4}, 5061: {32, 8}, 5064: {16, 8}, 5065: {8, 8}, customBridge: {32, 2}}

// customBridge takes its size from its arguments.
const customBridge = 9990

// isInstruction reports whether a thing speaks only to an engine or an editor.
func isInstruction(t drawing.Thing) bool {
	_, isBridge := bridges[t.Kind]
	return isBridge || t.MakesSlope() || isTrigger(t) || t.Kind == editorCamera
}
