package room_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/interp"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

func inRoom(t testing.TB, r *room.Room, f func(*room.World)) { is.New(t).NoErr(r.Post(f)) }

// spawnActor adds an imp, unless the config names another kind.
func spawnActor(t testing.TB, r *room.Room, cfg room.ActorConfig, in room.Intent) (a *room.Actor) {
	if cfg.Kind == "" {
		cfg.Kind = "imp"
	}
	var err error
	inRoom(t, r, func(w *room.World) {
		if a, err = w.Spawn(cfg); err == nil {
			err = a.SetIntent(in)
		}
	})
	is.New(t).NoErr(err)
	return a
}

func plain(t testing.TB) *level.Level {
	l, err := level.Compile(level.Map{
		Sectors: []level.Sector{{Pts: [][2]float64{{-64, -64}, {64, -64}, {64, 64}, {-64, 64}}, Ceil: 20}},
		Spawns:  []level.Spawn{{X: -20}, {X: 20}, {Z: -20}, {Z: 20}},
	})
	is.New(t).NoErr(err)
	return l
}

func actorIDs(actors []interp.Actor) (ids []int) {
	for _, a := range actors {
		ids = append(ids, a.ID)
	}
	return ids
}

func TestActorsUseWhatAMapHas(t *testing.T) {
	is, r := is.New(t), newRoom(t, room.Config{Level: works(t)})
	roomtest.Join(r, "Ann")
	east := room.Intent{Velocity: level.Vec{X: 6}}
	throughDoor := spawnActor(t, r, room.ActorConfig{At: level.Vec{X: 9, Z: 5}}, east)
	onLift := spawnActor(t, r, room.ActorConfig{At: level.Vec{X: 26, Z: 5}}, room.Intent{})
	onPad := spawnActor(t, r, room.ActorConfig{At: level.Vec{X: 3, Z: 11}}, room.Intent{})
	teleported := spawnActor(t, r, room.ActorConfig{At: level.Vec{X: 17, Z: 1}}, room.Intent{Velocity: level.Vec{Z: -1}})
	falls := spawnActor(t, r, room.ActorConfig{At: level.Vec{X: 8, Y: 5, Z: 1}}, room.Intent{})
	flies := spawnActor(t, r, room.ActorConfig{At: level.Vec{X: 6, Z: 1}, Flies: true}, room.Intent{Velocity: level.Vec{Y: 1}})
	tall := spawnActor(t, r, room.ActorConfig{At: level.Vec{X: 9, Z: 4}, Shape: proto.NewShape(1, 4, 3)}, east)
	var lifted, thrown float64
	for range 2 * proto.TickRate {
		r.Tick()
		lifted, thrown = max(lifted, onLift.Body().Y), max(thrown, onPad.Body().Y)
	}
	is.True(throughDoor.Body().X > 15 && math.Abs(throughDoor.Body().Yaw-1.5*math.Pi) < 1e-9)
	is.True(lifted > 2 && onLift.Body().Ground)
	is.True(thrown > 4)
	is.True(teleported.Respawns() == 1 && teleported.Body().X > 40)
	is.True(falls.Body().Y == 0 && math.Abs(flies.Body().Y-2) < 0.01)
	is.True(math.Abs(tall.Body().X-11) < 0.01) // The door is too low for it.
}

func TestARestingActorWakes(t *testing.T) {
	is, r := is.New(t), newRoom(t, room.Config{Level: works(t)})
	roomtest.Join(r, "Ann")
	walker := spawnActor(t, r, room.ActorConfig{At: level.Vec{X: 18, Z: 12}}, room.Intent{})
	flier := spawnActor(t, r, room.ActorConfig{At: level.Vec{X: 6, Y: 2, Z: 1}, Flies: true}, room.Intent{})
	tick(r, 30)
	inRoom(t, r, func(w *room.World) { is.NoErr(errors.Join(w.MoveSector("cage", 1, 4, 2), flier.Push(level.Vec{X: 8}))) })
	tick(r, 90)
	is.Equal(walker.Body().Y, 1.0)
	is.True(math.Abs(flier.Body().X-7) < 0.05 && flier.Body().Y == 2)
}

