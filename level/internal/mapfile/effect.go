package mapfile

import (
	"math"
	"strconv"

	"github.com/tinyfps/tinyfps/level/internal/geom"
)

// This file reads and writes the keys that say what a map does to players.

var effectKeys = []string{"tag", "door", "lift", "pad", "teleport", "edges", "damage", "kills", "gravity"}

// readEffect reads the value of one of a sector's effectKeys.
func (r *reader) readEffect(s *geom.Sector, i int, key string) {
	switch key {
	case "tag":
		s.Tag = r.text()
	case "door":
		s.Door = r.readDoor()
	case "lift":
		s.Lift = r.readLift()
	case "pad":
		s.Pad = r.readPad()
	case "teleport":
		s.Teleport = r.readTeleport()
	case "damage":
		s.Damage = r.number(0)
	case "kills":
		s.Kills = r.truth()
	case "gravity":
		if s.Gravity = r.number(1); s.Gravity == 0 { // In a Sector, zero would mean 1.
			r.invalid("is 0: " + GravityAdvice)
		}
	case "edges":
		n := 0
		if !r.list(func() { r.readMark(s, i, n); n++ }) {
			r.invalid(`is %s: write a list, such as [{"from": [0, 0], "to": [8, 0], "block": true}]`, Quote(r.value()))
		}
	}
}

// GravityAdvice ends a problem with a sector's gravity.
const GravityAdvice = "use a multiplier from 0.01 to 10, where 1 is normal gravity"

func (r *reader) readDoor() *geom.Door {
	var d geom.Door
	_, isObject := r.fields("the door of "+r.field.owner, r.field.at, []string{"speed", "wait", "locked"}, func(key string) {
		switch key {
		case "speed":
			d.Speed = r.number(0)
		case "wait":
			d.Wait = r.number(0)
		case "locked":
			d.Locked = r.truth()
		}
	})
	if !isObject && !r.truth() {
		return nil
	}
	return &d
}

func (r *reader) readLift() *geom.Lift {
	l := geom.Lift{To: math.NaN()}
	numbers := map[string]*float64{"to": &l.To, "speed": &l.Speed, "wait": &l.Wait}
	_, isObject := r.fields("the lift of "+r.field.owner, r.field.at, []string{"to", "speed", "wait"}, func(key string) {
		*numbers[key] = r.number(*numbers[key])
	})
	if !isObject {
		l.To = number(r.value())
	}
	if math.IsNaN(l.To) {
		r.invalid(`has no height to go to: write a number, or an object such as {"to": 4}`)
		return nil
	}
	return &l
}

func (r *reader) readPad() *geom.Vec {
	var v [3]float64
	if r.peek() != '[' {
		v[1] = number(r.value())
	} else if r.numbers(v[:]) != len(v) {
		v[1] = math.NaN()
	}
	if math.IsNaN(v[1]) {
		r.invalid("is not a velocity: write an upward speed in m/s, or [x, y, z]")
		return nil
	}
	return &geom.Vec{X: v[0], Y: v[1], Z: v[2]}
}

func (r *reader) readTeleport() *geom.Spawn {
	to, ok := r.position()
	if !ok {
		r.invalid(notAPosition)
		return nil
	}
	return &to
}

// readMark adds entry n of sector i's "edges" to s, unless the entry does not say where it is.
func (r *reader) readMark(s *geom.Sector, i, n int) {
	owner := r.field.owner + "'s edge entry " + strconv.Itoa(n)
	var m geom.Mark
	var hasFrom, hasTo bool
	_, isObject := r.fields(owner, In(i), []string{"from", "to", "block", "teleport", "wt", "upper", "screen"}, func(key string) {
		switch key {
		case "from":
			hasFrom = r.pair(&m.From)
		case "to":
			hasTo = r.pair(&m.To)
		case "block":
			if r.peek() != '[' {
				m.Block = r.truth()
			} else if m.Rail = new([2]float64); !r.pair(m.Rail) {
				r.invalid("is not two heights: write [low, high], or true")
				m.Rail = nil
			}
		case "teleport":
			m.Teleport = r.readTeleport()
		case "wt":
			m.Wall = r.readPaint(i)
		case "upper":
			m.Upper = r.readPaint(i)
		case "screen":
			m.Screen = r.readPaint(i)
		}
	})
	if !isObject {
		r.value()
	}
	if !hasFrom || !hasTo {
		r.complain(In(i), `%s needs two corners: write {"from": [x, z], "to": [x, z], …}`, owner)
		return
	}
	s.Marks = append(s.Marks, m)
}

