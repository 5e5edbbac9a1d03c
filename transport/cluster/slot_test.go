package cluster

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/cluster/internal/nodetest"
)

// slotOf takes a room's name as the hub would, and keeps it until the slot is released.
func (n testNode) slotOf(t *testing.T, name string) *slot {
	t.Helper()
	lease, err := n.claims.leaseRoom(name)
	is.New(t).NoErr(err)
	defer lease.Release()
	claim, err := n.saves.Claim(t.Context(), name)
	is.New(t).NoErr(err)
	return claim.(*slot)
}

func loaded(t *testing.T, s *slot) []byte {
	t.Helper()
	data, _, err := s.Load(t.Context())
	is.New(t).NoErr(err)
	return data
}

// subjects lists those of the archive's messages whose keys match a filter.
func (n testNode) subjects(t *testing.T, filter string) []string {
	t.Helper()
	stream, err := n.store.js.Stream(t.Context(), n.archive.name())
	is.New(t).NoErr(err)
	info, err := stream.Info(t.Context(), jetstream.WithSubjectFilter(n.archive.subject(filter)))
	is.New(t).NoErr(err)
	return slices.Collect(maps.Keys(info.State.Subjects))
}

// smallNATS takes so little in a message that inPieces needs three.
func smallNATS(t *testing.T) string {
	return nodetest.ConfiguredNATS(t, "max_payload: 2KB").ClientURL()
}

func inPieces(text string) []byte { return bytes.Repeat([]byte(text), 4000/len(text)) }

// The old owner's lease never runs out, as on a machine whose clock stood still. So only revisions stop it.
func TestANodeThatHasLostARoomCannotChangeIt(t *testing.T) {
	t.Parallel()
	cfg := Config{NATS: smallNATS(t), LeaseTime: time.Hour}
	a, b := start(t, cfg), start(t, cfg)
	ctx := t.Context()
	for name, change := range map[string]func(*slot) error{
		"save":           func(s *slot) error { return s.Save(ctx, []byte("late"), nil) },
		"save in pieces": func(s *slot) error { return s.Save(ctx, inPieces("late"), nil) },
		"delete":         func(s *slot) error { return s.Delete(ctx) },
		"erase":          func(s *slot) error { return s.erase(ctx) },
		"set aside":      func(s *slot) error { return s.SetAside(ctx) },
		"count a crash":  func(s *slot) error { return s.SetCrashes(ctx, 2) },
		"load":           func(s *slot) error { _, _, err := s.Load(ctx); return err },
		"a write that was in flight": func(s *slot) error {
			if _, err := a.archive.swap(ctx, s.claim.key, head{}, s.head.revision, roomLife); !isConflict(err) {
				return err
			}
			return transport.ErrClaimed
		},
	} {
		for _, c := range []struct{ oldSaved, newSaved bool }{{true, false}, {false, true}} {
			t.Run(fmt.Sprint(name, c), func(t *testing.T) {
				is, want := is.New(t), inPieces("old")
				old := a.slotOf(t, t.Name())
				if is.Equal(loaded(t, old), nil); c.oldSaved {
					is.NoErr(old.Save(ctx, want, nil))
				}
				_, err := b.store.kv.PutString(ctx, old.claim.key, b.lease.term.Load().id)
				is.NoErr(err)
				owner := b.slotOf(t, t.Name())
				if loaded(t, owner); c.newSaved {
					want = inPieces("new")
					is.NoErr(owner.Save(ctx, want, nil))
				}

				for range 2 { // It learns nothing from the first refusal that would help.
					is.True(errors.Is(change(old), transport.ErrClaimed))
				}
				old.Release()
				h, err := b.archive.head(ctx, owner.claim.key)
				is.NoErr(err)
				is.Equal(h.revision, owner.head.revision)
				is.True(bytes.Equal(loaded(t, owner), want))
				owner.Release()
			})
		}
	}
}

func TestASlotGetsPastLostAnswersAndALostStream(t *testing.T) {
	t.Parallel()
	is, ctx := is.New(t), t.Context()
	a := start(t, Config{NATS: smallNATS(t)})
	s, level := a.slotOf(t, "room"), []byte("a map")
	defer s.Release()
	id := fmt.Sprintf("%x", sha256.Sum256(level))
	save := func(data []byte) {
		is.NoErr(s.Save(ctx, data, map[string][]byte{id: level}))
		is.True(bytes.Equal(loaded(t, s), data))
		got, err := s.LoadMap(ctx, id)
		is.True(err == nil && bytes.Equal(got, level))
	}
	save(inPieces("first"))
	is.NoErr(a.archive.put(ctx, s.claim.key, inPieces("unanswered"), roomLife))
	_, err := a.store.kv.PutString(ctx, s.claim.key, s.claim.term.id)
	is.NoErr(err)
	save([]byte("second"))
	is.Equal(a.subjects(t, "piece.>"), nil)

	before := a.archive.created()
	is.NoErr(a.store.js.DeleteStream(ctx, a.archive.name()))
	nodetest.Until(t, "there is a new stream", func() bool { return a.archive.created().After(before) })
	save([]byte("third"))
}

