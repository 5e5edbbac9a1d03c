package nav

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"weak"

	"github.com/tinyfps/tinyfps/level"
)

// A chart is what all rooms share of one map. It must not refer to the level, or neither
// would ever be freed.
type chart struct {
	movers  []int          // the sectors that are doors or lifts
	slabs   []int          // for each slab, a piece that it covers
	tags    map[string]box // the extent of what has each tag
	senders []int          // the pieces that border on a teleporter or a pad
	rest    *level.Movers  // posed, with nothing changed by a game

	mu     sync.Mutex
	tables []*table // the latest used last
}

// A table has the cells of one class, by piece.
type table struct {
	class  Class
	cells  []atomic.Pointer[cell]
	drafts []atomic.Pointer[draft] // the first of each cell's
}

// A cell is what is known of one piece. Rooms fill its links and hops in as they need them, and
// any two would write the same.
type cell struct {
	piece, sector int
	extent        box
	own           bool // to a room, whose game has changed something nearby
	effort        int  // that the posts took, if it is a room's own
	posts         []post
	links         []atomic.Uint32        // from each post to each, or nil if they are too many
	hops          []atomic.Pointer[hops] // by post
}

// mostClasses is how many tables a chart, and each atlas, keeps.
const mostClasses = 32

// charts has the chart of each map, by a weak pointer to its first edge.
var charts sync.Map

func chartOf(l *level.Level) *chart {
	first := &l.Edges()[0] // All views of a map have the same.
	key := weak.Make(first)
	if known, ok := charts.Load(key); ok {
		return known.(*chart)
	}
	known, loaded := charts.LoadOrStore(key, newChart(l))
	if !loaded {
		runtime.AddCleanup(first, func(key weak.Pointer[level.Edge]) { charts.Delete(key) }, key)
	}
	return known.(*chart)
}

func newChart(l *level.Level) *chart {
	c := &chart{slabs: make([]int, l.Slabs()), tags: map[string]box{}}
	tag := func(name string, piece int) {
		if name == "" {
			return
		}
		extent := boxOf(l, piece)
		if known, ok := c.tags[name]; ok {
			extent = extent.with(known)
		}
		c.tags[name] = extent
	}
	for piece := range l.Pieces() {
		sector := sectorOf(l, piece)
		if s := l.Sector(sector); (s.Door != nil || s.Lift != nil) && (piece == 0 || sectorOf(l, piece-1) != sector) {
			c.movers = append(c.movers, sector)
		}
		tag(l.Sector(sector).Tag, piece)
		for _, slab := range l.PieceSlabs(piece) {
			c.slabs[slab] = piece
			tag(l.Slab(int(slab)).Tag, piece)
		}
		edges := l.PieceEdges(piece)
		for i := range edges {
			e := &edges[i]
			if _, teleports := l.Destination(e); teleports || e.Back >= 0 && hasPad(l, e.Beyond) {
				c.senders = append(c.senders, piece)
				break
			}
		}
	}
	c.rest = c.pose(l, nil)
	return c
}

func (c *chart) table(class Class, pieces int) *table {
	c.mu.Lock()
	defer c.mu.Unlock()
	var t *table
	if i := slices.IndexFunc(c.tables, func(t *table) bool { return t.class == class }); i >= 0 {
		t = c.tables[i]
		c.tables = slices.Delete(c.tables, i, i+1)
	} else {
		t = &table{class, make([]atomic.Pointer[cell], pieces), make([]atomic.Pointer[draft], pieces)}
		c.tables = slices.Delete(c.tables, 0, max(len(c.tables)+1-mostClasses, 0))
	}
	c.tables = append(c.tables, t)
	return t
}

// A Change is a sector or a slab that a game has locked, unlocked or moved.
type Change struct {
	Number      int // of the sector or the slab
	Slab        bool
	Locked      bool
	Floor, Ceil float64 // where it stands if it is locked; a slab has only its top, as Floor
}

func (c Change) tag(l *level.Level) string {
	if c.Slab {
		return l.Slab(c.Number).Tag
	}
	return l.Sector(c.Number).Tag
}

// changes appends how a room's level differs from the map, leaving out the trips of doors and lifts.
func (c *chart) changes(dst []Change, l *level.Level) []Change {
	for sector := range l.Moved() {
		s, locked := l.Sector(sector), l.Locked(sector)
		switch floor, ceil := l.Heights(sector); {
		case s.Tag == "":
		case locked:
			dst = append(dst, Change{Number: sector, Locked: true, Floor: floor, Ceil: ceil})
		case s.Door != nil && s.Door.Locked:
			dst = append(dst, Change{Number: sector})
		}
	}
	for slab := range l.MovedSlabs() {
		if _, top := l.SlabPlanes(slab); l.Slab(slab).Tag != "" && !c.lifts(l, slab) {
			dst = append(dst, Change{Number: slab, Slab: true, Locked: true, Floor: top.Height})
		}
	}
	return dst
}

// lifts reports whether a slab is a lift that is not locked.
func (c *chart) lifts(l *level.Level, slab int) bool {
	if l.Slab(slab).Lift == nil {
		return false
	}
	_, top := l.SlabPlanes(slab)
	at, _ := Measure(l, c.slabs[slab])
	low, high, _ := l.Stops(sectorOf(l, c.slabs[slab]), at.At(top.At(at.X, at.Z)+Slack))
	return low != high
}

// pose returns movers that stand as they do for a body that has waited for them: doors are open
// and lifts are down, unless they are locked.
func (c *chart) pose(l *level.Level, changes []Change) *level.Movers {
	m := new(level.Movers)
	for _, change := range changes {
		_ = m.Lock(l, change.tag(l), change.Locked) // The tag is the level's own.
	}
	posed := l.With(m)
	for _, sector := range c.movers {
		switch s := l.Sector(sector); {
		case posed.Locked(sector):
		case s.Lift != nil:
			m.SetHeights(l, sector, min(s.Floor, s.Lift.To), s.Ceil)
		default:
			m.SetHeights(l, sector, s.Floor, s.Ceil)
		}
	}
	for slab := range c.slabs {
		if s := l.Slab(slab); s.Lift != nil {
			m.SetTop(l, slab, min(s.Top, s.Lift.To))
		}
	}
	for _, change := range changes {
		if change.Slab {
			m.SetTop(l, change.Number, change.Floor)
		} else if change.Locked {
			m.SetHeights(l, change.Number, change.Floor, change.Ceil)
		}
	}
	return m
}
