package mapfile

import (
	"math"

	"github.com/tinyfps/tinyfps/level/internal/geom"
)

// This file reads and writes the keys that say what a map does to players.

var effectKeys = []string{"tag", "door", "lift", "pad", "teleport", "edges", "damage", "kills", "gravity"}

// readEffect reads the value of one of a sector's effectKeys.
func (r *reader) readEffect(s *geom.Sector, i int, owner, key string) {
	owner += "'s " + key
	if r.peek() == 'n' && key != "tag" {
		if text := r.value(); text != "null" {
			r.complain(In(i), "%s is %s: give it a value, or leave it out", owner, Quote(text))
		}
		return
	}
	switch key {
	case "tag":
		s.Tag = r.text(In(i), owner)
	case "door":
		s.Door = r.readDoor(i, owner)
	case "lift":
		s.Lift = r.readLift(i, owner)
	case "pad":
		s.Pad = r.readPad(i, owner)
	case "teleport":
		s.Teleport = r.readTeleport(i, owner)
	case "damage":
		s.Damage = r.number(i, key, r.value())
	case "kills":
		s.Kills = r.truth(i, owner)
	case "gravity":
		if s.Gravity = r.number(i, key, r.value()); s.Gravity == 0 {
			r.complain(In(i), "%s is 0, so nobody would come down: use 0.01 to 10, where 1 is the usual", owner)
		}
	case "edges":
		if !r.list(func() { r.readMark(s, i, owner) }) {
			r.complain(In(i), `%s is %s: write a list, [{"from": [x, z], "to": [x, z], …}]`, owner, Quote(r.value()))
		}
	}
}

func (r *reader) readDoor(i int, owner string) *geom.Door {
	var d geom.Door
	_, isObject := r.fields(owner, In(i), []string{"speed", "wait", "locked"}, func(key string) {
		switch key {
		case "speed":
			r.setNumber(&d.Speed, In(i), owner, key)
		case "wait":
			r.setNumber(&d.Wait, In(i), owner, key)
		case "locked":
			d.Locked = r.truth(i, owner+`'s "locked"`)
		}
	})
	if !isObject && !r.truth(i, owner) {
		return nil
	}
	return &d
}

func (r *reader) readLift(i int, owner string) *geom.Lift {
	l := geom.Lift{To: math.NaN()}
	numbers := map[string]*float64{"to": &l.To, "speed": &l.Speed, "wait": &l.Wait}
	_, isObject := r.fields(owner, In(i), []string{"to", "speed", "wait"}, func(key string) {
		r.setNumber(numbers[key], In(i), owner, key)
	})
	if !isObject {
		l.To = number(r.value())
	}
	if math.IsNaN(l.To) {
		r.complain(In(i), `%s has no height to go to: write a number, or {"to": 4}`, owner)
		return nil
	}
	return &l
}

func (r *reader) readPad(i int, owner string) *geom.Vec {
	var v [3]float64
	if r.peek() != '[' {
		v[1] = number(r.value())
	} else if r.numbers(v[:]) != len(v) {
		v[1] = math.NaN()
	}
	if math.IsNaN(v[1]) {
		r.complain(In(i), "%s is no speed: write a number for straight up, or [x, y, z]", owner)
		return nil
	}
	return &geom.Vec{X: v[0], Y: v[1], Z: v[2]}
}

func (r *reader) readTeleport(i int, owner string) *geom.Spawn {
	to, ok := r.place()
	if !ok {
		r.complain(In(i), "%s leads to no place: write [x, z, yaw]", owner)
		return nil
	}
	return &to
}

// readMark adds a mark to s, unless it does not say where it is.
func (r *reader) readMark(s *geom.Sector, i int, owner string) {
	owner = "one of " + owner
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
				m.Block = r.truth(i, `the "block" of `+owner)
			} else if m.Rail = new([2]float64); !r.pair(m.Rail) {
				r.complain(In(i), `the "block" of %s is not two heights: write [low, high], or true`, owner)
				m.Rail = nil
			}
		case "teleport":
			m.Teleport = r.readTeleport(i, owner)
		case "wt":
			m.Wall = r.readPaint(i, key)
		case "upper":
			m.Upper = r.readPaint(i, key)
		case "screen":
			m.Screen = r.readPaint(i, key)
		}
	})
	if !isObject {
		r.value()
	}
	if !hasFrom || !hasTo {
		r.complain(In(i), `%s does not say where it is: write {"from": [x, z], "to": [x, z], …}`, owner)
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
	r.peek()
	r.MotionLine = r.line
	_, isObject := r.fields("the motion", Problem{}, keys, func(key string) {
		r.setNumber(numbers[key], Problem{}, "the motion", key)
	})
	if !isObject && r.value() != "null" {
		r.complain(Problem{}, `the map's "motion" is not an object: write, for example, {"gravity": 8}`)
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