func TestAMapIsStoredOnceAndAllExpires(t *testing.T) {
	t.Parallel()
	is, ctx := is.New(t), t.Context()
	url := smallNATS(t)
	a, b := start(t, Config{NATS: url}), start(t, Config{NATS: url})
	level := inPieces("walls")
	id := fmt.Sprintf("%x", sha256.Sum256(level))
	var s *slot
	for i, n := range []testNode{a, a, b} {
		s = n.slotOf(t, fmt.Sprint("secret", i))
		defer s.Release()
		is.NoErr(s.Save(ctx, []byte("room"), map[string][]byte{id: level}))
	}
	is.NoErr(s.SetCrashes(ctx, 1))
	_, crashes, _ := s.Load(ctx)
	is.Equal(crashes, 1)
	got, err := s.LoadMap(ctx, id)
	is.True(err == nil && bytes.Equal(got, level))

	subjects, stream := a.subjects(t, ">"), *a.archive.stream.Load()
	is.Equal(len(subjects), 3+1+3) // the rooms, and the map's head and pieces
	for _, subject := range subjects {
		m, err := stream.GetLastMsgForSubject(ctx, subject)
		is.NoErr(err)
		life, err := time.ParseDuration(m.Header.Get(jetstream.MsgTTLHeader))
		is.True(err == nil && life <= mapLife && !strings.Contains(subject, "secret"))
	}

	is.NoErr(a.archive.purge(ctx, "piece.*.1"))
	got, err = s.LoadMap(ctx, id)
	is.True(err == nil && len(got) < len(level))
	s.DiscardMap(ctx, id) // as the hub would, so that the next save writes the map again
	is.NoErr(s.Save(ctx, []byte("room"), map[string][]byte{id: level}))
	got, err = s.LoadMap(ctx, id)
	is.True(err == nil && bytes.Equal(got, level))
}

func TestADamagedRoomIsSetAsideAndStartsAfresh(t *testing.T) {
	t.Parallel()
	is := is.New(t)
	a := start(t, Config{NATS: newNATS(t)})
	for name, h := range map[string]head{"garbled": {data: []byte("garbled")}, "incomplete": {pieces: "gone", count: 2}} {
		_, err := a.archive.swap(t.Context(), roomKey(name), h, 0, roomLife)
		is.NoErr(err)
		nodetest.Play(t, a.url+"/"+name, resumable)
		aside, err := a.archive.head(t.Context(), "aside."+roomKey(name))
		is.True(err == nil && aside.revision != 0 && bytes.Equal(aside.data, h.data))
	}
	is.Equal(strings.Count(a.out.String(), "it is set aside"), 2)
}

func TestAFullStreamLeavesRoomForTheLeases(t *testing.T) {
	t.Parallel()
	is, ctx := is.New(t), t.Context()
	a := start(t, Config{NATS: nodetest.ConfiguredNATS(t, "jetstream {max_file_store: 300KB}").ClientURL()})
	var slots []*slot
	for size := 16 << 10; size > 0; {
		s := a.slotOf(t, fmt.Sprint(len(slots)))
		defer s.Release()
		slots = append(slots, s)
		if err := s.Save(ctx, make([]byte, size), nil); err != nil {
			is.True(isFull(err))
			size /= 4
		}
	}
	p := nodetest.Play(t, a.url, resumable)
	nodetest.Until(t, "a checkpoint has failed", func() bool { return strings.Contains(a.out.String(), "the room keeps running") })
	is.True(p.Seen().Closed == 0 && !a.mover.canMove("default"))
	is.True(!strings.Contains(a.out.String(), "cannot renew"))

	is.Equal(len(loaded(t, slots[0])), 16<<10)
	is.NoErr(slots[0].Delete(ctx))
	is.NoErr(slots[len(slots)-1].Save(ctx, make([]byte, 8<<10), nil))
	is.NoErr(slots[1].erase(ctx))
	is.Equal(loaded(t, slots[1]), nil)
}

func TestARoomThatEndsInAnOutageIsDeletedAfterIt(t *testing.T) {
	f, is := newFleet(t, 1), is.New(t)
	a := f.nodes[0]
	s := a.slotOf(t, "room")
	is.NoErr(s.Save(t.Context(), []byte("room"), nil))
	f.cables[0].pull(t, a)
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	err := s.Delete(ctx)
	is.True(err != nil && !errors.Is(err, transport.ErrClaimed))
	s.Release()
	f.cables[0].Store(f.nats)
	nodetest.Until(t, "the room has been deleted", func() bool {
		h, err := a.archive.head(t.Context(), s.claim.key)
		return err == nil && len(h.data) == 0
	})
}
