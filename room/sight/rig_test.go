package sight_test

import (
	"flag"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

var longer = flag.Int("longer", 1, "how many times longer to play than the suite does")

var (
	thingCount = flag.Int("things", 1000, "how many things BenchmarkThings has")
)

const arenaFile = "../../examples/arena/arena.json"

func load(t testing.TB, path string) *level.Level {
	l, err := level.Load(path)
	is.New(t).NoErr(err)
	return l
}

// eachMap runs a test on made maps and on generated ones.
func eachMap(t *testing.T, test func(*testing.T, *level.Level)) {
	for name, l := range map[string]*level.Level{
		"hall":   level.Hall(),
		"quarry": load(t, "../../level/testdata/quarry.json"),
		"arena":  load(t, arenaFile),
		"warren": warren(t, 1, 2.5, 0.3),
		"ruins":  warren(t, 2, 1.6, 0.08),
		"comb":   comb(t),
	} {
		t.Run(name, func(t *testing.T) { test(t, l) })
	}
}

// warren is a crooked grid of cells of a size, with a share left solid. The rest
// are floors, stairs, ledges, pits, windows and low lintels at random.
func warren(t testing.TB, seed uint64, size, solid float64) *level.Level {
	const cells = 16
	rng := rand.New(rand.NewPCG(seed, 0))
	var corners [cells + 1][cells + 1][2]float64
	for i := range corners {
		for j := range corners[i] {
			corners[i][j] = [2]float64{size * (float64(i) + 0.3*rng.Float64()), size * (float64(j) + 0.3*rng.Float64())}
		}
	}
	kinds := [][2]float64{{0, 6}, {0, 6}, {0, 6}, {0, 2}, {0.4, 6}, {0.8, 3}, {1.5, 6}, {2.9, 6}, {4.2, 6}, {-1.5, 0.5}, {-1.5, 6}, {1.2, 1.9}}
	var m level.Map
	for i := range cells {
		for j := range cells {
			if rng.Float64() < solid {
				continue
			}
			kind := kinds[rng.IntN(len(kinds))]
			pts := [][2]float64{corners[i][j], corners[i+1][j], corners[i+1][j+1], corners[i][j+1]}
			m.Sectors = append(m.Sectors, level.Sector{Pts: pts, Floor: kind[0], Ceil: kind[1]})
			if kind[1]-kind[0] >= physics.Height {
				m.Spawns = append(m.Spawns, level.Spawn{X: (pts[0][0] + pts[2][0]) / 2, Z: (pts[0][1] + pts[2][1]) / 2})
			}
		}
	}
	return compile(t, m)
}

// comb is one sector with deep teeth and pillars, so that its own walls hide much of it.
func comb(t *testing.T) *level.Level {
	s := level.Sector{Pts: [][2]float64{{48, 0}, {48, -8}, {0, -8}}, Ceil: 4}
	for x := 0.0; x < 48; x += 8 {
		s.Pts = append(s.Pts, [2]float64{x, 20}, [2]float64{x + 5, 20}, [2]float64{x + 5, 0})
		if x < 40 {
			s.Pts = append(s.Pts, [2]float64{x + 8, 0})
		}
		s.Holes = append(s.Holes, [][2]float64{{x + 2, -6}, {x + 4, -6}, {x + 4, -3}, {x + 2, -3}})
	}
	l, err := level.Compile(level.Map{Sectors: []level.Sector{s}, Spawns: []level.Spawn{{X: 1, Z: -1}}})
	is.New(t).NoErr(err)
	return l
}

// furnished is a warren with doors, lifts, pads, teleporters and sectors tagged "moved".
func furnished(t *testing.T, seed uint64) *level.Level {
	m, rng := warren(t, seed, 3, 0.35).Map(), rand.New(rand.NewPCG(seed, 1))
	for i := range m.Sectors {
		s := &m.Sectors[i]
		if s.Pts[0][0] < 4 { // plain ground, to arrive on
			continue
		}
		switch rng.IntN(24) {
		case 0, 1, 2, 3:
			s.Door = &level.Door{Speed: 4 + 16*rng.Float64(), Wait: 0.5}
		case 4, 5:
			s.Lift = &level.Lift{To: s.Ceil - 2 - 3*rng.Float64(), Speed: 8}
		case 6:
			s.Pad = &level.Vec{X: 8 * rng.NormFloat64(), Y: 14 * rng.Float64(), Z: 8 * rng.NormFloat64()}
		case 7:
			s.Teleport = &m.Spawns[0]
		case 8, 9:
			s.Tag = "moved"
		}
	}
	m.Spawns = m.Spawns[:1]
	return compile(t, m)
}

// tower is a warren of two storeys. The deck between them has holes, gratings, water and lifts, and
// here and there a floor or a slab slopes, a rail stands or gravity differs.
func tower(t testing.TB, seed uint64) *level.Level {
	m, rng := warren(t, seed, 3, 0.3).Map(), rand.New(rand.NewPCG(seed, 2))
	tilt := func(s *level.Sector, most float64) level.Slope {
		return level.Slope{X: s.Pts[0][0], Z: s.Pts[0][1], DX: most * rng.NormFloat64(), DZ: most * rng.NormFloat64()}
	}
	for i := range m.Sectors {
		s, deck := &m.Sectors[i], level.Slab{Top: 3, Bottom: 2.7}
		s.Floor, s.Ceil = min(s.Floor/4, 0.5), 6+float64(rng.IntN(3))
		if i == 0 {
			continue
		}
		switch rng.IntN(48) {
		case 0:
			continue
		case 1:
			deck.Kind = level.Grating
		case 2:
			deck.Kind = level.Water
		case 3:
			deck.Lift = &level.Lift{To: 0.6, Speed: 8}
		case 4:
			deck.Tag = "moved"
		case 5, 6:
			deck.TopSlope = tilt(s, 0.5)
			deck.BottomSlope = deck.TopSlope
		case 7, 8, 9, 10:
			s.FloorSlope = tilt(s, 1)
		case 11, 12:
			s.CeilSlope = tilt(s, 1)
		case 13, 14:
			s.Gravity = 0.2 + 2*rng.Float64()
		case 15, 16:
			s.Marks = []level.Mark{{From: s.Pts[0], To: s.Pts[1], Rail: &[2]float64{3, 4}}}
		case 17, 18, 19, 20:
			s.Floor = 3 + 2*rng.Float64()
		case 21, 22, 23:
			deck.Pad = &level.Vec{X: 14, Y: 9}
		}
		s.Slabs = []level.Slab{deck}
	}
	first := m.Sectors[0].Pts
	m.Spawns = []level.Spawn{{X: (first[0][0] + first[2][0]) / 2, Z: (first[0][1] + first[2][1]) / 2}}
	return compile(t, m)
}

// hills is a warren whose floors all slope, many too steeply to stand on, under a high ceiling.
func hills(t testing.TB, seed uint64) *level.Level {
	m, rng := warren(t, seed, 3, 0.15).Map(), rand.New(rand.NewPCG(seed, 3))
	for i := 1; i < len(m.Sectors); i++ {
		s, steepness := &m.Sectors[i], 1.5*rng.Float64()
		s.FloorSlope = level.Slope{X: s.Pts[0][0], Z: s.Pts[0][1], DX: steepness * rng.NormFloat64(), DZ: steepness * rng.NormFloat64()}
		if s.Ceil = 16; rng.IntN(8) == 0 {
			s.Gravity = 0.2 + 2*rng.Float64()
		}
	}
	first := m.Sectors[0].Pts
	m.Sectors[0].Floor, m.Sectors[0].Ceil = 0, 16
	m.Spawns = []level.Spawn{{X: (first[0][0] + first[2][0]) / 2, Z: (first[0][1] + first[2][1]) / 2}}
	return compile(t, m)
}

func compile(t testing.TB, m level.Map) *level.Level {
	l, err := level.Compile(m)
	is.New(t).NoErr(err)
	return l
}

// meddle is a game that now and then pushes a player, changes its motion or moves sectors.
func meddle(w *room.World, rng *rand.Rand) {
	if rng.IntN(100) == 0 {
		floor := 3 * rng.Float64()
		_ = w.MoveSector("moved", floor, floor+float64(rng.IntN(3))*2, 10)
	}
	switch p := w.Player(rng.IntN(200)); {
	case p == nil:
	case rng.IntN(2) == 0:
		_ = w.Push(p, level.Vec{X: 10 * rng.NormFloat64(), Y: 10 * rng.Float64(), Z: 10 * rng.NormFloat64()})
	default:
		m := p.Motion()
		m.Run, m.Jump, m.Gravity, m.Step = 18*rng.Float64(), 12*rng.Float64(), 5+20*rng.Float64(), 1.5*rng.Float64()
		_ = w.SetMotion(p, m)
	}
}

// scatter moves a player, unless it is nil, to a random place with room to stand.
func scatter(w *room.World, p *room.Player, rng *rand.Rand) {
	l := w.Level()
	for p != nil {
		edges := l.Edges()
		e := edges[rng.IntN(len(edges))]
		at := level.Spawn{X: e.AX + 3*rng.NormFloat64(), Z: e.AZ + 3*rng.NormFloat64()}
		if l.HasShapes() {
			if at.Y = 6 * rng.Float64(); standsFree(l, at) && w.Teleport(p, at) == nil {
				return
			}
		} else if sector := l.SectorAt(at.X, at.Z); sector >= 0 {
			body := physics.Spawn(l, at)
			if floor, ceil := l.Heights(sector); ceil-floor >= physics.Height && physics.Step(l, body, proto.Input{}).X == body.X && w.Teleport(p, at) == nil {
				return
			}
		}
	}
}

// standsFree reports whether a player who is put somewhere has room, and stays there.
func standsFree(l *level.Level, at level.Spawn) bool {
	space := l.Stand(at)
	from := physics.State{Body: proto.Body{X: at.X, Y: space.Floor, Z: at.Z, Ground: true}, Motion: l.Motion()}
	to, _ := physics.Move(l, from, proto.Input{}, nil)
	return space.Sector >= 0 && space.Ceil-space.Floor >= physics.Height && physics.Feet(to.Body).Distance(physics.Feet(from.Body)) < 0.01
}

// A hand runs, strafes, jumps and turns at random, and presses any buttons that it has.
type hand struct {
	rng     *rand.Rand
	keys    proto.Keys
	spin    float64
	buttons proto.Keys
}

func (h *hand) next() (keys proto.Keys, turn float64) {
	if h.rng.IntN(25) == 0 {
		h.keys, h.spin, turn = proto.Keys(h.rng.IntN(32)), h.rng.NormFloat64()/30, h.rng.NormFloat64()
	}
	if h.buttons != 0 && h.rng.IntN(8) == 0 {
		h.keys = h.keys&^h.buttons ^ proto.Keys(h.rng.Uint32()&h.rng.Uint32())&(h.buttons|proto.Jump)
	}
	return h.keys, turn + h.spin
}

// sees tries lines from one body's eye to the outline of another.
func sees(l *level.Level, viewer, target proto.Body) bool {
	dx, dz := target.X-viewer.X, target.Z-viewer.Z
	k := (target.Shape.Radius() - 0.001) / max(math.Hypot(dx, dz), 0.001)
	for _, to := range [][2]float64{{-dz, dx}, {dz, -dx}, {-dx, -dz}, {dx, dz}} {
		for _, up := range []float64{0.001, target.Shape.Height() / 2, target.Shape.Height() - 0.001} {
			at := level.Vec{X: target.X + k*to[0], Y: target.Y + up, Z: target.Z + k*to[1]}
			if isClear(l, physics.Eye(viewer), at) {
				return true
			}
		}
	}
	return false
}

// isClear reports whether a line joins two points that are in the open. A body that is drawn a
// little into the ground is not seen there.
func isClear(l *level.Level, eye, at level.Vec) bool {
	return !l.Blocked(eye, at) && l.Cast(at, level.Vec{Y: 1}, 1) > 0 && l.Cast(eye, level.Vec{Y: -1}, 1) > 0
}

// deaf is a connection that keeps nothing.
type deaf struct{}

func (deaf) Send(room.Frame)    {}
func (deaf) Close(proto.Reason) {}

func join(t testing.TB, r *room.Room, conn room.Conn, j proto.Join) *room.Peer {
	peer, err := r.Connect(conn, room.PeerInfo{})
	is.New(t).NoErr(err)
	peer.Receive(room.Frame{Data: j.Append(nil), Text: true})
	return peer
}

// A crowd is players whose inputs reach their room at once.
type crowd struct {
	room  *room.Room
	peers []*room.Peer
	hands []hand
	yaws  []float64
	pitch float64
	seq   uint16
	frame []byte
}

func newCrowd(t testing.TB, players int, cfg room.Config, version int) *crowd {
	r, err := room.New(cfg)
	is.New(t).NoErr(err)
	c := &crowd{room: r, yaws: make([]float64, players)}
	for i := range players {
		c.peers = append(c.peers, join(t, r, deaf{}, proto.Join{Version: version}))
		c.hands = append(c.hands, hand{rng: rand.New(rand.NewPCG(1, uint64(i)))})
	}
	return c
}

func (c *crowd) play(ticks int) {
	for range ticks {
		for i, p := range c.peers {
			keys, turn := c.hands[i].next()
			c.yaws[i] += turn
			c.frame = proto.Input{Seq: c.seq, Keys: keys, Yaw: c.yaws[i], Pitch: c.pitch}.Append(c.frame[:0])
			p.Receive(room.Frame{Data: c.frame})
		}
		c.seq++
		c.room.Tick()
	}
}
