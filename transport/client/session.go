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

const maxUnread = 2 << 20 // bytes of events

var (
	errUnread = errors.New("client: 2 MiB of the host's messages are waiting for a call to Update")
	errMap    = errors.New("client: the host sent a bad map")
)

// A session applies the frames of one connection to its client.
type session struct {
	*Client
	socket   *socket
	level    *level.Level // takes effect with the next roster
	admitted bool         // a roster has come
	snapshot proto.Snapshot
}

// receive borrows a frame, and ignores one that means nothing. An error ends
// the connection.
func (s *session) receive(frame []byte, text bool) error {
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
	if m, ok := m.(proto.Map); ok { // slow, so outside the lock
		if s.level, err = level.Parse(m.JSON); err != nil {
			return fmt.Errorf("%w: %w", errMap, err)
		}
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	switch m := m.(type) {
	case proto.Seat:
		s.token = m.Token
		return nil
	case proto.Roster:
		s.takeRoster(m)
	case proto.Full:
		if !s.admitted {
			return ErrFull
		}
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

func (s *session) takeSnapshot() {
	arrival := time.Now()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.timeline.Push(s.snapshot, arrival)
	for _, p := range s.snapshot.Players {
		if p.ID == s.roster.You {
			s.predictor.Reconcile(p, s.snapshot.Tick)
		}
	}
}

func (s *session) takeRoster(r proto.Roster) {
	c := s.Client
	// A room with no player sends no snapshot that would take the last one away.
	if !s.admitted || len(r.Players) == 0 {
		c.timeline = interp.Timeline{}
	}
	if c.level != s.level {
		c.level, c.predictor = s.level, predict.New(s.level)
	}
	if r.You != c.roster.You {
		c.predictor.Reset()
	}
	for _, m := range r.Players {
		if !slices.Contains(c.roster.Players, m) {
			c.timeline.Respawn(m.ID) // the id may be that of someone who just left
		}
	}
	c.roster = proto.Roster{You: r.You, Players: slices.Clone(r.Players)}
	c.watch = r.You == proto.NoSeat
	c.socket, c.cause, s.admitted = s.socket, nil, true
	s.socket.pinging.Store(true)
	if !c.hasJoined() {
		close(c.joined)
	}
}
