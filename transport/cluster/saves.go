package cluster

import (
	"context"
	"sync"

	"github.com/tinyfps/tinyfps/transport"
)

// saves is the hub's [transport.Store].
type saves struct {
	claims  *claims
	archive *archive
	maps    *mapStore

	mu     sync.Mutex
	handed []string // rooms that other nodes have handed to this one, and the hub has yet to hear of
}

// Claim needs no NATS, since the hub has the room's lease by now.
func (s *saves) Claim(_ context.Context, name string) (transport.Claim, error) {
	c := s.claims.pin(roomKey(name))
	if c == nil {
		return nil, transport.ErrClaimed
	}
	return &slot{claims: s.claims, archive: s.archive, maps: s.maps, claim: c}, nil
}

// Names leaves out the rooms of a node that has died or was the last to stop. Each comes back
// where its first player arrives, so the balancer spreads them, and NATS sees to their expiry.
func (s *saves) Names(context.Context) (names []string, _ error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	names, s.handed = s.handed, nil
	return names, nil
}

func (s *saves) noteHanded(name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.handed = append(s.handed, name)
}
