package main

import (
	"math"
	"slices"
	"time"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/match"
)

// A breed is a kind of monster. Each stalks until its prey is within reach, winds up, strikes and recovers.
type breed struct {
	shape           proto.Shape
	health          float64
	speed, haste    float64 // in m/s, and how much more in each wave
	reach, rush     float64 // metres from which it attacks, and its speed as it strikes
	damage, shove   float64
	times           [dying]time.Duration // of each act; for stalking, the least
	bounty          int
	flies, armoured bool
}

const ms = time.Millisecond

var breeds = map[string]breed{
	// Ghouls swarm and pounce: keep moving, or blow them back.
	"ghoul": {shape: proto.NewShape(0.4, 1.7, 1.48), health: 50, speed: 4.4, haste: 0.11, reach: 3, rush: 10, damage: 10, shove: 4,
		times: [...]time.Duration{0, 400 * ms, 300 * ms, 500 * ms}, bounty: 10},
	// Gazers circle overhead and spit fire at your face, the last time as they die: sidestep, or duck.
	"gazer": {shape: proto.NewShape(0.55, 1.35, 0.95), health: 130, speed: 5, reach: 21, damage: 25, flies: true,
		times: [...]time.Duration{2000 * ms, 800 * ms, 200 * ms, 0}, bounty: 25},
	// Brutes charge: dash aside, and shoot while they are winded. Until then they are armoured all over.
	"brute": {shape: proto.NewShape(0.9, 2.9, 2.5), health: 700, speed: 3.6, reach: 13, rush: 14, damage: 40, shove: 22, armoured: true,
		times: [...]time.Duration{1500 * ms, 1000 * ms, 1100 * ms, 1800 * ms}, bounty: 150},
}

const (
	corpseTime = 3 * time.Second
	// A monster that has seen nobody for strayTime may be stuck, and is fetched back to a lair.
	strayTime = 30 * time.Second
)

func (m *monster) breed() breed { return breeds[m.Kind()] }

func isCorpse(a *room.Actor) bool { return act(a.Look()) == dying }

// pickLair picks where monsters come from next: at random, but not under the players' noses.
func (g *game) pickLair(w *room.World) {
	best := 0.0
	for _, at := range w.Places("lair") {
		berth := 14.0
		for s := range g.match.Players() {
			berth = min(berth, at.Distance(physics.Feet(s.Body())))
		}
		if merit := berth + g.match.Rand().Float64(); merit > best {
			g.lair, best = at, merit
		}
	}
}

func (g *game) spawn(w *room.World, kind string) {
	b, motion := breeds[kind], w.Level().Motion()
	motion.Run, motion.Sprint = b.speed+b.haste*float64(min(g.wave, 17)-1), b.rush
	a, err := w.Spawn(room.ActorConfig{Kind: kind, At: g.lair, Shape: b.shape, Motion: motion, Flies: b.flies, Solid: true})
	if err == nil { // A lair that is too low for a breed lets none out.
		g.monsters = append(g.monsters, &monster{Actor: a, health: b.health, lost: match.After(w, strayTime)})
	}
}

func (m *monster) begin(w *room.World, next act) {
	m.act = next
	m.SetLook(uint16(next))
	if next == dying {
		m.until = match.After(w, corpseTime)
		m.SetSolid(false)
		m.move(level.Vec{Y: -6}) // A flier falls.
	} else {
		m.until = match.After(w, m.breed().times[next])
	}
}

func (m *monster) move(velocity level.Vec) {
	_ = m.SetIntent(room.Intent{Velocity: velocity, Facing: m.heading}) // Both are finite.
}

func (g *game) runMonsters(w *room.World) {
	for _, m := range g.monsters {
		switch prey := g.nearestStanding(m.Body()); {
		case m.act == dying:
			if m.until.Done(w) {
				m.Remove()
			}
		case prey == nil:
			m.begin(w, stalking)
			g.crowd.Wander(w, m.Actor)
		case m.act == stalking:
			g.stalk(w, m, prey)
		default:
			g.attack(w, m, prey)
		}
	}
	g.monsters = slices.DeleteFunc(g.monsters, (*monster).Removed)
}

func (g *game) stalk(w *room.World, m *monster, prey *survivor) {
	b, from, to := m.breed(), physics.Middle(m.Body()), physics.Middle(prey.Body())
	sees := !w.Level().Blocked(physics.Eye(m.Body()), physics.Eye(prey.Body()))
	if !sees && m.lost.Done(w) {
		g.strays++
		_ = m.Place(g.lair) // If it does not fit there, it is tried again later.
	}
	if sees || m.lost.Done(w) {
		m.lost = match.After(w, strayTime)
	}
	m.heading = from.Toward(to)
	switch inReach := sees && from.Distance(to) < b.reach; {
	case inReach && m.until.Done(w) && (b.flies || math.Abs(to.Y-from.Y) < 1.5):
		m.begin(w, windingUp)
		m.mark = prey.Body().Shape.Eye()
	case inReach && b.flies: // It circles one way or the other, about 10 m off and 4 m up.
		round := level.Vec{X: m.heading.Z, Z: -m.heading.X}.Scale(float64(m.ID()%2*6 - 3))
		velocity := round.Add(m.heading.Scale((from.Distance(to) - 10) / 2))
		velocity.Y = to.Y + 4 - from.Y
		m.move(velocity)
	default:
		g.crowd.Chase(w, m.Actor, prey.Player)
	}
}

func (g *game) attack(w *room.World, m *monster, prey *survivor) {
	b, from, to := m.breed(), physics.Middle(m.Body()), physics.Middle(prey.Body())
	switch m.act {
	case windingUp:
		m.heading = from.Toward(to)
		m.move(m.heading.Scale(m.Motion().Run / 2))
		if b.flies && m.until.Done(w) {
			g.spit(w, m, prey)
		}
	case striking: // It swerves enough to catch one who only walks aside.
		m.heading = level.Vec{}.Toward(m.heading.Add(from.Toward(to).Scale(0.05)))
		m.move(m.heading.Scale(b.rush))
		if !b.flies && from.Distance(to) < b.shape.Radius()+1 {
			g.harm(w, prey, b.damage, "a "+m.Kind(), from)
			_ = w.Push(prey.Player, level.Vec{X: m.heading.X, Y: 0.15, Z: m.heading.Z}.Scale(b.shove/2))
			m.until = 0
		}
	default:
		m.move(level.Vec{})
	}
	if m.until.Done(w) {
		m.begin(w, (m.act+1)%dying)
	}
}

// spit aims where the prey's eyes were, so it misses one who ducks in time, but not one who stays low.
func (g *game) spit(w *room.World, m *monster, prey *survivor) {
	from, to := physics.Eye(m.Body()), physics.Feet(prey.Body()).Add(level.Vec{Y: m.mark})
	g.things.Add(w, "fireball", from).Fly(from, from.Toward(to).Scale(14), 0)
}
