package cluster

import (
	"cmp"
	"context"
	"encoding/gob"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tinyfps/tinyfps/transport"
)

const (
	// mostMoves is how many rooms stand still at once, as they are handed over.
	mostMoves = 16
	// moveTimeout ends the wait for a room that is stuck in a hook, or for the node that it goes to.
	moveTimeout = 5 * time.Second
	// lastMovesTime is the most that a shutdown spends on finding rooms a node. The hub saves the rest.
	lastMovesTime = 2 * time.Second
	// seatTime is how long a forwarded client gets to join, before its owner's word on the room covers it.
	seatTime = 500 * time.Millisecond
)

// A mover empties a node that drains. To hand a room over, it saves and closes the room, assigns its claim to the
// node with the fewest rooms, and tells that node to restore it. So the room's players are led there wherever they arrive.
type mover struct {
	cfg    *Config
	hub    *transport.Hub
	log    *slog.Logger
	claims *claims
	peers  *peers
	saves  *saves
	visits *visits

	draining, leaving context.Context // done once Drain or Shutdown has begun, and once Shutdown has
	done              chan struct{}   // closed when run returns
	told              map[string]bool // the rooms whose games have heard of the drain; only run uses it
	survey            atomic.Pointer[survey]
}

// A survey is what a draining node last learnt of the others.
type survey struct {
	began    time.Time
	adopters []peer
	// fixed has the names of the rooms that cannot move, for each term that has answered.
	fixed map[string][]string
}

// run waits for a drain, and then moves rooms as they become able to, until the node shuts down.
func (m *mover) run(life context.Context) {
	defer close(m.done)
	<-m.draining.Done()
	for ok := m.leaving.Err() == nil; ok; ok = sleep(m.leaving, m.cfg.step()) {
		adopters := m.adopters(life)
		m.moveAll(life, slices.DeleteFunc(slices.Clone(adopters), func(p peer) bool { return !p.Open }), m.canMove)
		m.tellGames()
		began := time.Now()
		m.survey.Store(&survey{began, adopters, m.askOwners()})
	}
	if len(m.hub.Rooms()) > 0 { // Now even a busy node is better than none, and nobody can stay.
		m.moveAll(life, m.adopters(life), m.canSave)
	}
}

// await is for a shutdown, and leaves the hub most of ctx's time.
func (m *mover) await(ctx context.Context) {
	limit := lastMovesTime
	if deadline, ok := ctx.Deadline(); ok {
		limit = min(limit, time.Until(deadline)/2)
	}
	select {
	case <-m.done:
	case <-time.After(limit):
	case <-ctx.Done():
	}
}

// adopters returns the other nodes that would restore a room.
func (m *mover) adopters(ctx context.Context) []peer {
	_ = m.peers.refresh(ctx) // The watch logs what fails.
	return slices.DeleteFunc(m.peers.all(), func(p peer) bool { return !p.Adopts || p.Key == m.peers.key })
}

// canSave reports whether a room runs here, and could go on from a checkpoint.
func (m *mover) canSave(name string) bool {
	r := m.hub.Room(name)
	if r == nil || !r.Saves() || m.saves.archive.unavailable() {
		return false
	}
	c := m.claims.pin(roomKey(name))
	if c == nil {
		return false
	}
	defer m.claims.unpin(c)
	return !c.unsaved.Load()
}

// canMove reports whether that would also cost nobody a seat.
func (m *mover) canMove(name string) bool {
	r := m.hub.Room(name)
	return r != nil && r.Resumable() && m.canSave(name)
}

