package drawing

// The specials that code refers to, by ZDoom's names.
const (
	lineHorizon            = 9
	doorOpen               = 11
	floorLowerToLowest     = 21
	floorLowerToNearest    = 22
	floorRaiseByValue      = 23
	floorRaiseToNearest    = 25
	extraFloorLightOnly    = 50
	platPerpetualRaise     = 60
	teleport               = 70
	teleportNoFog          = 71
	thrustThing            = 72
	damageThing            = 73
	planeCopy              = 118
	lineSetIdentification  = 121
	thrustThingZ           = 128
	teleportNoStop         = 154
	sectorSet3DFloor       = 160
	planeAlign             = 181
	staticInit             = 190
	genericFloor           = 200
	genericCeiling         = 201
	genericDoor            = 202
	genericLift            = 203
	translucentLine        = 208
	transferHeights        = 209
	transferFloorLight     = 210
	transferCeilingLight   = 211
	teleportLine           = 215
	scrollTextureModel     = 222
	floorRaiseToLowestCeil = 238
	floorLowerToHighest    = 242
	elevatorRaiseToNearest = 245
	elevatorMoveToFloor    = 246
	elevatorLowerToNearest = 247
)

// These have no number in ZDoom.
const (
	untranslated = -1 - iota
	// edgeSlope tilts the higher floor or the lower ceiling. Its arguments say which of the two.
	edgeSlope
	// edgeSheet is a 3D floor with no thickness, at the height of its control sector's floor.
	edgeSheet
)

// The types and the flags of Sector_Set3DFloor.
const (
	vavoomType, solidType, swimmableType, intangibleType = 0, 1, 2, 3

	invertsShots = 32 // added to the type

	noLightFlag, innerLightFlag, thinFlag, upperSidesFlag, lowerSidesFlag = 1, 2, 8, 16, 32
)

// The properties that Static_Init sets.
const initGravity, initDamage = 0, 2

// IsHorizon reports whether a wall shows its sector's floor and ceiling going on for ever.
func (l *Line) IsHorizon() bool { return l.Number == lineHorizon }

// Controls reports whether the line lends the heights or the light of the sector in
// front of it to others, which is all that such a sector is usually for.
func (l *Line) Controls() bool {
	switch l.Number {
	case sectorSet3DFloor, edgeSheet, extraFloorLightOnly, transferHeights, transferFloorLight, transferCeilingLight, staticInit:
		return true
	}
	return false
}

// shapes reports whether the special takes effect as the map loads, and we follow it.
func (s Special) shapes() bool {
	switch s.Number {
	case lineHorizon, planeCopy, lineSetIdentification, sectorSet3DFloor, planeAlign, edgeSlope, edgeSheet:
		return true
	}
	return s.Number == staticInit && (s.Args[1] == initGravity || s.Args[1] == initDamage)
}

// forMonstersAlone drops a special that no player can set off.
func (l *Line) forMonstersAlone() {
	if !l.shapes() {
		l.Special = Special{}
	}
}
