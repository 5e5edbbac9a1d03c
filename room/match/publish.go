package match

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tinyfps/tinyfps/room"
)

// publish tells clients whatever has changed.
func (m *Match[P]) publish(w *room.World, ranked []P) {
	s := &m.state
	same := m.told.fresh && slices.Equal(m.told.scores, s.scores) && slices.EqualFunc(m.told.rows, ranked, func(r row, p P) bool {
		return r.standing == p.member().standing() && slices.Equal(r.Stats, p.member().Stats)
	})
	if !same {
		m.told = told{fresh: true, rows: rowsOf(ranked), scores: slices.Clone(s.scores)}
		w.Publish("match.state", m.stateMessage())
	}
	left := -1
	if s.ends != 0 {
		left = int((s.ends.Left(w) + time.Second - 1) / time.Second)
	}
	if !same || left != m.told.left {
		m.told.left = left
		w.Publish("match.clock", clockMessage{left})
	}
	if m.cfg.Label == nil {
		if !same {
			w.SetLabel(m.label())
		}
	} else if label := m.cfg.Label(); !same || label != m.told.label {
		m.told.label = label
		w.SetLabel(label)
	}
}

func (m *Match[P]) stateMessage() stateMessage {
	s := &m.state
	message := stateMessage{
		Phase: s.phase, Round: max(s.round, 1), Map: m.mapName(), Goal: m.cfg.Goal,
		Columns: m.cfg.Columns, Players: m.told.rows, Result: s.result,
	}
	for i, t := range m.cfg.Teams {
		message.Teams = append(message.Teams, teamRow{t.Name, t.Color, s.scores[i]})
	}
	return message
}

func (m *Match[P]) mapName() string {
	if len(m.cfg.Maps) == 0 {
		return ""
	}
	return m.cfg.Maps[m.state.mapAt].Name
}

// label is like "oasis, 2:1" or "Round 3, leader on 4 of 15".
func (m *Match[P]) label() string {
	label := cmp.Or(m.mapName(), fmt.Sprint("Round ", max(m.state.round, 1)))
	switch {
	case len(m.cfg.Teams) > 0:
		var scores []string
		for _, score := range m.state.scores {
			scores = append(scores, strconv.Itoa(score))
		}
		return label + ", " + strings.Join(scores, ":")
	case m.cfg.Goal > 0 && len(m.told.rows) > 0:
		return fmt.Sprintf("%s, leader on %d of %d", label, m.told.rows[0].Score, m.cfg.Goal)
	}
	return label
}
