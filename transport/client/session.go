package client

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tinyfps/tinyfps/interp"
	"github.com/tinyfps/tinyfps/interp/predict"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
)

// This file's JavaScript twin is transport/web/client/net/session.js.

const (
	maxUnread     = 2 << 20             // bytes of events
	askAgain      = 3 * time.Second     // for a place in a full room
	sameHostTicks = 10 * proto.TickRate // a longer leap, just after a roster, is another host's count
)

var (
	errUnread = errors.New("client: 2 MiB of the server's messages are waiting for a call to Update")
	errMap    = errors.New("client: the server sent a bad map")
)

// A session applies the frames of one connection to its client. The transcripts
// in testdata hold it to its twin.
type session struct {
	*state
	socket   *socket
	level    *level.Level // takes effect with the next roster
	admitted bool         // a roster has come, and the place that it gave still stands
	asking   *time.Timer  // while waiting in a full room
	inLine   *time.Timer  // while waiting in the host's line
	snapshot proto.Snapshot

	tick        uint16 // of the last snapshot
	rosterIsNew bool   // one has come since
}

// receive borrows a frame, and ignores one that means nothing. An error ends
// the connection.
func (s *session) receive(frame []byte, text bool) error {
	if !text && proto.IsGzipMap(frame) {
		return s.takeMap(frame)
	}
	if !text {
		if s.admitted && s.snapshot.Decode(frame) == nil {
			s.takeSnapshot()
		}
		return nil
	}
	m, err := proto.DecodeText(bytes.Clone(frame))
	if err != nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	switch m := m.(type) {
	case proto.Seat:
		s.token = m.Token
		return nil
	case proto.Entity:
		s.entities.Host.Push(m)
		return nil
	case proto.Kinds:
		s.actors.Kinds = m
		return nil
	case proto.Rules:
		return s.takeRules(m)
	case proto.Room:
		s.room = m
		return nil
	case proto.Wait:
		s.stand(m.Place)
		return nil
	case proto.Delay:
		if !s.admitted || s.watch {
			s.delay = m
		}
		return nil
	case proto.Load:
		s.loads++
		return nil
	case proto.Roster:
		s.takeRoster(m)
	case proto.Full:
		if !s.hasJoined() && !s.cfg.Wait {
			return ErrFull
		}
		s.takeFull()
	case proto.Respawn:
		if s.admitted {
			s.timeline.Respawn(m.ID)
			if m.ID == s.roster.You {
				s.predictor.Respawn(m.Yaw)
			}
		}
	case proto.Message:
	default:
		return nil
	}
	if s.unread += len(frame); s.unread > maxUnread {
		return errUnread
	}
	s.events = append(s.events, m)
	return nil
}

// takeMap is slow, so the caller does not hold mu.
func (s *session) takeMap(frame []byte) error {
	m, err := proto.DecodeGzipMap(frame)
	if err == nil {
		s.level, err = level.Parse(m.JSON)
	}
	if err != nil {
		return fmt.Errorf("%w: %w", errMap, err)
	}
	return nil
}

func (s *session) takeSnapshot() {
	arrival := time.Now()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.loads > 0 {
		return
	}
	// A connection that changed hosts under us shows it only by a roster, then another count of ticks.
	if ticks := proto.Diff(s.snapshot.Tick, s.tick); s.rosterIsNew && (ticks <= 0 || ticks > sameHostTicks) {
		s.timeline = interp.Timeline{}
		s.actors.Clear()
		s.predictor.Reset()
	}
	s.tick, s.rosterIsNew = s.snapshot.Tick, false
	s.timeline.Push(s.snapshot, arrival)
	s.predictor.Take(s.snapshot, s.roster.You, s.actors.Push(&s.snapshot))
}

// takeFull waits for a place. A spectator who is refused a seat goes on watching.
func (s *session) takeFull() {
	c := s.state
	if !s.admitted {
		c.entities.Host = interp.Entities{}
	}
	if s.admitted && c.watch {
		return
	}
	c.socket, c.cause, c.roster.You, s.admitted = nil, ErrFull, proto.NoSeat, false
	if c.predictor != nil {
		c.predictor.Reset()
	}
	s.socket.pinging.Store(true)
	// Asking again takes the next free place, and keeps the host from closing an idle socket.
	s.stopAsking()
	join := c.request().Append(nil)
	s.asking = time.AfterFunc(askAgain, func() { s.socket.send(opText, join) })
}

func (s *session) stopAsking() {
	if s.asking != nil {
		s.asking.Stop()
	}
}

func (s *session) takeRoster(r proto.Roster) {
	c := s.state
	s.stopAsking()
	s.rosterIsNew = true
	// A delayed spectator who is given a seat leaps to the present.
	leaps := c.delay.Seconds > 0 && r.You != proto.NoSeat
	if leaps {
		c.delay = proto.Delay{}
	}
	if !s.admitted || leaps {
		c.entities = predict.Entities{} // Its own shots go too: a host that has lost them may give their ids to others.
	}
	if !s.admitted || leaps || c.loads > 0 {
		c.timeline = interp.Timeline{}
		c.actors.Clear()
	}
	for ; c.loads > 0; c.loads-- {
		s.socket.send(opText, proto.Load{}.Append(nil))
	}
	if c.level != s.level {
		c.level, c.predictor = s.level, predict.New(s.level)
	}
	if !s.admitted { // This host has yet to say whether it has rules.
		c.rules = nil
	}
	c.predictor.SetRules(c.rules)
	if r.You != c.roster.You {
		c.predictor.Reset()
	}
	for _, m := range r.Players {
		if !slices.ContainsFunc(c.roster.Players, func(old proto.Member) bool { return old.ID == m.ID && old.Name == m.Name }) {
			c.timeline.Respawn(m.ID) // the id may be that of someone who just left
		}
	}
	c.roster = proto.Roster{You: r.You, Players: slices.Clone(r.Players)}
	if c.watch = r.You == proto.NoSeat; !c.watch {
		c.place = 0
		s.pauseLine()
	}
	c.socket, c.cause, s.admitted = s.socket, nil, true
	s.socket.pinging.Store(true)
	if !c.hasJoined() {
		close(c.joined)
	}
}
