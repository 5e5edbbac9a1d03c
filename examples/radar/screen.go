package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/transport/client"
)

const legendCols = 22

// A screen remembers what the terminal shows.
type screen struct {
	plan  *plan
	lines []string
}

// draw returns the text that brings the terminal up to date with a view: a
// status line, the plan, and the players' names beside it.
func (s *screen) draw(v client.View, cols, rows int) string {
	var out strings.Builder
	cols, rows = max(cols-legendCols, 2), max(rows-1, 1)
	if p := s.plan; p == nil || p.level != v.Level || p.cols != cols || p.rows != rows {
		s.plan, s.lines = newPlan(v.Level, cols, rows), make([]string, rows+1)
		out.WriteString("\x1b[2J")
	}
	cells := s.withPlayers(v)
	lines := []string{status(v)}
	for row := range rows {
		line := render(cells[row*cols:][:cols])
		if row < len(v.Roster.Players) {
			m := v.Roster.Players[row]
			line += fmt.Sprintf("\x1b[%sm %3d %s\x1b[m", style(m), m.ID, plain(m.Name))
		}
		lines = append(lines, line)
	}
	for i, line := range lines {
		if line != s.lines[i] {
			fmt.Fprintf(&out, "\x1b[%dH%s\x1b[K", i+1, line)
		}
	}
	s.lines = lines
	return out.String()
}

// withPlayers marks each player on a copy of the plan, with an arrow and its id.
func (s *screen) withPlayers(v client.View) []cell {
	cells := slices.Clone(s.plan.cells)
	for _, p := range v.Others {
		u, w, ok := s.plan.dot(p.X, p.Z)
		who := slices.IndexFunc(v.Roster.Players, func(m proto.Member) bool { return m.ID == p.ID })
		if !ok || who < 0 {
			continue
		}
		arrow := []rune("↑↖←↙↓↘→↗")[int(math.Round(p.Yaw/(math.Pi/4)))&7]
		rest := cells[w/4*s.plan.cols:][u/2 : s.plan.cols]
		for i, glyph := range []rune(string(arrow) + strconv.Itoa(p.ID)) {
			if i < len(rest) {
				rest[i] = cell{glyph, style(v.Roster.Players[who])}
			}
		}
	}
	return cells
}

func status(v client.View) string {
	switch {
	case v.Reconnecting != nil:
		return "reconnecting: " + plain(v.Reconnecting.Error())
	case v.Buffering:
		return fmt.Sprintf("this room is shown %v late; waiting for the picture   Ctrl-C quits", v.WatchDelay)
	case len(v.Roster.Players) == 0:
		return "waiting for players   Ctrl-C quits"
	case v.WatchDelay > 0:
		return fmt.Sprintf("%d playing   shown %v late   Ctrl-C quits", len(v.Roster.Players), v.WatchDelay)
	}
	return fmt.Sprintf("%d playing   delay %d ms   jitter %d ms   Ctrl-C quits", len(v.Roster.Players), v.Delay.Milliseconds(), v.Jitter.Milliseconds())
}

func render(cells []cell) string {
	var line strings.Builder
	current := ""
	for _, c := range cells {
		if c.style != current {
			current = c.style
			fmt.Fprintf(&line, "\x1b[0;%sm", cmp.Or(current, "0"))
		}
		line.WriteRune(cmp.Or(c.glyph, ' '))
	}
	return line.String() + "\x1b[m"
}

// style is bold, in the player's colour if that is well formed.
func style(m proto.Member) string {
	var r, g, b uint8
	if _, err := fmt.Sscanf(m.Color, "#%02x%02x%02x", &r, &g, &b); err != nil {
		return "1"
	}
	return fmt.Sprintf("1;38;2;%d;%d;%d", r, g, b)
}

// plain keeps a player's or a host's text from commanding the terminal.
func plain(text string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsGraphic(c) {
			return c
		}
		return '?'
	}, text)
}