// moveAll hands the rooms that qualify to some nodes, so that those end with as even a number as may be.
func (m *mover) moveAll(ctx context.Context, to []peer, qualifies func(name string) bool) {
	if len(to) == 0 || !m.saves.archive.probe(ctx) {
		return
	}
	var moves sync.WaitGroup
	defer moves.Wait()
	turns := make(chan struct{}, mostMoves)
	for _, info := range m.hub.Rooms() {
		if turns <- struct{}{}; ctx.Err() != nil || !qualifies(info.Name) {
			<-turns
			continue
		}
		slices.SortFunc(to, func(a, b peer) int { return cmp.Compare(a.Rooms, b.Rooms) })
		to[0].Rooms++
		adopter := to[0]
		moves.Go(func() {
			defer func() { <-turns }()
			if err := m.move(ctx, info.Name, adopter); err != nil && ctx.Err() == nil {
				m.log.Warn("cluster: cannot move a room to another node", "room", info.Name, "node", adopter.Name, "err", err)
			}
		})
	}
}

// move hands one room over. If it fails once the room has closed, the room comes back where its first player arrives.
func (m *mover) move(ctx context.Context, name string, to peer) error {
	ctx, cancel := context.WithTimeout(ctx, moveTimeout)
	defer cancel()
	c := m.claims.pin(roomKey(name))
	if c == nil {
		return nil
	}
	defer m.claims.unpin(c)
	m.claims.setMoving(c, true)
	if err := m.hub.SuspendRoom(ctx, name); err != nil {
		c.unsaved.Store(true)
		m.claims.setMoving(c, m.hub.Room(name) == nil)
		return err
	}
	if err := m.claims.assign(ctx, c, to.id); err != nil {
		return err
	}
	h, err := call(ctx, to, ticket{Purpose: toAdopt, Admission: transport.Admission{Room: name}}, http.Header{})
	if err == nil {
		h.close()
	}
	return err
}

// tellGames runs the Drain hook of each room that cannot be saved, once.
func (m *mover) tellGames() {
	for _, info := range m.hub.Rooms() {
		if r := m.hub.Room(info.Name); r != nil && !m.told[info.Name] && !m.canSave(info.Name) {
			m.told[info.Name] = true
			go r.Drain() // Its hooks may be slow.
		}
	}
}

// askOwners finds out which of the forwarded players might not get their seats back.
func (m *mover) askOwners() map[string][]string {
	ctx, cancel := context.WithTimeout(m.leaving, greetTimeout)
	defer cancel()
	var mu sync.Mutex
	fixed := map[string][]string{}
	_ = forAll(m.peers.all(), func(p peer) error { // A node that does not answer is waited for.
		if p.Ended || p.Key == m.peers.key {
			return nil
		}
		names, err := ask[string](ctx, p, toListFixed)
		if err == nil {
			mu.Lock()
			defer mu.Unlock()
			fixed[p.id] = names
		}
		return err
	})
	return fixed
}

// drained reports whether a shutdown would now cost nobody a seat, and no room is waiting for a node to take it.
func (m *mover) drained() bool {
	s, left := m.survey.Load(), 0
	if s != nil && len(s.adopters) == 0 { // These play on until the shutdown saves them for the next node.
		left = len(m.hub.Rooms()) - len(m.fixedRooms())
	}
	return m.claims.count() <= left && m.visits.every(func(v *visit) bool { return s != nil && s.canReturn(v) })
}

// canReturn reports whether a visit would get its seat back through another node. Only
// the owner knows where quick play has put it, so then any room of its pool counts.
func (s *survey) canReturn(v *visit) bool {
	names, answered := s.fixed[v.owner]
	return answered && s.began.Sub(v.since) > seatTime && !slices.ContainsFunc(names, func(name string) bool {
		return v.pool == "" && name == v.room || v.pool != "" && strings.HasPrefix(name, v.pool+"~")
	})
}

func (m *mover) fixedRooms() (names []string) {
	for _, info := range m.hub.Rooms() {
		if !m.canMove(info.Name) {
			names = append(names, info.Name)
		}
	}
	return names
}

// serveHop reports whether this node does what a draining one asks of it.
func (m *mover) serveHop(w http.ResponseWriter, r *http.Request, t ticket) bool {
	if t.Purpose == toListFixed {
		_ = gob.NewEncoder(w).Encode(m.fixedRooms()) // Only a reader that has left can fail it.
		return true
	}
	m.saves.noteHanded(t.Admission.Room)
	return m.hub.Restore(r.Context()) == nil
}
