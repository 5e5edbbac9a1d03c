package mapfile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tinyfps/tinyfps/level/internal/geom"
)

// maxProblems keeps the report on a hopeless map short, and quick to make.
const maxProblems = 100

// TooMany is the format of a problem with a limit and what it counts.
const TooMany = "the map has more than %d %s, which is the limit: remove some"

// An Error lists what is wrong with a map.
type Error struct {
	// Problems is sorted by line, and is never empty. Checking stops at 100 problems.
	Problems []Problem
	// Map holds as much of the map as could be read, so that a tool can draw it. A height
	// or a position that could not be read is NaN.
	Map Map
}

// A Problem is one fault in a map.
type Problem struct {
	Text    string       // what is wrong and how to fix it
	Line    int          // in the file, from 1, or 0
	Sectors []int        // the sectors involved, if any
	At      [][2]float64 // the positions involved as (x, z), if any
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

// A Draft is a map on its way to becoming a level.
type Draft struct {
	Map
	Problems []Problem
	// In a draft read from a file, NaN and a nil Pts stand for what the reader
	// has already complained about.
	FromFile                bool
	sectorLines, SpawnLines []int
	MotionLine              int
	ThingLines              []int
	// Pieces has those of each sector, if the draft was read from a message.
	Pieces [][]geom.Piece
}

// Full reports whether the search for problems should stop.
func (d *Draft) Full() bool { return len(d.Problems) >= maxProblems }

// Report adds a problem, unless it is already listed.
func (d *Draft) Report(p Problem, format string, args ...any) {
	if d.Full() {
		return
	}
	p.Text = fmt.Sprintf(format, args...)
	if p.Line == 0 && len(p.Sectors) > 0 && d.FromFile {
		p.Line = d.sectorLines[p.Sectors[0]]
	}
	for _, old := range d.Problems {
		if old.Text == p.Text {
			return
		}
	}
	d.Problems = append(d.Problems, p)
}

// Err returns the problems as an [*Error], or nil.
func (d *Draft) Err() error {
	if len(d.Problems) == 0 {
		return nil
	}
	slices.SortStableFunc(d.Problems, func(a, b Problem) int { return a.Line - b.Line })
	return &Error{d.Problems, d.Map}
}

// In starts a problem of one sector.
func In(sector int, at ...[2]float64) Problem { return Problem{Sectors: []int{sector}, At: at} }

// Quote makes a piece of the file safe and short enough to print.
func Quote(text string) string {
	if len(text) > 40 {
		text = strings.ToValidUTF8(text[:40], "") + "…"
	}
	return strconv.Quote(text)
}
