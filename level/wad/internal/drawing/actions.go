package drawing

import "math"

// A Verb is what a special does when a player sets it off, as far as we can follow it.
type Verb int

// The verbs. Of two that act on one sector, the earlier in this list counts.
const (
	Unknown Verb = iota
	// Nothing is for no special, for one that takes effect as the map loads, and for one
	// that only shuts what we open.
	Nothing
	Teleport
	TeleportToLine
	Thrust
	Hurt

	OpenDoor
	// The rest move a floor. Their heights are those of the sectors next to it.
	DownToLowest
	DownToHighest
	UpToNext
	ToEitherEnd
	DownToNext
	UpToHighest
	ToLowestCeiling
	MoveBy
	MoveTo
	// ToFront goes to the floor in front of the line.
	ToFront
)

// An Action is a special with its arguments sorted out.
type Action struct {
	Verb Verb
	// Tag names the sectors that are acted on. Zero is the one behind the line. For a
	// teleporter, it and ID name the arrival, and zero is any.
	Tag, ID int
	// Amount is a distance or a height in units, or the health that is taken.
	Amount float64
	// WithCeiling is set for an elevator, whose ceiling moves with its floor.
	WithCeiling bool
	// CeilingAlone is set if it is the ceiling that moves by Amount, and not the floor.
	CeilingAlone bool
	// Reversed is set if a player comes out behind the line that ID names.
	Reversed bool
	// Velocity is in units for each tic.
	Velocity [3]float64
}

// plainVerbs need no argument but the first, which is the tag.
var plainVerbs = map[int]Verb{
	0: Nothing, 10: Nothing, 61: Nothing, 106: Nothing, 249: Nothing, 274: Nothing, 275: Nothing,
	doorOpen: OpenDoor, 12: OpenDoor, 13: OpenDoor, 14: OpenDoor, 105: OpenDoor, 252: OpenDoor, 262: OpenDoor, 265: OpenDoor,
	floorLowerToLowest: DownToLowest, 62: DownToLowest, 206: DownToLowest, 241: DownToLowest,
	floorLowerToHighest: DownToHighest, 256: DownToHighest,
	floorRaiseToNearest: UpToNext, 172: UpToNext, 228: UpToNext, elevatorRaiseToNearest: UpToNext,
	platPerpetualRaise: ToEitherEnd, 207: ToEitherEnd,
	floorLowerToNearest: DownToNext, elevatorLowerToNearest: DownToNext,
	24: UpToHighest, 64: UpToHighest,
	floorRaiseToLowestCeil: ToLowestCeiling, 258: ToLowestCeiling,
	elevatorMoveToFloor: ToFront,
}

// distances says, for the specials that move a floor by a distance, which argument
// holds it and what that is multiplied by.
var distances = map[int]struct{ arg, times int }{
	20: {2, -1}, floorRaiseByValue: {2, 1}, 35: {2, 8}, 36: {2, -8}, 63: {3, -8}, 65: {3, 8},
	66: {2, -8}, 67: {2, 8}, 95: {2, -1}, 96: {2, 1}, 230: {2, 8}, 239: {2, 1},
}

// ceilingDistances is the same for ceilings.
var ceilingDistances = map[int]struct{ arg, times int }{40: {2, -1}, 41: {2, 1}, 193: {2, -8}, 194: {2, 8}, 198: {2, 8}, 199: {2, -8}}

// Action returns what the special does.
func (s Special) Action() Action {
	const floorMoveToValue, floorMoveToValueTimes8, bothLowerByValue, bothRaiseByValue = 37, 68, 95, 96
	args := s.Args
	a := Action{Verb: plainVerbs[s.Number], Tag: args[0]}
	if by, ok := distances[s.Number]; ok {
		a.Verb, a.Amount = MoveBy, float64(args[by.arg]*by.times)
	}
	if by, ok := ceilingDistances[s.Number]; ok {
		a.Verb, a.Amount, a.CeilingAlone = MoveBy, float64(args[by.arg]*by.times), true
	}
	switch s.Number {
	case elevatorRaiseToNearest, elevatorMoveToFloor, elevatorLowerToNearest, bothLowerByValue, bothRaiseByValue:
		a.WithCeiling = true
	case floorMoveToValue:
		a.Verb, a.Amount = MoveTo, signed(args[2], args[3] == 0)
	case floorMoveToValueTimes8:
		a.Verb, a.Amount = MoveTo, signed(8*args[2], args[3] == 0)
	case genericDoor, genericCeiling, genericFloor, genericLift:
		return s.genericAction()
	case teleport, teleportNoStop:
		return Action{Verb: Teleport, ID: args[0], Tag: args[1]}
	case teleportNoFog:
		return Action{Verb: Teleport, ID: args[0], Tag: args[2]}
	case teleportLine:
		return Action{Verb: TeleportToLine, ID: args[1], Reversed: args[2] != 0}
	case thrustThing, thrustThingZ:
		return s.thrust()
	case damageThing:
		return s.hurt()
	}
	if s.shapes() {
		a.Verb = Nothing
	}
	return a
}

func signed(n int, positive bool) float64 {
	if positive {
		return float64(n)
	}
	return float64(-n)
}

// genericAction reads the specials whose arguments choose among several targets.
func (s Special) genericAction() Action {
	const upFlag, tagIsForLight = 8, 128
	a, target, up := Action{Tag: s.Args[0]}, s.Args[3], s.Args[4]&upFlag != 0
	switch {
	case s.Number == genericDoor:
		if a.Verb = OpenDoor; s.Args[2]&tagIsForLight != 0 {
			a.Tag = 0
		}
	case s.Number == genericCeiling && up:
		a.Verb = OpenDoor
	case s.Number == genericLift && target >= 1 && target <= 4:
		a.Verb = [...]Verb{DownToLowest, DownToNext, ToLowestCeiling, ToEitherEnd}[target-1]
	case s.Number == genericLift:
		a.Verb, a.Amount = MoveBy, float64(8*s.Args[4])
	case s.Number != genericFloor || target < 0 || target > 4:
	case up:
		a.Verb, a.Amount = [...]Verb{MoveBy, UpToHighest, DownToLowest, UpToNext, ToLowestCeiling}[target], float64(s.Args[2])
	default:
		a.Verb, a.Amount = [...]Verb{MoveBy, DownToHighest, DownToLowest, DownToNext, ToLowestCeiling}[target], float64(-s.Args[2])
	}
	return a
}

// thrust follows a push only if it is given to whoever sets it off, and not to a thing with an id.
func (s Special) thrust() Action {
	switch args := s.Args; {
	case s.Number == thrustThingZ && args[0] == 0:
		return Action{Verb: Thrust, Velocity: [3]float64{2: signed(args[1], args[2] == 0) / 4}}
	case s.Number == thrustThing && args[3] == 0:
		const usualLimit = 30
		speed := float64(args[1])
		if args[2] == 0 {
			speed = min(speed, usualLimit)
		}
		sin, cos := math.Sincos(float64(args[0]) / 256 * 2 * math.Pi)
		return Action{Verb: Thrust, Velocity: [3]float64{speed * cos, speed * sin}}
	}
	return Action{}
}

// hurt reads DamageThing, to which zero is death and less is healing.
func (s Special) hurt() Action {
	switch amount := s.Args[0]; {
	case amount == 0:
		return Action{Verb: Hurt, Amount: Lethal}
	case amount > 0:
		return Action{Verb: Hurt, Amount: float64(amount)}
	}
	return Action{}
}
