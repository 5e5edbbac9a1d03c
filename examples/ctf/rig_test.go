package main

import (
	"os"
	"testing"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/examples/ctf/rules"
	"github.com/tinyfps/tinyfps/interp"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

// In ticks.
const (
	second     = proto.TickRate
	deadTime   = 4 * second
	shieldTime = 2 * second
	breakTime  = 8 * second
)

func ticks(d time.Duration) int { return int(d * second / time.Second) }

// A rig is one room of the game, on fake time.
type rig struct {
	*is.I
	*game
	room   *room.Room
	clock  roomtest.Clock
	people []*roomtest.Conn
}

func fieldsOf(t *testing.T, folder string) []*field {
	fields, err := loadFields(os.DirFS(folder))
	is.New(t).NoErr(err)
	return fields
}

func open(t *testing.T, g *game, cfg room.Config) *rig {
	r := &rig{I: is.New(t), game: g}
	var err error
	r.room, err = room.New(cfg)
	r.NoErr(err)
	r.room.Start(r.clock.Every)
	return r
}

// duel has Ann on red and Bob on blue, on the test's yard, with their shields gone.
func duel(t *testing.T) (r *rig, ann, bob *roomtest.Conn) {
	g, cfg := newGame(settings{fields: append(fieldsOf(t, "testdata"), fieldsOf(t, "maps")...), goal: 2}, 1)
	r = open(t, g, cfg)
	ann, bob = r.enter("Ann"), r.enter("Bob")
	r.wait(shieldTime)
	return r, ann, bob
}

func (r *rig) enter(name string) *roomtest.Conn {
	r.people = append(r.people, roomtest.Join(r.room, name))
	return r.people[len(r.people)-1]
}

// wait lets ticks pass while everyone stands still.
func (r *rig) wait(ticks int) {
	for range ticks {
		for _, c := range r.people {
			c.Input(0, 0, 0)
		}
		r.clock.Advance(proto.TickDuration)
	}
}

func (r *rig) of(c *roomtest.Conn) *fighter {
	for f := range r.match.Players() {
		if f.ID() == c.Roster().You {
			return f
		}
	}
	panic("no such fighter")
}

// put stands a player at a place for a moment.
func (r *rig) put(c *roomtest.Conn, at level.Vec) {
	r.NoErr(r.room.Post(func(w *room.World) { r.NoErr(w.Teleport(r.of(c).Player, level.Spawn{X: at.X, Y: at.Y, Z: at.Z})) }))
	r.wait(2)
}

// fire pulls the trigger for a step.
func fire(c *roomtest.Conn, yaw, pitch float64) { c.Input(rules.Fire, yaw, pitch) }

// vitals are the health and the rockets that a client has been told of.
func vitals(c *roomtest.Conn) [2]int {
	g := rules.Rules.Read(c.Gear())
	return [2]int{int(g.Health), int(g.Rockets())}
}

func last[T any](c *roomtest.Conn, t string) T {
	all := roomtest.Messages[T](c, t)
	return all[len(all)-1]
}

func flagsOf(c *roomtest.Conn) [2]string { return last[flagsMessage](c, "flags").Status }

func (r *rig) score() [2]int { return [2]int{r.match.TeamScore(red), r.match.TeamScore(blue)} }

func entitiesOf(c *roomtest.Conn, kind string) (found []interp.Entity) {
	for _, e := range c.Entities() {
		if e.Kind == kind {
			found = append(found, e)
		}
	}
	return found
}