func TestSolidActorsStopEachOtherAndPlayers(t *testing.T) {
	is := is.New(t)
	r, clock := startRoom(t, room.Config{Level: plain(t)})
	ann := roomtest.Join(r, "Ann")
	giant := spawnActor(t, r, room.ActorConfig{At: level.Vec{X: -20, Z: -5}, Shape: proto.NewShape(3, 6, 5), Solid: true}, room.Intent{})
	south := room.Intent{Velocity: level.Vec{Z: 6}}
	solid := spawnActor(t, r, room.ActorConfig{At: level.Vec{X: -20, Z: -12}, Solid: true}, south)
	ghost := spawnActor(t, r, room.ActorConfig{At: level.Vec{X: -20, Z: -12}}, south)
	ann.Hold(clock, proto.Forward, 0, 2*time.Second)
	is.True(math.Abs(ann.Self().Z+1.6) < 0.01 && math.Abs(solid.Body().Z+8.4) < 0.01)
	is.True(giant.Body().Z == -5 && ghost.Body().Z > -1)
	inRoom(t, r, func(w *room.World) {
		near := w.AppendActorsNear(nil, level.Vec{X: -20, Z: -9}, 1.1)
		is.True(len(near) == 2 && slices.Contains(near, giant) && slices.Contains(near, solid))
		is.Equal(len(w.AppendActorsNear(nil, level.Vec{X: 44, Z: -9}, 1.1)), 0)
		is.Equal(len(w.AppendActorsNear(nil, level.Vec{}, math.Inf(1))), 3)
		w.SetSolid(w.Player(0), false)
	})
	ann.Hold(clock, proto.Forward, 0, time.Second)
	is.True(ann.Self().Z < -7)
}

func TestSpawningIsRefusedClearly(t *testing.T) {
	is, r := is.New(t), newRoom(t, room.Config{Level: plain(t)})
	inRoom(t, r, func(w *room.World) {
		for want, cfg := range map[string]room.ActorConfig{
			"Kind":     {},
			"outside":  {Kind: "imp", At: level.Vec{X: 99}},
			"NaN":      {Kind: "imp", At: level.Vec{Y: math.NaN()}},
			"yaw":      {Kind: "imp", Yaw: math.Inf(1)},
			"headroom": {Kind: "imp", Shape: proto.NewShape(1, 21, 1)},
			"run":      {Kind: "imp", Motion: level.Motion{Run: -1}},
			"Gravity":  {Kind: "imp", Motion: level.Motion{Run: 4}},
		} {
			_, err := w.Spawn(cfg)
			is.True(err != nil && strings.Contains(err.Error(), want))
		}
		var err error
		for err == nil {
			_, err = w.Spawn(room.ActorConfig{Kind: "imp"})
		}
		is.True(errors.Is(err, room.ErrTooManyActors) && w.ActorCount() == 1024)
	})
}

func TestActorsTakeNoSeatAndEndWithTheirLevel(t *testing.T) {
	is, r := is.New(t), newRoom(t, room.Config{MaxPlayers: 2})
	ann := roomtest.Join(r, "Ann")
	big := proto.NewShape(0.6, 2.2, 2)
	first := spawnActor(t, r, room.ActorConfig{At: level.Vec{X: 6, Z: 6}, Look: 700}, room.Intent{})
	spawnActor(t, r, room.ActorConfig{At: level.Vec{X: 7, Z: 6}, Shape: big}, room.Intent{})
	tick(r, 100)
	stock, late := joinStock(r, "Bob"), watch(r)
	tick(r, 2)
	is.Equal(len(ann.Roster().Players), 2)
	is.True(len(stock.Actors()) == 0 && len(roomtest.Texts[proto.Kinds](stock)) == 0)
	got := ann.Actors()
	is.True(got[0].Kind == "imp" && got[0].Look == 700 && got[0].X == 6 && got[1].Shape == big)
	is.Equal(actorIDs(late.Actors()), actorIDs(got))

	inRoom(t, r, func(w *room.World) { w.SetLevel(nil) })
	tick(r, 2)
	is.True(first.Removed() && len(ann.Actors()) == 0)
}

