package wad

import "slices"

// An action is what a line's special does, as far as we can follow it.
type action int

const (
	unknown action = iota
	// harmless is for no special, and for one that only shuts what we open or
	// concerns monsters.
	harmless
	door
	teleport
	// The rest send a floor to the height of one next to it. Doom's lifts come
	// back and its other floors do not, but a match has to go on, so all become lifts.
	toLowest
	toHighest
	toNextHigher
	toEitherEnd
)

// manualDoors open the sector behind the line, and need no tag.
var manualDoors = []int{1, 26, 27, 28, 31, 32, 33, 34, 117, 118}

// doomActions has Doom's specials, and those that Boom adds.
var doomActions = bySpecial(map[action][]int{
	harmless: {0, 3, 16, 42, 50, 75, 76, 107, 110, 113, 116, 175, 196, 54, 89, 163, 182, 125, 126, 266, 267, 268, 269},
	door: append([]int{
		2, 4, 29, 40, 46, 61, 63, 86, 90, 99, 103, 105, 106, 108, 109, 111, 112, 114, 115, 133, 134, 135, 136, 137,
	}, manualDoors...),
	teleport:     {39, 97, 174, 195, 207, 208, 209, 210},
	toLowest:     {10, 21, 62, 88, 120, 121, 122, 123, 23, 37, 38, 60, 82, 84, 159, 177},
	toHighest:    {19, 36, 45, 70, 71, 83, 98, 102},
	toNextHigher: {18, 20, 22, 47, 68, 69, 95, 119, 128, 129, 130, 131, 132},
	toEitherEnd:  {53, 87, 162, 181},
})

// hexenActions has Hexen's specials, and those that ZDoom adds.
var hexenActions = bySpecial(map[action][]int{
	harmless:     {0, 10, 61, 121, 249},
	door:         {11, 12, 13, 14, 202},
	teleport:     {70, 71, 154},
	toLowest:     {21, 62, 203, 206},
	toHighest:    {242},
	toNextHigher: {25, 172},
	toEitherEnd:  {60, 64, 207},
})

func bySpecial(specials map[action][]int) map[int]action {
	actions := map[int]action{}
	for a, numbers := range specials {
		for _, n := range numbers {
			actions[n] = a
		}
	}
	return actions
}

// Boom's generalized specials are fields of bits, in a range for each kind.
const (
	firstGeneralLift  = 0x3400
	firstGeneralLock  = 0x3800 // doors follow these
	firstGeneralOther = 0x4000
	generalManual     = 0x6 // both bits are set for a trigger that needs no tag
)

// action returns what a line does, and whether it does that to the sector
// behind it rather than to those with its tag.
func (d *drawing) action(l *line) (a action, manual bool) {
	switch n := l.special; {
	case d.hexenActions:
		return hexenActions[n], l.args[0] == 0
	case n >= firstGeneralLift && n < firstGeneralLock:
		return toLowest, n&generalManual == generalManual
	case n >= firstGeneralLock && n < firstGeneralOther:
		return door, n&generalManual == generalManual
	default:
		return doomActions[n], slices.Contains(manualDoors, n)
	}
}

// arrival returns the key of the thing to which a teleporting line leads.
func (d *drawing) arrival(l *line) arrivalKey {
	const noFog = 71 // whose second argument is not the tag
	switch {
	case !d.hexenActions:
		return arrivalKey{tag: l.args[0]}
	case l.special == noFog:
		return arrivalKey{l.args[0], l.args[2]}
	}
	return arrivalKey{l.args[0], l.args[1]}
}

// An arrivalKey is how a teleporter names where it leads: by a thing's id, the
// tag of its sector, or both. Zero is any.
type arrivalKey struct{ id, tag int }
