package level

import "slices"

// A Door is a sector whose ceiling rests on its floor, and rises to Ceil as
// someone comes near.
type Door struct {
	Speed  float64 // in m/s; zero is 6
	Wait   float64 // seconds that it stays open with nobody near; zero is 1
	Locked bool    // until a game unlocks it
}

// A Lift is a sector whose floor rests at Floor. It goes to its other end and
// back when someone stands on it, or comes near at the level of that end.
type Lift struct {
	To    float64 // the height of the other end, above or below
	Speed float64 // in m/s; zero is 3
	Wait  float64 // seconds that it stays at each end; zero is 1
}

// A Mark applies to every edge of its sector that lies between two points. Where
// two parts of the sector meet, it applies to the side that sees From on its left.
type Mark struct {
	From, To [2]float64
	// Block stops bodies, from both sides, but not sight or shots.
	Block bool
	// Teleport is where a player goes who leaves the sector across the edge.
	Teleport *Spawn
	// Wall replaces the sector's WallTexture. Upper replaces it again above an
	// opening, and Screen stands in the opening, one image tall and with gaps
	// where the image is clear.
	Wall, Upper, Screen *Paint
}

// HasEffects reports whether the map has anything that the stock game lacks: a
// motion, or a sector with a tag, door, lift, pad, teleporter or blocking edge.
func (l *Level) HasEffects() bool { return l.effects }

// Sector returns a sector, which must exist, as the map has it with its defaults
// filled in. It is shared: never modify it. [Level.Heights] has where it is now.
func (l *Level) Sector(sector int) *Sector { return &l.plan.Sectors[sector] }

// Destination returns where a player is teleported who crosses one of the level's
// edges from its front, if anywhere.
func (l *Level) Destination(e *Edge) (to Spawn, ok bool) {
	if e.teleport == 0 {
		return Spawn{}, false
	}
	return l.teleports[e.teleport-1], true
}

func (s *Sector) cloneEffects() {
	s.Door, s.Lift, s.Pad, s.Teleport = copyOf(s.Door), copyOf(s.Lift), copyOf(s.Pad), copyOf(s.Teleport)
	s.Marks = slices.Clone(s.Marks)
	for i := range s.Marks {
		m := &s.Marks[i]
		m.Teleport, m.Wall, m.Upper, m.Screen = copyOf(m.Teleport), copyOf(m.Wall), copyOf(m.Upper), copyOf(m.Screen)
	}
}

func copyOf[T any](p *T) *T {
	if p == nil {
		return nil
	}
	return new(*p)
}

// same reports whether both are nil, or both point at equal values.
func same[T comparable](a, b *T) bool { return a == b || a != nil && b != nil && *a == *b }
