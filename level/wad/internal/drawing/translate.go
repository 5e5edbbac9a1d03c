package drawing

import "slices"

// This file renumbers the line specials of Doom and its ports as ZDoom's.

// tag stands for the line's tag among the arguments of a translation.
const tag = -1

// A translation gives one special for several of Doom's, which differ only in what we
// ignore: the trigger, the key, the speed and the wait.
type translation struct {
	to   Special
	from []int
}

func as(number int, args ...int) Special {
	s := Special{Number: number}
	copy(s.Args[:], args)
	return s
}

var translations = byNumber([]translation{
	// These only shut what we open, stop what we move, or concern monsters.
	{as(0), []int{0, 3, 16, 42, 50, 75, 76, 107, 110, 113, 116, 175, 196, 54, 89, 163, 182, 125, 126, 264, 265, 266, 267, 268, 269}},

	{as(doorOpen, 0), []int{1, 26, 27, 28, 31, 32, 33, 34, 117, 118}},
	{as(doorOpen, tag), []int{2, 4, 29, 40, 46, 61, 63, 86, 90, 99, 103, 105, 106, 108, 109, 111, 112, 114, 115, 133, 134, 135, 136, 137, 151, 166, 186}},

	{as(teleport, 0, tag), []int{39, 97, 174, 195, 207, 208, 209, 210}},
	{as(teleportLine, tag, tag, 0), []int{243, 244}},
	{as(teleportLine, tag, tag, 1), []int{262, 263}},

	{as(floorLowerToLowest, tag), []int{10, 21, 62, 88, 120, 121, 122, 123, 23, 37, 38, 60, 82, 84, 159, 177}},
	{as(floorLowerToHighest, tag), []int{19, 36, 45, 70, 71, 83, 98, 102}},
	{as(floorLowerToNearest, tag), []int{219, 220, 221, 222}},
	{as(floorRaiseToNearest, tag), []int{18, 20, 22, 47, 68, 69, 95, 119, 128, 129, 130, 131, 132}},
	{as(floorRaiseToLowestCeil, tag), []int{5, 24, 64, 91, 101}},
	{as(floorRaiseByValue, tag, 0, 24), []int{15, 58, 59, 66, 92, 93, 143, 148, 160, 161, 179, 180}},
	{as(floorRaiseByValue, tag, 0, 32), []int{14, 67, 144, 149}},
	{as(floorRaiseByValue, tag, 0, 512), []int{140, 142, 147, 178}},
	{as(platPerpetualRaise, tag), []int{53, 87, 162, 181}},
	{as(elevatorRaiseToNearest, tag), []int{227, 228, 229, 230}},
	{as(elevatorLowerToNearest, tag), []int{231, 232, 233, 234}},
	{as(elevatorMoveToFloor, tag), []int{235, 236, 237, 238}},

	{as(transferFloorLight, tag), []int{213}},
	{as(transferHeights, tag), []int{242, 280}},
	{as(transferCeilingLight, tag), []int{261}},
	{as(staticInit, tag, initGravity), []int{333}},
	{as(staticInit, tag, initDamage), []int{335}},
	{as(lineHorizon), []int{337}},

	// Slopes: the 340s are ZDoom's and Odamex's, the 380s and 390s Eternity's, and the 560s EDGE's.
	{as(planeAlign, 1, 0), []int{340, 386}},
	{as(planeAlign, 0, 1), []int{341, 387}},
	{as(planeAlign, 1, 1), []int{342, 388}},
	{as(planeAlign, 2, 0), []int{343, 389}},
	{as(planeAlign, 0, 2), []int{344, 390}},
	{as(planeAlign, 2, 2), []int{345, 391}},
	{as(planeAlign, 2, 1), []int{346, 392}},
	{as(planeAlign, 1, 2), []int{347, 393}},
	{as(planeCopy, tag, 0), []int{394}},
	{as(planeCopy, 0, tag), []int{395}},
	{as(planeCopy, tag, tag), []int{396}},
	{as(edgeSlope, 1, 0), []int{567}},
	{as(edgeSlope, 0, 1), []int{568}},
	{as(edgeSlope, 1, 1), []int{569}},

	// 3D floors: Legacy's, and from 400 on EDGE's. The last argument is the opacity.
	{as(sectorSet3DFloor, tag, solidType, 0, 255), []int{281, 289, 400}},
	{as(sectorSet3DFloor, tag, solidType, 0, 127), []int{300}},
	{as(sectorSet3DFloor, tag, solidType, 0, 0), []int{306}},
	{as(sectorSet3DFloor, tag, swimmableType, 0, 127), []int{301}},
	{as(sectorSet3DFloor, tag, swimmableType, 0, 255), []int{304}},
	{as(sectorSet3DFloor, tag, intangibleType, 0, 0), []int{302, 303, 305}},
	{as(sectorSet3DFloor, tag, solidType, upperSidesFlag, 255), []int{401}},
	{as(sectorSet3DFloor, tag, solidType, lowerSidesFlag, 255), []int{402}},
	{as(edgeSheet, tag, swimmableType, 0, 255), []int{403}},
	{as(edgeSheet, tag, swimmableType, 0, 204), []int{404}},
	{as(edgeSheet, tag, swimmableType, 0, 153), []int{405}},
	{as(edgeSheet, tag, swimmableType, 0, 102), []int{406}},
	{as(edgeSheet, tag, swimmableType, 0, 51), []int{407}},
	{as(edgeSheet, tag, intangibleType, 0, 0), []int{408}},
	{as(edgeSheet, tag, solidType, 0, 255), []int{413}},
	{as(edgeSheet, tag, solidType, 0, 204), []int{414}},
	{as(edgeSheet, tag, solidType, 0, 153), []int{415}},
	{as(edgeSheet, tag, solidType, 0, 102), []int{416}},
	{as(edgeSheet, tag, solidType, 0, 51), []int{417}},
	{as(sectorSet3DFloor, tag, swimmableType, upperSidesFlag, 204), []int{430}},
	{as(sectorSet3DFloor, tag, swimmableType, upperSidesFlag, 153), []int{431}},
	{as(sectorSet3DFloor, tag, swimmableType, upperSidesFlag, 102), []int{432}},
	{as(sectorSet3DFloor, tag, swimmableType, upperSidesFlag, 51), []int{433}},
	{as(sectorSet3DFloor, tag, solidType, 0, 51), []int{600}},
	{as(sectorSet3DFloor, tag, solidType, 0, 102), []int{601}},
	{as(sectorSet3DFloor, tag, solidType, 0, 153), []int{602}},
	{as(sectorSet3DFloor, tag, solidType, 0, 204), []int{603}},
})

