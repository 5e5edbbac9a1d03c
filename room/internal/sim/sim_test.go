package sim

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// playTick does to a simulation, for one tick, all that players and a game can. What it
// does depends on the seed and the state alone.
func playTick(s *Sim, l *level.Level, seed uint64) {
	rng := rand.New(rand.NewPCG(seed, s.Tick))
	s.Events = nil
	spawns := l.Spawns()
	switch n := len(s.Actors); {
	case n < 2 || n < 8 && rng.IntN(20) == 0:
		s.Add(&Actor{Rank: rng.Uint64N(100), Mode: Mode(rng.IntN(2)), Solid: rng.IntN(2) == 0}, s.PickSpawn(spawns, nil, true))
	case rng.IntN(100) == 0:
		s.Remove(s.Actors[rng.IntN(n)].ID)
	case rng.IntN(400) == 0:
		s.SetLevel(l)
	}
	s.BeginTick()
	for _, a := range s.Actors {
		course := rand.New(rand.NewPCG(seed+uint64(a.ID), s.Tick/45)) // which it keeps for a while
		in := proto.Input{Keys: proto.Keys(course.IntN(256)) | proto.Forward, Yaw: course.Float64() * 2 * math.Pi}
		in.Among, in.HasAmong = uint16(s.Tick)-uint16(course.IntN(40)), course.IntN(2) == 0
		for range rng.IntN(3) * min(course.IntN(6), 1) {
			s.Step(a, in.Rounded())
		}
		s.KeepUp(a, rng.IntN(2), 10)
		meddle(s, a, spawns, rng)
	}
	s.StepNPCs()
	herd(s, spawns, rng)
	s.EndTick()
	s.KeepSolids()
}

func herd(s *Sim, spawns []level.Spawn, rng *rand.Rand) {
	at := physics.Feet(physics.Spawn(s.Level(), spawns[rng.IntN(len(spawns))]))
	if s.Crowd.Count < 8 && rng.IntN(10) == 0 {
		n := &NPC{Solid: rng.IntN(4) > 0, Flies: rng.IntN(4) == 0}
		n.Motion, n.Shape = s.Level().Motion(), proto.NewShape(0.2+rng.Float64(), 1.5, 1)
		_ = s.AddNPC(n, fmt.Sprint(rng.IntN(3)), at)
	}
	for _, n := range s.Crowd.NPCs {
		if n == nil {
			continue
		}
		v := level.Vec{X: rng.NormFloat64() * 4, Y: rng.NormFloat64(), Z: rng.NormFloat64() * 4}
		switch rng.IntN(200) {
		case 0:
			s.RemoveNPC(n)
		case 1:
			n.Push(v)
		case 2:
			_ = s.PlaceNPC(n, at)
		case 3, 4:
			n.Steer(level.Vec{}, false)
		case 5, 6, 7, 8:
			n.Steer(v, rng.IntN(4) == 0)
		}
	}
}

func meddle(s *Sim, a *Actor, spawns []level.Spawn, rng *rand.Rand) {
	switch rng.IntN(300) {
	case 0:
		a.Push(level.Vec{X: rng.NormFloat64() * 9, Y: rng.Float64() * 9, Z: rng.NormFloat64() * 9})
	case 1:
		s.Teleport(a, s.PickSpawn(spawns[:1], a, true))
	case 2:
		at := spawns[rng.IntN(len(spawns))]
		there, _ := s.StandingRoom(at)
		s.Place(a, level.Vec{X: at.X, Y: there.Floor + rng.Float64(), Z: at.Z}, there)
	case 3, 4:
		m := a.Motion
		m.Gravity = 10 + 20*rng.Float64()
		_ = s.SetMotion(a, m)
	case 5:
		a.Trail.TakeVia(nil, 0)
	}
}

// bits spells out a value, with each float's own bits and each pointer's target.
func bits(dst []byte, v reflect.Value) []byte {
	switch v.Kind() {
	case reflect.Pointer:
		return bits(dst, v.Elem())
	case reflect.Struct:
		for _, field := range v.Fields() {
			dst = bits(dst, field)
		}
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			dst = bits(dst, v.Index(i))
		}
	case reflect.Float32, reflect.Float64:
		dst = fmt.Append(dst, math.Float64bits(v.Float()))
	default:
		dst = fmt.Append(dst, v)
	}
	return append(dst, ';')
}

func (s *State) bits() string { return string(bits(nil, reflect.ValueOf(s))) }

func TestTheStateAloneDecidesWhatFollows(t *testing.T) {
	is := is.New(t)
	works, err := level.Load("../../../level/testdata/works.json")
	is.NoErr(err)
	const checks, ticksBetween = 12, 15
	moved, events := 0, 0
	for seed := range uint64(16) {
		l := []*level.Level{level.Hall(), works, works, works}[seed%4]
		original, source := New(l), New(l)
		for range rand.New(rand.NewPCG(seed, 0)).IntN(600) {
			playTick(original, l, seed)
			playTick(source, l, seed)
		}
		twin := New(l) // It has none of the original's scratch space.
		twin.Restore(source.State)
		atCopy := twin.bits()

		// The original goes first, so that anything they shared would show in the copy.
		var want []string
		for range checks {
			for range ticksBetween {
				playTick(original, l, seed)
				moved, events = moved+len(original.Movers.Append(original.Level(), nil)), events+len(original.Events)
			}
			want = append(want, original.bits())
		}
		is.True(twin.bits() == atCopy)
		for _, state := range want {
			for range ticksBetween {
				playTick(twin, l, seed)
			}
			is.True(twin.bits() == state)
		}
	}
	is.True(moved > 1000 && events > 50) // The play set off doors and lifts, and placed actors.
}

func TestTheStateIsPlainData(t *testing.T) {
	var check func(path string, typ reflect.Type)
	check = func(path string, typ reflect.Type) {
		if typ == reflect.TypeFor[physics.Gear]() { // A game's rules are refused unless theirs is.
			return
		}
		switch typ.Kind() {
		case reflect.Pointer, reflect.Slice, reflect.Array:
			check(path, typ.Elem())
		case reflect.Struct:
			if pkg := typ.PkgPath(); pkg == "sync" || pkg == "sync/atomic" || pkg == "time" {
				t.Errorf("%s is a %s", path, typ)
			}
			for field := range typ.Fields() {
				check(path+"."+field.Name, field.Type)
			}
		case reflect.Func, reflect.Chan, reflect.Map, reflect.Interface, reflect.UnsafePointer:
			t.Errorf("%s is a %s", path, typ)
		}
	}
	check("State", reflect.TypeFor[State]())
}
