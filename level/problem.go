package level

import (
	"fmt"
	"slices"
	"strings"
)

// maxProblems keeps the report on a hopeless map short, and quick to make.
const maxProblems = 100

// An Error lists what is wrong with a map.
type Error struct {
	// Problems is in order of line, and never empty. The search stops at 100.
	Problems []Problem
	// Map is as much as could be read, to draw the problems on. A number that
	// could not be read is NaN.
	Map Map
}

// A Problem is one fault in a map.
type Problem struct {
	Text    string       // what is wrong, where, and the cure; for people
	Line    int          // in the file, from 1, or 0
	Sectors []int        // those at fault, if any
	At      [][2]float64 // the places at fault as (x, z), if any

	overlap bool
}

// String returns the text, after the line number if there is one.
func (p Problem) String() string {
	if p.Line == 0 {
		return p.Text
	}
	return fmt.Sprintf("line %d: %s", p.Line, p.Text)
}

// Error returns one line for a single problem, and otherwise a line for each.
func (e *Error) Error() string {
	if len(e.Problems) == 1 {
		return "level: " + e.Problems[0].String()
	}
	var b strings.Builder
	fmt.Fprintf(&b, "level: %d problems", len(e.Problems))
	if len(e.Problems) == maxProblems {
		b.WriteString(", and perhaps more")
	}
	b.WriteByte(':')
	for _, p := range e.Problems {
		b.WriteString("\n  " + p.String())
	}
	return b.String()
}

// A draft is a map on its way to becoming a level.
type draft struct {
	Map
	problems []Problem
	// In a draft read from a file, NaN and a nil Pts stand for what the reader
	// has already complained about.
	fromFile                bool
	sectorLines, spawnLines []int
	motionLine              int
	thingLines              []int

	// pieces has each sector's convex pieces, or none for a misshapen sector.
	pieces      [][]polygon
	edgeBetween map[[2][2]float64]int
	// stitches has, for a wall, the corners of other pieces that lie inside it.
	stitches map[*Edge][][2]float64
}

func (d *draft) full() bool { return len(d.problems) >= maxProblems }

// report adds a problem, unless it is already listed.
func (d *draft) report(p Problem, format string, args ...any) {
	if d.full() {
		return
	}
	p.Text = fmt.Sprintf(format, args...)
	if p.Line == 0 && len(p.Sectors) > 0 && d.fromFile {
		p.Line = d.sectorLines[p.Sectors[0]]
	}
	for _, old := range d.problems {
		if old.Text == p.Text {
			return
		}
	}
	d.problems = append(d.problems, p)
}

func (d *draft) err() error {
	if len(d.problems) == 0 {
		return nil
	}
	slices.SortStableFunc(d.problems, func(a, b Problem) int { return a.Line - b.Line })
	return &Error{d.problems, d.Map}
}

// in starts a problem of one sector.
func in(sector int, at ...[2]float64) Problem { return Problem{Sectors: []int{sector}, At: at} }

// place prints a corner with all its digits, so that it can be copied.
func place(p [2]float64) string { return fmt.Sprintf("(%v, %v)", p[0], p[1]) }
