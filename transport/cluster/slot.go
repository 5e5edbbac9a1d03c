package cluster

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"time"

	"github.com/nats-io/nats.go/jetstream"
	"github.com/tinyfps/tinyfps/transport"
)

const (
	// asideLife is how long an operator has to look at a room that could not be restored.
	asideLife = 24 * time.Hour
	// mostTries bounds the writes that lose to those which were still in flight.
	mostTries = 4
	// mostGarbage bounds the pieces that a slot remembers to discard. Any others expire.
	mostGarbage = 4
)

// A slot is one room's place in the archive while this node has its claim, and is a [transport.Claim].
//
// Two rules keep a node that has lost the room from changing it, however late its write arrives:
//
//  1. Each write of the room's head names the revision that it replaces. A new owner begins with one.
//  2. A slot uses a revision that it has not written itself only if its claim still stood after it read
//     that revision. A write to the claim proves that, with no clock.
//
// A deletion is an empty head, so it follows the same rules.
type slot struct {
	claims  *claims
	archive *archive
	maps    *mapStore
	claim   *claim // pinned

	head      head     // as it was last loaded or written
	garbage   []string // pieces that a head may have named
	undeleted bool     // the latest change was a deletion that failed
}

func (s *slot) Load(ctx context.Context) (data []byte, crashes int, err error) {
	for again := true; again; again = errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil && !s.archive.unavailable() {
		if err = s.takeOver(ctx); err == nil {
			data, err = s.archive.read(ctx, s.head)
		}
	}
	switch {
	case err != nil && !errors.Is(err, transport.ErrClaimed) && s.archive.unavailable():
		return nil, 0, nil
	case err != nil || len(data) == 0 && s.head.count == 0:
		return nil, 0, err
	}
	return append([]byte{}, data...), s.head.crashes, nil // not nil, even if every piece is missing
}

// takeOver reads the head, and writes it back so that its last owner cannot.
func (s *slot) takeOver(ctx context.Context) (err error) {
	for range mostTries {
		if s.head, err = s.look(ctx); err != nil || s.head.revision == 0 {
			return err
		}
		revision, err := s.archive.swap(ctx, s.claim.key, s.head, s.head.revision, roomLife)
		switch {
		case err == nil:
			s.head.revision = revision
			return nil
		case isFull(err): // The room can still go on from what is there.
			return nil
		case !isConflict(err):
			return err
		}
	}
	return errRace
}

// look returns a head whose revision the slot may replace.
func (s *slot) look(ctx context.Context) (head, error) {
	h, err := s.archive.head(ctx, s.claim.key)
	if err == nil && (h.revision != 0 || s.head.revision != 0) { // A new room is spared the write.
		err = s.claims.assign(ctx, s.claim, s.claim.term.id)
	}
	if err != nil {
		return head{}, err
	}
	s.noteGarbage(h.pieces)
	return h, nil
}

// write replaces the head. It gets past a write whose answer was lost, and a stream that was.
func (s *slot) write(ctx context.Context, h head) (err error) {
	s.noteGarbage(h.pieces)
	for range mostTries {
		if !s.claim.term.held() {
			return transport.ErrClaimed
		}
		if h.revision, err = s.archive.swap(ctx, s.claim.key, h, s.head.revision, roomLife); err == nil {
			s.noteGarbage(s.head.pieces)
			s.head, s.undeleted = h, false
			s.sweep(ctx)
			return nil
		} else if !isConflict(err) {
			return err
		}
		found, err := s.look(ctx)
		if err != nil {
			return err
		}
		s.head.revision = found.revision
	}
	return errRace
}

func (s *slot) noteGarbage(pieces string) {
	if pieces != "" && !slices.Contains(s.garbage, pieces) {
		s.garbage = append(s.garbage[max(0, len(s.garbage)+1-mostGarbage):], pieces)
	}
}

// sweep is for just after a write, when no earlier one can land any more.
func (s *slot) sweep(ctx context.Context) {
	for _, pieces := range s.garbage {
		if pieces != s.head.pieces {
			s.archive.discard(ctx, pieces)
		}
	}
	s.garbage = nil
}

func (s *slot) LoadMap(ctx context.Context, id string) ([]byte, error) { return s.maps.load(ctx, id) }

func (s *slot) DiscardMap(_ context.Context, id string) { s.maps.forget(id) }

func (s *slot) Save(ctx context.Context, data []byte, maps map[string][]byte) (err error) {
	defer func() { s.claim.unsaved.Store(err != nil) }()
	for id, message := range maps {
		if err := s.maps.keep(ctx, id, message); err != nil {
			return err
		}
	}
	h, err := s.archive.prepare(ctx, rand.Text(), data, roomLife)
	if err != nil {
		s.archive.discard(ctx, h.pieces)
		return err
	}
	return s.write(ctx, h)
}

func (s *slot) SetCrashes(ctx context.Context, crashes int) error {
	h := s.head
	h.crashes = crashes
	return s.write(ctx, h)
}

// SetAside copies the room last, since a deletion may be what makes room for that.
func (s *slot) SetAside(ctx context.Context) error {
	data, unread := s.archive.read(ctx, s.head)
	if err := s.Delete(ctx); err != nil || unread != nil {
		return errors.Join(err, unread)
	}
	return s.archive.put(ctx, "aside."+s.claim.key, data, asideLife)
}

func (s *slot) Delete(ctx context.Context) error {
	if !s.archive.ready() {
		return nil
	}
	err := s.write(ctx, head{})
	if isFull(err) {
		err = s.erase(ctx)
	}
	s.undeleted = err != nil && !errors.Is(err, transport.ErrClaimed)
	return err
}

// erase is for a replicated stream, which takes not even an empty head once it is full.
func (s *slot) erase(ctx context.Context) error {
	found, err := s.look(ctx)
	if err == nil && found.revision != 0 {
		err = s.archive.purge(ctx, s.claim.key, jetstream.WithPurgeSequence(found.revision+1))
	}
	if err == nil {
		s.head = head{}
		s.sweep(ctx)
	}
	return err
}

func (s *slot) Release() {
	s.claims.unpin(s.claim)
	if s.undeleted && s.head.revision != 0 {
		go s.deleteLater()
	}
}

// deleteLater keeps a room that ended in an outage from coming back after it. It has no claim, and
// so names only the revision that the slot had.
func (s *slot) deleteLater() {
	ctx, cancel := context.WithTimeout(s.claims.life, roomLife)
	defer cancel()
	for sleep(ctx, s.claims.lease.cfg.step()) {
		if _, err := s.archive.swap(ctx, s.claim.key, head{}, s.head.revision, roomLife); err == nil || isConflict(err) {
			return
		}
	}
}
