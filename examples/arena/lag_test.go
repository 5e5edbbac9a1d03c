package main

import (
	"bytes"
	"flag"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/examples/arena/rules"
	"github.com/tinyfps/tinyfps/interp"
	"github.com/tinyfps/tinyfps/interp/predict"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/match"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

var (
	lagShots = flag.Int("shots", 300, "shots in each run of the lag test")
	lagSeed  = flag.Uint64("seed", 1, "of the lag test's links and runners")
)

// A network is how a link behaves each way: a least delay, log-normal jitter of at
// most 150 ms on top, and perhaps a stall of 150 to 300 ms every 4 to 8 s.
type network struct {
	base, jitter, sigma float64 // the first two in ms
	stalls              bool
}

var (
	farWifi = network{base: 75, jitter: 7, sigma: 1}
	mobile  = network{base: 40, jitter: 24, sigma: 0.7, stalls: true} // as the page's ?net=mobile
)

// A link is one way of a connection. It keeps frames in order.
type link struct {
	network
	clock              *roomtest.Clock
	rng                *rand.Rand
	queue              []packet
	stallFrom, stallTo time.Time
}

func ms(n float64) time.Duration { return time.Duration(n * float64(time.Millisecond)) }

type packet struct {
	room.Frame
	arrival time.Time
}

func (l *link) Send(f room.Frame) {
	leaves := l.clock.Now()
	if !leaves.Before(l.stallTo) {
		l.stallFrom = leaves.Add(ms(4000 + 4000*l.rng.Float64()))
		l.stallTo = l.stallFrom.Add(ms(150 + 150*l.rng.Float64()))
	}
	if l.stalls && leaves.After(l.stallFrom) {
		leaves = l.stallTo
	}
	p := packet{f, leaves.Add(ms(l.base + min(l.jitter*math.Exp(l.sigma*l.rng.NormFloat64()), 150)))}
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

// A deaf client keeps nothing that it is sent.
type deaf struct{}

func (deaf) Send(room.Frame)    {}
func (deaf) Close(proto.Reason) {}

// A strafer runs to and fro, and turns back at random.
type strafer struct {
	rng            *rand.Rand
	left           bool
	offset, turnAt int // in steps
}

func (s *strafer) keys(frame int) proto.Keys {
	if frame >= s.turnAt || s.left && s.offset <= -40 || !s.left && s.offset >= 40 {
		s.left, s.turnAt = !s.left, frame+second/3+s.rng.IntN(second)
	}
	if s.left {
		s.offset--
		return proto.Left
	}
	s.offset++
	return proto.Right
}

// shootUnderLag has Ann fire at the middle of Bob as she draws him, from where she
// draws herself, with the trigger held. Both strafe, 10 m apart, and
// each has a link of their own. A shot that the host ignores is a miss.
func shootUnderLag(t *testing.T, shots int, net network, rewinds bool) (hits int) {
	is := is.New(t)
	g, cfg := newGame(settings{level.Hall(), 0, 1}, 1)
	// In an endless round and with an endless shield, Bob reports each hit and runs on.
	g.match = match.New(match.Config[*fighter]{Shield: 24 * time.Hour, Spawn: g.spawn, Seed: 1})
	cfg.Hooks = room.Compose(g.match.Hooks(), room.Hooks{Event: g.event, Tick: g.tick, Visible: cfg.Hooks.Visible})
	if !rewinds {
		g.history.Limit = -1
	}
	cfg.StockRate = true // as in a room of three or more
	r, err := room.New(cfg)
	is.NoErr(err)
	var clock roomtest.Clock
	r.Start(clock.Every)

	rng := rand.New(rand.NewPCG(*lagSeed, 1))
	newLink := func() *link { return &link{network: net, clock: &clock, rng: rng} }
	annUp, annDown, bobUp := newLink(), newLink(), newLink()
	ann, err := r.Connect(annDown, room.PeerInfo{})
	is.NoErr(err)
	ann.Receive(room.Frame{Data: proto.Join{Version: proto.Version}.Append(nil), Text: true})
	bob, err := r.Connect(deaf{}, room.PeerInfo{})
	is.NoErr(err)
	bob.Receive(room.Frame{Data: proto.Join{}.Append(nil), Text: true})
	is.NoErr(r.Post(func(w *room.World) {
		is.NoErr(w.Teleport(w.Player(0), level.Spawn{X: 8, Z: 13}))
		is.NoErr(w.Teleport(w.Player(1), level.Spawn{X: 8, Z: 3}))
	}))

	var (
		timeline         interp.Timeline
		self             = predict.New(nil)
		snapshot         proto.Snapshot
		annRuns, bobRuns = strafer{rng: rng}, strafer{rng: rng}
	)
	runner, err := rules.Rules.Runner()
	is.NoErr(err)
	self.SetRules(runner)
	const firstShot = 2 * second
	for frame, fired, last := 0, 0, 0; fired < shots || frame < last+second; frame++ {
		for range 3 {
			clock.Advance(proto.TickDuration / 3)
			annUp.deliver(func(p packet) { ann.Receive(p.Frame) })
			bobUp.deliver(func(p packet) { bob.Receive(p.Frame) })
		}
		annDown.deliver(func(p packet) {
			if !p.Text {
				is.NoErr(snapshot.Decode(p.Data))
				timeline.Push(snapshot, p.arrival)
				self.Take(snapshot, 0, nil)
			} else if decodeText(p.Data).Type == "blocked" {
				hits++
			}
		})

		bobUp.Send(room.Frame{Data: proto.Input{Seq: uint16(frame), Keys: bobRuns.keys(frame)}.Append(nil)})
		keys, drawn := annRuns.keys(frame), timeline.At(clock.Now(), nil)
		if me, _ := self.View(); frame >= firstShot && fired < shots {
			self.Turn(math.Atan2(me.X-drawn[1].X, me.Z-drawn[1].Z)-me.Yaw, -0.07-me.Pitch)
			keys |= rules.Fire
		}
		for _, in := range self.Advance(clock.Now(), keys, nil) {
			if in.Aim != nil {
				in.Aim.Seen = []proto.Seen{drawn[1].Seen}
			}
			annUp.Send(room.Frame{Data: in.Append(nil)})
		}
		for range self.Events(nil) {
			fired, last = fired+1, frame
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
	is, shots := is.New(t), *lagShots
	for name, net := range map[string]network{"Wi-Fi": farWifi, "mobile": mobile} {
		hits, without := shootUnderLag(t, shots, net, true), shootUnderLag(t, shots, net, false)
		t.Logf("%s: of %d shots %d hit, and %d without rewinding", name, shots, hits, without)
		is.True(hits >= shots*99/100)
		is.True(without < shots/2) // or the link is too kind to show anything
	}
}
