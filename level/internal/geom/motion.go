package geom

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/bits"
)

// A Motion holds a player's movement parameters, in metres and seconds. Zero fields do not mean
// defaults, so start from the level's motion.
type Motion struct {
	Run     float64 // speed
	Sprint  float64 // speed while the sprint key is held; 0 is no sprint
	Jump    float64 // upward speed at take-off
	Gravity float64
	Step    float64 // the highest ledge that a player walks up
	// Friction and Drag are the rates at which a push decays on the ground and in the
	// air. A push of v m/s carries a player about v/Friction metres.
	Friction, Drag float64
}

// StockMotion is the stock game's. Never modify it.
var StockMotion = Motion{Run: 6, Jump: 7, Gravity: 20, Step: 0.5, Friction: 8}

// MaxSpeed limits a motion's speeds, and each axis of a pad or a push, in m/s.
const MaxSpeed = 100

// MotionKeys are a motion's keys in a map file, and their limits.
var MotionKeys = [...]struct {
	Name string
	most float64
}{
	{"run", MaxSpeed}, {"sprint", MaxSpeed}, {"jump", MaxSpeed}, {"gravity", 200}, {"step", 4}, {"friction", 60}, {"drag", 60},
}

// MotionFields returns a motion's fields in the order of [MotionKeys].
func MotionFields(m *Motion) [len(MotionKeys)]*float64 {
	return [...]*float64{&m.Run, &m.Sprint, &m.Jump, &m.Gravity, &m.Step, &m.Friction, &m.Drag}
}

// Frozen returns a copy of m in which the movement keys have no effect. The player can still look
// around, fall and be pushed.
func (m Motion) Frozen() Motion {
	m.Run, m.Sprint, m.Jump = 0, 0, 0
	return m
}

// Check returns an error that names the first field that is out of range.
func (m Motion) Check() error {
	for i, v := range MotionFields(&m) {
		if key := MotionKeys[i]; !Within(*v, 0, key.most) {
			return fmt.Errorf("the motion's %q is %v: use a number from 0 to %v", key.Name, *v, key.most)
		}
	}
	return nil
}

var errMotion = errors.New("level: invalid motion: the data has the wrong length or a value out of range")

// AppendMotion appends how a motion differs from the level's own, as snapshots
// carry it. That is nothing if they are the same.
func AppendMotion(dst []byte, own, m Motion) []byte {
	if m == own {
		return dst
	}
	mask := len(dst)
	dst = append(dst, 0)
	for i, v := range MotionFields(&m) {
		if *v != *MotionFields(&own)[i] {
			dst[mask] |= 1 << i
			dst = binary.BigEndian.AppendUint32(dst, math.Float32bits(float32(*v)))
		}
	}
	return dst
}

// ReadMotion returns the level's motion with changes from [AppendMotion].
// After an error it is unchanged.
//
// Its JavaScript twin is transport/web/client/net/level/wire.js.
func ReadMotion(own Motion, changes []byte) (Motion, error) {
	m := own
	if len(changes) == 0 {
		return m, nil
	}
	mask, values := changes[0], changes[1:]
	if len(values) != 4*bits.OnesCount8(mask) {
		return m, errMotion
	}
	for i, v := range MotionFields(&m) {
		if mask&(1<<i) != 0 {
			*v, values = float64(math.Float32frombits(binary.BigEndian.Uint32(values))), values[4:]
		}
	}
	if m.Check() != nil {
		return own, errMotion
	}
	return m, nil
}
