package geom

import "slices"

// A Polygon is corners in order.
type Polygon = [][2]float64

// CountCorners adds up the corners of some polygons.
func CountCorners(polygons []Polygon) (n int) {
	for _, p := range polygons {
		n += len(p)
	}
	return n
}

// A Sector is a polygonal area with a floor and a ceiling. Two sectors are open to each other wherever
// their edges coincide.
type Sector struct {
	Pts         [][2]float64 // the corners as (x, z), in either winding order
	Floor, Ceil float64
	// FloorSlope and CeilSlope tilt them. Where they cross, the sector is solid.
	FloorSlope, CeilSlope Slope
	// Slabs are further floors between the two.
	Slabs []Slab
	// Parts are more polygons that belong to the sector, and Holes are polygons
	// that are cut out of it.
	Parts, Holes [][][2]float64

	FloorTexture, WallTexture, CeilTexture Texture

	Light *float64 // from 0 to 1; nil means 1

	// Tag is the name by which a game locks or moves the sector. Several may share one.
	Tag string
	// A sector may be a Door or a Lift, but not both.
	Door *Door
	Lift *Lift
	// Pad is the velocity given to a player who stands here.
	Pad *Vec
	// Teleport is the destination of a player who enters the sector.
	Teleport *Spawn
	// Hazard is what the floor does to a player who stands on it.
	Hazard
	// Gravity multiplies the gravity of players in the sector. Zero means 1.
	Gravity float64
	// Marks say what is special about some of its edges. A file calls them "edges".
	Marks []Mark
}

// A Slab is a floor inside a sector, such as a bridge. Slabs may overlap each other,
// and the sector's floor and ceiling.
type Slab struct {
	// Top and Bottom may be equal. Wherever slopes put the bottom above the top, the
	// slab is its top alone.
	Top, Bottom           float64
	TopSlope, BottomSlope Slope
	// Pts is its outline, and Parts are more polygons of it. What lies outside the
	// sector is left out. With neither, it spans the whole sector.
	Pts   [][2]float64
	Parts [][][2]float64

	Kind SlabKind

	TopTexture, SideTexture, BottomTexture Texture
	// Alpha is how opaque it is drawn, up to 1. Zero means 1, or 0.5 for Water.
	Alpha float64
	// Light is the light below it, from 0 to 1; nil means the sector's.
	Light *float64

	// Tag is the name by which a game locks or moves the slab.
	Tag string
	// Lift takes the top to another height. The bottom keeps its distance.
	Lift *Lift
	// Pad is the velocity given to a player who stands on its top. Water has none.
	Pad *Vec
	// Hazard is what it does to a player who stands on it, or in it if it is Water.
	Hazard
}

// A SlabKind says what a slab stops.
type SlabKind int

// The kinds of slab.
const (
	Solid   SlabKind = iota // stops everything
	Grating                 // stops bodies, but not sight or shots
	Water                   // stops nothing
)

// A Hazard is the harm that a floor does.
type Hazard struct {
	// Damage is per second, where full health is 100. It is for the game to apply.
	Damage float64
	// Kills means that the floor kills at once. A room respawns a player who stands on it.
	Kills bool
}

// A Spawn is a position where players appear. Yaw is in radians, and faces
// (-sin Yaw, -cos Yaw) in (x, z).
type Spawn struct {
	X, Z, Yaw float64
	// Y chooses between the floors that slabs make: the one at or under that height.
	Y float64
}

// A Thing is a position whose meaning is up to the game, such as a flag or a pickup.
type Thing struct {
	Kind string // not empty
	Spawn
}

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
	// Rail stops bodies only between two heights, the lower first. Bodies can stand on it. Block overrides
	// Rail.
	Rail *[2]float64
	// Teleport is the destination of a player who leaves the sector across the edge.
	Teleport *Spawn
	// Wall replaces the sector's WallTexture, and Upper replaces Wall above an opening. Screen is drawn in
	// the opening, one image tall, with gaps where the image is transparent.
	Wall, Upper, Screen *Paint
}

// CloneSector returns a copy that shares nothing with s.
func CloneSector(s Sector) Sector {
	s.Pts, s.Light = slices.Clone(s.Pts), copyOf(s.Light)
	s.Parts, s.Holes = clonePolygons(s.Parts), clonePolygons(s.Holes)
	s.Door, s.Lift, s.Pad, s.Teleport = copyOf(s.Door), copyOf(s.Lift), copyOf(s.Pad), copyOf(s.Teleport)
	s.Slabs = slices.Clone(s.Slabs)
	for i := range s.Slabs {
		b := &s.Slabs[i]
		b.Pts, b.Parts = slices.Clone(b.Pts), clonePolygons(b.Parts)
		b.Light, b.Lift, b.Pad = copyOf(b.Light), copyOf(b.Lift), copyOf(b.Pad)
	}
	s.Marks = slices.Clone(s.Marks)
	for i := range s.Marks {
		m := &s.Marks[i]
		m.Rail = copyOf(m.Rail)
		m.Teleport, m.Wall, m.Upper, m.Screen = copyOf(m.Teleport), copyOf(m.Wall), copyOf(m.Upper), copyOf(m.Screen)
	}
	return s
}

func clonePolygons(polygons []Polygon) []Polygon {
	polygons = slices.Clone(polygons)
	for i, p := range polygons {
		polygons[i] = slices.Clone(p)
	}
	return polygons
}

func copyOf[T any](p *T) *T {
	if p == nil {
		return nil
	}
	return new(*p)
}

// same reports whether both are nil, or both point at equal values.
func same[T comparable](a, b *T) bool { return a == b || a != nil && b != nil && *a == *b }

// hasEffects reports whether the stock step would move a player wrongly in the sector.
func (s *Sector) hasEffects() bool {
	return s.moves() || s.Pad != nil || s.Teleport != nil || s.Kills || s.Gravity != 0 || s.Slopes() || len(s.Slabs) > 0
}

// Slopes reports whether the floor or the ceiling is sloped.
func (s *Sector) Slopes() bool { return !s.FloorSlope.IsLevel() || !s.CeilSlope.IsLevel() }

// Outlines returns the polygons of a slab, or nil if it spans its sector.
func Outlines(b *Slab) []Polygon {
	if len(b.Pts) == 0 {
		return b.Parts
	}
	return append([]Polygon{b.Pts}, b.Parts...)
}

// A Piece is a convex part of a sector.
type Piece struct {
	Pts Polygon
	// Slabs has the indexes of the sector's slabs that cover it, rising. It is nil if
	// none of the sector's slabs has an outline, and then they all do.
	Slabs []int32
}

func (s *Sector) moves() bool { return s.Tag != "" || s.Door != nil || s.Lift != nil }

func (s *Sector) movesWith(t *Sector) bool {
	return s.Tag == t.Tag && s.Floor == t.Floor && s.Ceil == t.Ceil && same(s.Door, t.Door) && same(s.Lift, t.Lift)
}