func byNumber(list []translation) map[int]Special {
	specials := map[int]Special{}
	for _, t := range list {
		for _, n := range t.from {
			specials[n] = t.to
		}
	}
	return specials
}

// switchTeleporters are used, and not crossed.
var switchTeleporters = []int{174, 195, 209, 210}

// setDoomSpecial gives a line the special that Doom knows by that number.
func (l *Line) setDoomSpecial(number, lineTag int) {
	s, ok := translations[number]
	if !ok {
		s = generalized(number)
	}
	// To ZDoom a tag of zero means the sector behind the line. To Doom it means none.
	if s.Args[0] == tag && lineTag == 0 && s.Number != untranslated {
		s = Special{}
	}
	for i, arg := range s.Args {
		if arg == tag {
			s.Args[i] = lineTag
		}
	}
	l.Special, l.Written, l.IDs, l.Switch = s, number, append(l.IDs, ids(lineTag)...), slices.Contains(switchTeleporters, number)
}

// generalized translates Boom's specials that are fields of bits, in a range for each kind.
func generalized(number int) Special {
	const firstLift, firstDoor, firstCeiling, firstFloor, end = 0x3400, 0x3800, 0x4000, 0x6000, 0x8000
	const manual, up = 0x6, 0x40 // Both bits of manual are set for a trigger that needs no tag.
	sector := tag
	if number&manual == manual {
		sector = 0
	}
	switch {
	case number < firstLift || number >= end:
		return as(untranslated)
	case number < firstDoor:
		return as(genericLift, sector, 0, 0, 1+number>>8&3)
	case number < firstCeiling:
		return as(doorOpen, sector)
	}
	// The last two of the eight targets are distances.
	target, distance := 1+number>>7&7, 0
	if target > 6 {
		target, distance = 0, [...]int{24, 32}[target-7]
	}
	if number < firstFloor {
		return as(genericCeiling, sector, 0, distance, target, number&up>>3)
	}
	return as(genericFloor, sector, 0, distance, target, number&up>>3)
}
