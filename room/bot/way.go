package bot

import "github.com/tinyfps/tinyfps/level"

// This file has what an atlas learns of the ways through a level.

// A gate is how a body crosses a portal, if it waits for doors and lifts.
type gate struct {
	at       point
	from, to float64 // the floors that it leaves and reaches
	roomy    bool    // there is room for a body
}

type gateKey struct {
	portal *level.Edge
	step   float64
}

// A landing is a place to which a jump pad, or a leap from a ledge, can bring a bot.
type landing struct {
	at      point
	piece   int
	steps   int  // in the air
	steered bool // it takes running in mid-air
}

type flightKey struct {
	portal *level.Edge
	motion level.Motion
}

// These are how many edges one search looks at: for a bot that roams, and for one
// under orders. A goal that lies further off is reached in several legs.
const shortSearch, longSearch = 2000, 50000

// A waypoint is a place to pass, and the floor to be on by then.
type waypoint struct {
	point
	floor  float64
	portal *level.Edge // the one that it lies on, if any
	// The way to a waypoint that is sent to is by a pad, a teleporter or a leap.
	sent, steered bool
}

// A visit is the cheapest known way into a piece.
type visit struct {
	at            point
	portal        *level.Edge // nil in the first piece
	cost          float64
	sent, steered bool // as in a waypoint
	done          bool
}

type lead struct {
	piece int
	guess float64 // the cost of a whole route through it
}

// A search is A* over pieces. Its memory is kept from one to the next.
type search struct {
	visits map[int]visit
	open   []lead // the most promising last

	nearest int  // the piece that holds the goal, or else came closest
	work    int  // edges looked at
	cut     bool // it stopped at its limit
}
