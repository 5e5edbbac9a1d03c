package transport

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

const (
	// checkpointPeriod leaves a store a second for a write, if a crash is to cost at most 5 s.
	checkpointPeriod = 4 * time.Second
	// checkpointPhases is the number of moments in a period over which rooms' checkpoints are spread.
	checkpointPhases = 89
	// lastWriteTime is long because all of a hub's rooms may be waiting to be written.
	lastWriteTime = 30 * time.Second
)

// A checkpointer keeps the saved state of a running room up to date, until that room closes.
type checkpointer struct {
	roomStore *roomStore
	guard     crashGuard
	room      *room.Room
	// played is when a restored room last ran before. It stands for as long as the room is paused, so
	// that one to which nobody returns expires however often it is saved.
	played time.Time

	untilDue atomic.Int64 // the time that the room is to run before its next checkpoint
	busy     atomic.Bool  // a checkpoint is on its way, so the next must wait
	stored   atomic.Bool  // the store may have something of this room's
	closed   atomic.Bool  // a checkpoint that is still on its way is out of date

	// suspending is locked until the room has answered, which may be after it has closed.
	suspending sync.Mutex
	last       *room.Checkpoint
}

// newCheckpointer is for a hub's room with an index. The caller sets the room.
func newCheckpointer(l *roomStore, index int) *checkpointer {
	k := &checkpointer{roomStore: l, guard: crashGuard{roomStore: l}}
	const stride = 55 // Rooms that open one after another are far apart, however few they are.
	k.untilDue.Store(int64(checkpointPeriod) * int64(1+index*stride%checkpointPhases) / checkpointPhases)
	return k
}

// wake runs one of the room's wake-ups, which stands for some time. A checkpoint that is due
// follows it, since the next tick is then furthest away.
func (k *checkpointer) wake(elapsed time.Duration, wake func()) {
	switch {
	case !k.room.Saves() || k.room.Paused():
		wake()
	case k.guard.wakes.Load() > 0:
		k.guard.wakes.Add(-1)
		k.untilDue.Add(-int64(elapsed))
		k.guard.run(guardDelay, wake)
	default:
		wake()
		if k.untilDue.Add(-int64(elapsed)) <= 0 && !k.busy.Swap(true) {
			k.untilDue.Store(int64(checkpointPeriod))
			k.room.Save(func(c *room.Checkpoint, err error) { go k.checkpoint(c, err) })
		}
	}
}

func (k *checkpointer) checkpoint(c *room.Checkpoint, err error) {
	defer k.busy.Store(false)
	if err == nil {
		err = k.write(c, storeTime, func() bool { return !k.closed.Load() && k.room.Stats().Players > 0 })
	}
	switch {
	case err == nil, errors.Is(err, room.ErrClosed):
	case errors.Is(err, ErrClaimed):
		k.roomStore.log.Warn("closed a room that another server has claimed", "room", k.roomStore.name)
		k.stored.Store(false) // What is there is the other's.
		k.room.Close(proto.Suspended)
	default:
		k.roomStore.fail("cannot save a room; the room keeps running", "room", k.roomStore.name, "err", err)
	}
}

// write stores a checkpoint, if that is still wanted when its turn comes.
func (k *checkpointer) write(c *room.Checkpoint, limit time.Duration, wanted func() bool) error {
	saved := savedRoom{public: k.room.Public(), played: time.Now()}
	if k.room.Paused() {
		saved.played = k.played
	}
	k.stored.Store(true)
	l := k.roomStore
	return l.use(l.writes, limit, func(ctx context.Context, claim Claim) error {
		if !wanted() {
			return nil
		}
		checkpoint, levels := c.Encode()
		maps := make(map[string][]byte, len(levels))
		for id, level := range levels {
			maps[id] = level.Message()
		}
		saved.checkpoint = checkpoint
		err := claim.Save(ctx, saved.encode(), maps)
		if err == nil {
			l.checkpoints.Add(1)
		}
		return err
	})
}

// rest is for when the room's timer stops. If only spectators are left, no checkpoint will follow, and the last
// would bring back players who have gone.
func (k *checkpointer) rest() {
	empty := func() bool { return k.room.Stats().Players == 0 && !k.closed.Load() }
	if !k.stored.Load() || !empty() || k.room.Stats().Spectators == 0 {
		return
	}
	go func() { // A failure leaves the state to be deleted with the room.
		_ = k.roomStore.use(k.roomStore.writes, storeTime, func(ctx context.Context, c Claim) error {
			if !empty() {
				return nil
			}
			return c.Delete(ctx)
		})
	}()
}

// suspend closes the room with a last checkpoint, and waits for as long as the room is busy.
// After an error the room goes on.
func (k *checkpointer) suspend() error {
	k.suspending.Lock()
	defer k.suspending.Unlock()
	answer := make(chan error, 1)
	k.room.Suspend(func(c *room.Checkpoint, err error) {
		if err == nil {
			k.last = c
		}
		answer <- err
	})
	err := <-answer
	if errors.Is(err, room.ErrClosed) {
		return nil
	} else if err != nil && !errors.Is(err, room.ErrNotSaved) {
		k.roomStore.fail("cannot save a room; the room keeps running", "room", k.roomStore.name, "err", err)
	}
	return err
}

// finish is for when the room has closed. It stores the last checkpoint of one that was suspended.
// Any other has ended, unless it was taken from this hub.
func (k *checkpointer) finish(taken bool) error {
	k.closed.Store(true)
	k.suspending.Lock()
	last := k.last
	k.last = nil
	k.suspending.Unlock()
	if last == nil {
		if !taken && k.stored.Load() {
			k.roomStore.delete()
		}
		return nil
	}
	err := k.write(last, lastWriteTime, func() bool { return true })
	if err != nil {
		k.roomStore.fail("cannot save a room that has been suspended", "room", k.roomStore.name, "err", err)
	}
	return err
}