func TestAClientTellsWaitingFromHiddenAndRemoved(t *testing.T) {
	is, hidden := is.New(t), 0
	r := newRoom(t, room.Config{Level: plain(t), SpectatorDelay: time.Second, Hooks: room.Hooks{
		Sees: func(_ *room.World, viewer *room.Player, t *room.Thing) bool { return viewer == nil || t.ID != hidden },
	}})
	ann, spectator := roomtest.Join(r, "Ann"), watch(r)
	far := spawnActor(t, r, room.ActorConfig{At: level.Vec{X: 50}}, room.Intent{})
	beside := spawnActor(t, r, room.ActorConfig{At: level.Vec{X: -21}, Solid: true}, room.Intent{})
	both := []int{far.ID(), beside.ID()}
	for range 100 {
		r.Tick()
		is.Equal(actorIDs(ann.Actors()), both)
	}
	hidden = beside.ID()
	r.Tick()
	is.Equal(actorIDs(ann.Actors()), both) // Ann could touch it.
	hidden = far.ID()
	r.Tick()
	is.Equal(actorIDs(ann.Actors()), both[1:])
	hidden = 0
	r.Tick()
	is.Equal(actorIDs(ann.Actors()), both)
	inRoom(t, r, func(*room.World) { far.Remove() })
	r.Tick()
	is.Equal(actorIDs(ann.Actors()), both[1:])
	is.Equal(actorIDs(spectator.Actors()), both)
	is.Equal(spectator.Actors()[0].Kind, "imp")
}

// However many snapshots are lost, what is drawn under an id is that actor, and it exists.
func TestNoLossMakesOneActorAnother(t *testing.T) {
	is, r := is.New(t), newRoom(t, room.Config{Level: plain(t)})
	ann := roomtest.Join(r, "Ann")
	var living []*room.Actor
	var existing [][]int // at each tick
	looks := map[int]uint16{}
	for n := range 400 {
		a := spawnActor(t, r, room.ActorConfig{At: level.Vec{X: 50}, Look: uint16(n)}, room.Intent{})
		_, reused := looks[a.ID()]
		is.True(!reused)
		if looks[a.ID()], living = uint16(n), append(living, a); len(living) > 30 {
			inRoom(t, r, func(*room.World) { living[0].Remove() })
			living = living[1:]
		}
		r.Tick()
		existing = append(existing, nil)
		for _, a := range living {
			existing[n] = append(existing[n], a.ID())
		}
	}
	is.True(living[0].ID() > proto.ActorSlots) // Slots were used again.
	drawn := 0
	for _, every := range []int{1, 7, 59, 60, 61, 92, 184} {
		actors := interp.Actors{Kinds: roomtest.Texts[proto.Kinds](ann)[0]}
		for _, f := range ann.Frames() {
			if s := new(proto.Snapshot); f.Kind == room.Snapshot && s.Decode(f.Data) == nil && int(s.Tick)%every == 0 {
				actors.Push(s)
				for _, a := range actors.At(float64(s.Tick), nil) {
					is.True(slices.Contains(existing[s.Tick-1], a.ID) && a.Look == looks[a.ID])
					drawn++
				}
			}
		}
	}
	is.True(drawn > 10000)
}

// A horde is four players and solid monsters that make straight for them. The players run in circles,
// or gather in the middle and stand there.
type horde struct {
	room   *room.Room
	peers  []*room.Peer
	gather bool
	ticks  uint16
	frame  []byte
}

func newHorde(t testing.TB, monsters int, chase bool, conn func(*room.Room) *room.Peer) *horde {
	var players []proto.Body
	steer := func(w *room.World) {
		players = players[:0]
		for p := range w.Players() {
			players = append(players, p.Body())
		}
		for a := range w.Actors() {
			from, to := a.Body(), &players[a.ID()%len(players)]
			_ = a.SetIntent(room.Intent{Velocity: level.Vec{X: to.X - from.X, Z: to.Z - from.Z}.Scale(9)})
		}
	}
	if !chase {
		steer = nil
	}
	h := &horde{room: newRoom(t, room.Config{Level: plain(t), Hooks: room.Hooks{Tick: steer}})}
	for range 4 {
		h.peers = append(h.peers, conn(h.room))
	}
	motion := level.Hall().Motion()
	motion.Run = 4
	for i := range monsters {
		sin, cos := math.Sincos(2.4 * float64(i))
		out := 60 * math.Sqrt(float64(i)/float64(monsters))
		spawnActor(t, h.room, room.ActorConfig{At: level.Vec{X: out * sin, Z: out * cos}, Solid: true, Motion: motion}, room.Intent{})
	}
	return h
}

