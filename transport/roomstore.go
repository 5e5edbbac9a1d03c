package transport

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/room"
)

// maxCrashes is how many processes in a row may die under a room's crash guard before the room is set aside.
const maxCrashes = 2

// A roomStore is one room's access to the store. It makes the room's calls one at a time, even if their
// callers have timed out.
type roomStore struct {
	*storage
	name string
	turn slots
	// These belong to whoever has the turn.
	claim    Claim // nil until the first call that succeeds in taking it
	released bool
}

func (v *storage) roomStore(name string) *roomStore {
	return &roomStore{storage: v, name: name, turn: make(slots, 1)}
}

// use runs f in its turn and in one of some slots, as callStore does.
func (l *roomStore) use(kind slots, limit time.Duration, f func(context.Context, Claim) error) error {
	return callStore(limit, func(ctx context.Context) error {
		if l.released {
			return nil
		}
		if l.claim == nil {
			claim, err := l.store.Claim(ctx, l.name)
			if err != nil {
				return err
			}
			l.claim = claim
		}
		return f(ctx, l.claim)
	}, l.turn, kind)
}

// release gives the claim up now or, if a call is stuck, once that has ended.
func (l *roomStore) release() {
	release := func() {
		defer l.turn.free()
		if l.released = true; l.claim != nil {
			l.claim.Release()
		}
	}
	select {
	case l.turn <- struct{}{}:
		release()
	default:
		go func() {
			l.turn <- struct{}{}
			release()
		}()
	}
}

// load claims the name, and returns the room that is to be restored under it, if there is one.
func (l *roomStore) load() (saved *savedRoom, crashes int, err error) {
	var found struct {
		data    []byte
		crashes int
	}
	err = l.use(l.reads, storeTime, func(ctx context.Context, c Claim) (err error) {
		found.data, found.crashes, err = c.Load(ctx)
		return err
	})
	if err == nil && found.data != nil {
		saved, err = decodeSaved(found.data)
	}
	switch {
	case errors.Is(err, room.ErrDamaged):
		return nil, 0, l.setAside(err)
	case saved == nil:
		return nil, 0, err
	case l.outdated(l.name, saved.played):
		l.log.Info("a saved room has expired", "room", l.name)
		l.delete()
		return nil, 0, nil
	case found.crashes >= maxCrashes:
		return nil, 0, l.setAside(fmt.Errorf("the process crashed %d times while restoring the room", found.crashes))
	}
	return saved, found.crashes, nil
}

// loadMap is for [room.Restore].
func (l *roomStore) loadMap(id string) (*level.Level, error) {
	return l.level(id, func() (*level.Level, error) {
		message, err := l.readMap(id)
		if err != nil {
			return nil, err
		}
		parsed, err := level.Parse(message)
		if err != nil {
			return nil, fmt.Errorf("%w: %w", room.ErrDamaged, err)
		}
		return parsed, nil
	})
}

// readMap checks a stored map against its id, and has the store discard a damaged copy.
func (l *roomStore) readMap(id string) ([]byte, error) {
	var message []byte
	if err := l.use(l.reads, storeTime, func(ctx context.Context, c Claim) (err error) {
		message, err = c.LoadMap(ctx, id)
		if err == nil && fmt.Sprintf("%x", sha256.Sum256(message)) != id {
			err = fmt.Errorf("%w: the stored map %s is missing or has the wrong SHA-256", room.ErrDamaged, id)
		}
		if errors.Is(err, room.ErrDamaged) {
			c.DiscardMap(ctx, id)
		}
		return err
	}); err != nil {
		return nil, err
	}
	return message, nil
}

// setAside frees the name of a room that cannot be restored. If the store fails in that, the next
// checkpoint replaces the room, so the only error is for a claim that is lost.
func (l *roomStore) setAside(why error) error {
	l.setAsides.Add(1)
	l.log.Warn("cannot restore a saved room, so it is set aside and starts empty", "room", l.name, "err", why)
	err := l.use(l.writes, storeTime, func(ctx context.Context, c Claim) error { return c.SetAside(ctx) })
	if errors.Is(err, ErrClaimed) {
		return err
	} else if err != nil {
		l.fail("cannot set a saved room aside", "room", l.name, "err", err)
	}
	return nil
}

// delete removes the state of a room that has ended.
func (l *roomStore) delete() {
	err := l.use(l.writes, storeTime, func(ctx context.Context, c Claim) error { return c.Delete(ctx) })
	if err != nil && !errors.Is(err, ErrClaimed) {
		l.noteUndeleted(l.name)
		l.fail("cannot delete a saved room", "room", l.name, "err", err)
	}
}
