package match

import (
	"net/netip"
	"slices"
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

const (
	second   = time.Second
	moment   = 2 * proto.TickDuration
	fullAmmo = 10
	fire     = proto.Button
)

var redAndBlue = []Team{{"Red", "#ff0000"}, {"Blue", "#0000ff"}}

type gear struct {
	Ammo uint8
	Down bool
}

var rules = physics.Rules[gear]{
	Buttons: physics.Buttons{fire: {Name: "Fire", Key: "KeyF"}},
	Step: func(s *physics.Stepper, g *gear, in proto.Input) {
		if in.Held(fire) && g.Ammo > 0 && !g.Down {
			g.Ammo--
			s.Emit("fire")
		}
		s.Move(in)
	},
}

type player struct {
	Member
	*gear
	lives int
}

type game struct {
	*Match[*player]
	starts, shots int
}

// A rig is a room with a match on fake time.
type rig struct {
	*is.I
	game
	config  room.Config
	room    *room.Room
	clock   roomtest.Clock
	present []*roomtest.Conn // those who send inputs
}

func newRig(t *testing.T, cfg Config[*player], more ...room.Hooks) *rig {
	r := &rig{I: is.New(t)}
	cfg.Seed = 1
	cfg.Start = func(*room.World) { r.starts++ }
	cfg.Spawn = func(_ *room.World, p *player) {
		p.gear = room.Gear[gear](p.Player)
		*p.gear = gear{Ammo: fullAmmo}
		p.lives++
	}
	cfg.Die = func(_ *room.World, p *player) { p.Down = true }
	r.Match = New(cfg)
	hooks := room.Hooks{Event: func(*room.World, *room.Player, physics.Event, proto.Aim) { r.shots++ }}
	hooks.Save, hooks.Restore = room.Keep("test", &r.game)
	r.config = room.Config{MaxPlayers: 6, Rules: rules, Hooks: room.Compose(append([]room.Hooks{r.Hooks(), hooks}, more...)...)}
	if len(cfg.Maps) > 0 {
		r.config.Level = cfg.Maps[0].Level
	}
	return r
}

func open(t *testing.T, cfg Config[*player], more ...room.Hooks) *rig {
	r := newRig(t, cfg, more...)
	var err error
	r.room, err = room.New(r.config)
	r.NoErr(err)
	r.room.Start(r.clock.Every)
	return r
}

// enter seats a guest. All are at one address, as a school's are.
func (r *rig) enter(name string) *roomtest.Conn {
	return r.enterAs(room.PeerInfo{Name: name, Addr: netip.MustParseAddr("192.0.2.1")})
}

func (r *rig) enterAs(info room.PeerInfo) *roomtest.Conn {
	c := roomtest.JoinAs(r.room, info)
	r.present = append(r.present, c)
	return c
}

func (r *rig) hush(c *roomtest.Conn) {
	r.present = slices.DeleteFunc(r.present, func(other *roomtest.Conn) bool { return other == c })
}

func (r *rig) exit(c *roomtest.Conn, why proto.Reason) {
	r.hush(c)
	c.Peer.Disconnect(why)
}

func (r *rig) resume(old *roomtest.Conn) *roomtest.Conn {
	c := old.Resume(r.room)
	r.present = append(r.present, c)
	return c
}

// wait lets time pass while those who are present stand still.
func (r *rig) wait(d time.Duration) {
	for ; d > 0; d -= second / 2 {
		for _, c := range r.present {
			c.Input(0, 0, 0)
		}
		r.clock.Advance(min(d, second/2))
	}
}

func (r *rig) do(f func(w *room.World)) { r.NoErr(r.room.Post(f)) }

func (r *rig) of(c *roomtest.Conn) (p *player) {
	r.do(func(w *room.World) { p = r.Of(w.Player(c.Roster().You)) })
	return p
}

func (r *rig) kill(c *roomtest.Conn) {
	p := r.of(c)
	r.do(func(w *room.World) { r.Kill(w, p) })
}

func (r *rig) award(c *roomtest.Conn, points int) {
	p := r.of(c)
	r.do(func(w *room.World) { r.Award(w, p, points) })
	r.wait(moment)
}

func last[T any](c *roomtest.Conn, t string) T {
	all := roomtest.Messages[T](c, t)
	return all[len(all)-1]
}

func stateOf(c *roomtest.Conn) stateMessage { return last[stateMessage](c, "match.state") }

func left(c *roomtest.Conn) int { return last[clockMessage](c, "match.clock").Left }

// yard is a map of one room with some things in it, each of which is JSON.
func yard(t *testing.T, name, things string) Map {
	l, err := level.Parse([]byte(`{"spawns": [[2, 2], [18, 18]], "things": [` + things + `],
		"sectors": [{"pts": [[0, 0], [20, 0], [20, 20], [0, 20]], "floor": 0, "ceil": 9}]}`))
	is.New(t).NoErr(err)
	return Map{name, l}
}
