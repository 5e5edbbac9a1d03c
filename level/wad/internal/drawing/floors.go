package drawing

import "math"

// An ExtraFloor is a 3D floor: the volume of a control sector, repeated inside others.
type ExtraFloor struct {
	Control int
	// Top and Bottom say which of the control sector's planes each is: Floor or Ceiling.
	Top, Bottom int
	// Solid stops bodies. Liquid is for swimming in.
	Solid, Liquid bool
	// Alpha is from 0, for one that is not drawn, to 1.
	Alpha float64
	// Lights is set if what is under it has the control sector's light.
	Lights bool
	// StopsShots is usually the same as Solid.
	StopsShots bool
	// Sides is the texture round it. It is blank if that comes from the lines that it meets.
	Sides string
}

// ExtraFloors returns each sector's 3D floors.
func (x *Index) ExtraFloors() [][]*ExtraFloor {
	floors := make([][]*ExtraFloor, len(x.Sectors))
	for i := range x.Lines {
		if l := &x.Lines[i]; (l.Number == sectorSet3DFloor || l.Number == edgeSheet) && l.Sides[0] != None {
			f := x.extraFloor(l)
			for _, sector := range x.Tagged(l.Args[0]) {
				floors[sector] = append(floors[sector], &f)
			}
		}
	}
	return floors
}

func (x *Index) extraFloor(l *Line) ExtraFloor {
	const hasID, patchesTextures = 8, 4 // The type 4 alone only hides a flaw in rendering.
	kind, flags, opacity := l.Args[1]&^hasID, l.Args[2], l.Args[3]
	f := ExtraFloor{Control: x.SectorOn(l, 0), Top: Ceiling, Bottom: Floor, Solid: kind&3 == solidType, Liquid: kind&3 == swimmableType}
	switch {
	case kind == vavoomType: // whose control sector is upside down
		f.Top, f.Bottom, f.Solid, opacity = Floor, Ceiling, true, 255
	case kind == patchesTextures:
		opacity = 0
	case l.Number == edgeSheet:
		f.Top = Floor
	case flags&thinFlag != 0:
		f.Bottom = Ceiling
	}
	f.Alpha, f.Lights = float64(min(max(opacity, 0), 255))/255, flags&(noLightFlag|innerLightFlag) == 0
	f.StopsShots = f.Solid != (kind&invertsShots != 0)
	if flags&(upperSidesFlag|lowerSidesFlag) == 0 {
		f.Sides = x.Sides[l.Sides[0]].Middle.Name
	}
	return f
}

// Initialize follows Static_Init, which sets gravity or damage by the length of its line.
func (x *Index) Initialize() {
	const usualGravity, instant = 100, 50
	for i := range x.Lines {
		l := &x.Lines[i]
		if l.Number != staticInit || !l.shapes() {
			continue
		}
		a, b := x.EndsOf(l)
		length := math.Hypot(b.X-a.X, b.Y-a.Y)
		for _, sector := range x.Tagged(l.Args[0]) {
			switch s := &x.Sectors[sector]; {
			case l.Args[1] == initGravity:
				s.Gravity = length / usualGravity
			case length < instant:
				s.Damage = perSecond(math.Floor(length), usualInterval)
			default:
				s.Damage = perSecond(math.Floor(length), 1)
			}
		}
	}
}