// tick has each player take a step, as over a link with 100 ms of round trip.
func (h *horde) tick() {
	for i, p := range h.peers {
		in := proto.Input{Seq: h.ticks, Keys: proto.Forward, Yaw: float64(h.ticks) / 100, Among: h.ticks - 8, HasAmong: true}
		if h.gather {
			if in.Yaw = [...]float64{1.5, 0.5, 1, 0}[i] * math.Pi; h.ticks > 180 {
				in.Keys = 0
			}
		}
		h.frame = in.Append(h.frame[:0])
		p.Receive(room.Frame{Data: h.frame})
	}
	h.room.Tick()
	h.ticks++
}

func TestAHordeFitsItsBudget(t *testing.T) {
	for _, c := range []struct{ monsters, seconds, mostBytes int }{{100, 18, 12000}, {1000, 4, 25000}} {
		is := is.New(t)
		var ann *roomtest.Conn
		h := newHorde(t, c.monsters, true, func(r *room.Room) *room.Peer {
			ann = roomtest.Join(r, "")
			return ann.Peer
		})
		h.gather = true
		for range c.seconds * proto.TickRate {
			h.tick()
		}

		const framing = 4 // of a WebSocket
		bytes, largest := make([]int, c.seconds), 0
		waits := map[bool][]int{} // between updates, by whether the actor is near
		last, kinds := map[int]uint16{}, roomtest.Texts[proto.Kinds](ann)[0]
		var s proto.Snapshot
		var list proto.ActorList
		for _, f := range ann.Frames() {
			if f.Kind != room.Snapshot {
				continue
			}
			is.NoErr(errors.Join(s.Decode(f.Data), list.Decode(s.Extras.Actors, kinds)))
			bytes[(s.Tick-1)/proto.TickRate] += len(f.Data) + framing
			largest = max(largest, len(f.Data))
			for _, u := range list.Updates {
				away := math.Hypot(u.X-s.Players[0].X, u.Z-s.Players[0].Z)
				if last[u.ID] > 0 && (away < 2 || away > 40) {
					waits[away < 2] = append(waits[away < 2], int(s.Tick-last[u.ID]))
				}
				last[u.ID] = s.Tick
			}
		}
		rate := func(waits []int) float64 {
			slices.Sort(waits)
			return proto.TickRate / float64(waits[len(waits)/2])
		}
		near, far := rate(waits[true]), rate(waits[false])
		t.Logf("%d monsters: %d to %d bytes a second, at most %d a snapshot; %.1f updates a second within 2 m, and %.1f past 40 m",
			c.monsters, slices.Min(bytes), slices.Max(bytes), largest, near, far)
		is.True(slices.Max(bytes) <= c.mostBytes && largest <= 1100)
		is.True(len(last) == c.monsters && near == 30 && far >= 1)
	}
}

type deafConn struct{}

func (deafConn) Send(room.Frame)    {}
func (deafConn) Close(proto.Reason) {}

// BenchmarkHorde is one tick of a room, with its steering and its snapshots.
func BenchmarkHorde(b *testing.B) {
	for _, chase := range []bool{true, false} {
		for _, monsters := range []int{100, 1000} {
			b.Run(fmt.Sprintf("chase=%v/%d", chase, monsters), func(b *testing.B) {
				h := newHorde(b, monsters, chase, func(r *room.Room) *room.Peer {
					peer, err := r.Connect(deafConn{}, room.PeerInfo{})
					is.New(b).NoErr(err)
					peer.Receive(room.Frame{Data: proto.Join{Version: proto.Version}.Append(nil), Text: true})
					return peer
				})
				for range 20 * proto.TickRate { // until they have closed in
					h.tick()
				}
				b.ReportAllocs()
				for b.Loop() {
					h.tick()
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*monsters), "ns/actor")
			})
		}
	}
}
