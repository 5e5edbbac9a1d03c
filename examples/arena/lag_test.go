package main

import (
	"bytes"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/interp"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

// A link is one way of a connection: 75 ms, plus Wi-Fi's jitter, which is
// log-normal with a median of 7 ms and a sigma of 1. It keeps frames in order.
type link struct {
	clock *roomtest.Clock
	rng   *rand.Rand
	queue []packet
}

type packet struct {
	room.Frame
	arrival time.Time
}

func (l *link) Send(f room.Frame) {
	ms := 75 + min(7*math.Exp(l.rng.NormFloat64()), 150)
	p := packet{f, l.clock.Now().Add(time.Duration(ms * float64(time.Millisecond)))}
	if n := len(l.queue); n > 0 && p.arrival.Before(l.queue[n-1].arrival) {
		p.arrival = l.queue[n-1].arrival
	}
	p.Data = bytes.Clone(f.Data)
	l.queue = append(l.queue, p)
}

func (l *link) Close(proto.Reason) {}

func (l *link) deliver(to func(packet)) {
	for ; len(l.queue) > 0 && !l.queue[0].arrival.After(l.clock.Now()); l.queue = l.queue[1:] {
		to(l.queue[0])
	}
}

// shootUnderLag has Ann fire at the middle of Bob as she draws him, while he
// strafes 10 m away and turns back at random. Each has a link of their own.
func shootUnderLag(t *testing.T, shots int, can proto.Features, rewindLimit time.Duration) (hits int) {
	is := is.New(t)
	g := newGame(newRules(level.Hall(), 0, 1), 1)
	g.history.Limit = rewindLimit
	cfg := g.config()
	cfg.StockRate = true // as in a room of three or more
	r, err := room.New(cfg)
	is.NoErr(err)
	var clock roomtest.Clock
	r.Start(clock.Every)

	rng := rand.New(rand.NewPCG(1, 1))
	annUp, annDown, bobUp := &link{clock: &clock, rng: rng}, &link{clock: &clock, rng: rng}, &link{clock: &clock, rng: rng}
	ann, err := r.Connect(annDown, room.PeerInfo{})
	is.NoErr(err)
	ann.Receive(room.Frame{Data: proto.Join{Can: can}.Append(nil), Text: true})
	bob := roomtest.Join(r, "Bob").Peer
	is.NoErr(r.Post(func(w *room.World) {
		is.NoErr(w.Teleport(w.Player(0), level.Spawn{X: 8, Z: 13}))
		is.NoErr(w.Teleport(w.Player(1), level.Spawn{X: 8, Z: 3}))
		// With an endless shield, Bob reports each hit and runs on.
		g.fighters[w.Player(1)].until, g.endsAt = math.MaxUint64, math.MaxUint64
	}))

	var (
		timeline       interp.Timeline
		snapshot       proto.Snapshot
		answered       int
		offset, turnAt int // Bob's, in steps
		keys, way      = proto.Right, 1
		nextShot       = 2 * second
	)
	for frame := 0; answered < shots; frame++ {
		is.True(frame < (shots+10)*2*second) // every shot is answered
		for range 3 {
			clock.Advance(proto.TickDuration / 3)
			annUp.deliver(func(p packet) { ann.Receive(p.Frame) })
			bobUp.deliver(func(p packet) { bob.Receive(p.Frame) })
		}
		annDown.deliver(func(p packet) {
			var shot shotMessage
			if !p.Text {
				is.NoErr(snapshot.Decode(p.Data))
				timeline.Push(snapshot, p.arrival)
			} else if m := decodeText(p.Data); m.Type == "shot" {
				is.NoErr(m.Decode(&shot))
				if answered++; shot.Hit == 1 {
					hits++
				}
			}
		})

		if frame >= turnAt || offset*way >= 40 {
			keys, way, turnAt = keys^(proto.Left|proto.Right), -way, frame+second/3+rng.IntN(second)
		}
		offset += way
		bobUp.Send(room.Frame{Data: proto.Input{Seq: uint16(frame), Keys: keys}.Append(nil)})

		if frame == nextShot {
			nextShot += reloadTime + second/10 + rng.IntN(second/10)
			target := timeline.At(clock.Now(), nil)[1]
			m, err := proto.NewMessage("fire", proto.Aim{Yaw: math.Atan2(8-target.X, 13-target.Z), Pitch: -0.07, Seen: []proto.Seen{target.Seen}})
			is.NoErr(err)
			annUp.Send(room.Frame{Data: m.Append(nil), Text: true})
		}
	}
	return hits
}

func decodeText(frame []byte) proto.Message {
	text, _ := proto.DecodeText(frame)
	m, _ := text.(proto.Message)
	return m
}

func TestShotsHitWhatTheShooterSaw(t *testing.T) {
	const shots = 300
	for name, can := range map[string]proto.Features{"stock": 0, "compact": proto.CanCompact} {
		hits := shootUnderLag(t, shots, can, 0)
		t.Logf("of %d shots, %d hit with rewinding and %s snapshots", shots, hits, name)
		is.New(t).True(hits >= shots*99/100)
	}
	hits := shootUnderLag(t, shots, proto.CanCompact, -1)
	t.Logf("%d hit without rewinding", hits)
	is.New(t).True(hits < shots/2) // or the link is too kind to show anything
}
