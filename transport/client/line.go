package client

import (
	"net/url"
	"regexp"
	"time"
)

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

var poolRoom = regexp.MustCompile(`^[a-z\d-]+~\d{8}$`)

// address is where the next connection goes. If quick play chose the room, it asks
// for that one again.
func (c *Client) address() *url.URL {
	c.mu.Lock()
	defer c.mu.Unlock()
	u := *c.url
	if poolRoom.MatchString(c.room) {
		if u.RawQuery != "" {
			u.RawQuery += "&"
		}
		u.RawQuery += "_room=" + c.room
	}
	return &u
}