func (r *reader) readMotion() {
	m, keys := geom.StockMotion, make([]string, len(geom.MotionKeys))
	numbers := map[string]*float64{}
	for i, field := range geom.MotionFields(&m) {
		keys[i], numbers[geom.MotionKeys[i].Name] = geom.MotionKeys[i].Name, field
	}
	r.MotionLine = r.line
	_, isObject := r.fields("the motion", Problem{}, keys, func(key string) { *numbers[key] = r.number(*numbers[key]) })
	if !isObject {
		r.invalid(`is %s: write an object, such as {"gravity": 8}`, Quote(r.value()))
	}
	r.Motion = &m
}

// appendEffects adds to a sector's object those of the effectKeys that it has.
func appendEffects(dst []byte, s *geom.Sector) []byte {
	if s.Tag != "" {
		dst = appendString(dst, `,"tag":`, s.Tag)
	}
	if d := s.Door; d != nil {
		dst = appendNumber(appendNumber(dst, `,"door":{"speed":`, d.Speed), `,"wait":`, d.Wait)
		if d.Locked {
			dst = append(dst, `,"locked":true`...)
		}
		dst = append(dst, '}')
	}
	dst = appendHazard(appendLift(dst, s.Lift), s.Hazard)
	if s.Gravity != 0 {
		dst = appendNumber(dst, `,"gravity":`, s.Gravity)
	}
	dst = appendTeleport(appendPad(dst, s.Pad), s.Teleport)
	if len(s.Marks) == 0 {
		return dst
	}
	dst = append(dst, `,"edges":[`...)
	for _, m := range s.Marks {
		dst = appendList(append(appendComma(dst), `{"from":`...), m.From[:]...)
		dst = appendList(append(dst, `,"to":`...), m.To[:]...)
		if m.Block {
			dst = append(dst, `,"block":true`...)
		} else if m.Rail != nil {
			dst = appendList(append(dst, `,"block":`...), m.Rail[:]...)
		}
		dst = append(appendPaints(appendTeleport(dst, m.Teleport), &m), '}')
	}
	return append(dst, ']')
}

func appendLift(dst []byte, l *geom.Lift) []byte {
	if l == nil {
		return dst
	}
	dst = appendNumber(appendNumber(dst, `,"lift":{"to":`, l.To), `,"speed":`, l.Speed)
	return append(appendNumber(dst, `,"wait":`, l.Wait), '}')
}

func appendHazard(dst []byte, h geom.Hazard) []byte {
	if h.Damage != 0 {
		dst = appendNumber(dst, `,"damage":`, h.Damage)
	}
	if h.Kills {
		dst = append(dst, `,"kills":true`...)
	}
	return dst
}

func appendTeleport(dst []byte, to *geom.Spawn) []byte {
	if to == nil {
		return dst
	}
	return appendPlace(append(dst, `,"teleport":`...), *to)
}

func appendMotion(dst []byte, m *geom.Motion) []byte {
	if m == nil {
		return dst
	}
	dst = append(dst, `,"motion":{`...)
	for i, v := range geom.MotionFields(m) {
		dst = appendNumber(appendComma(dst), `"`+geom.MotionKeys[i].Name+`":`, *v)
	}
	return append(dst, '}')
}

func appendPad(dst []byte, v *geom.Vec) []byte {
	if v == nil {
		return dst
	}
	return appendList(append(dst, `,"pad":`...), v.X, v.Y, v.Z)
}
