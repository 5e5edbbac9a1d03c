package rewind

var BodyOn = (*History).bodyOn
