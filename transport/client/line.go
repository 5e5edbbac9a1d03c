package client

import "time"

// This file's JavaScript twin is transport/web/client/net/line.js.

// headStart is longer than any back-off with a hub's Retry-After, so that those who
// had seats are back first after a host's restart. It is shorter than the default
// time to join.
const headStart = lastBackOff + 3*time.Second

// stand takes a place in the host's line. The host keeps it unasked, and asking
// tells where it is now. The caller holds mu.
func (s *session) stand(place int) {
	if place < 1 || s.admitted && !s.watch {
		return
	}
	s.place = place
	if !s.watch {
		s.stopAsking()
	}
	s.askForSeatAfter(askAgain)
}

// rejoinLine goes back in line on a new connection. The caller holds mu.
func (s *session) rejoinLine() {
	s.cause = ErrFull
	s.socket.pinging.Store(true)
	s.askForSeatAfter(headStart)
}

func (s *session) askForSeatAfter(d time.Duration) {
	s.pauseLine()
	join := s.request()
	join.Watch = false
	s.inLine = time.AfterFunc(d, func() { s.socket.send(opText, join.Append(nil)) })
}

func (s *session) pauseLine() {
	if s.inLine != nil {
		s.inLine.Stop()
	}
}
