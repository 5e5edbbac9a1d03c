package physics_test

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
)

// A scan is the stock step as it is defined, looking at every edge. It is the
// reference for the indexed step's answers and speed.
type scan struct {
	sectors []level.Sector
	edges   []level.Edge
	first   []int // each sector's first edge
}

func newScan(l *level.Level) *scan {
	s := &scan{sectors: l.Map().Sectors, edges: l.Edges(), first: []int{0}}
	for i, sector := range s.sectors {
		s.first = append(s.first, s.first[i]+len(sector.Pts))
	}
	return s
}

const (
	radius, height, skin float64 = 0.4, 1.8, 0.01
	dt, turn             float64 = 1.0 / 60, 2 * math.Pi
	touching                     = (radius - 1e-6) * (radius - 1e-6)
)

func mul(a, b float64) float64 { return float64(a * b) }

func side(e *level.Edge, x, z float64) float64 {
	return mul(e.BX-e.AX, z-e.AZ) - mul(e.BZ-e.AZ, x-e.AX)
}

func offset(e *level.Edge, x, z float64) (ox, oz, squared float64) {
	ex, ez, rx, rz := e.BX-e.AX, e.BZ-e.AZ, x-e.AX, z-e.AZ
	t := (mul(rx, ex) + mul(rz, ez)) / (mul(ex, ex) + mul(ez, ez))
	if t < 0 {
		t = 0
	} else if t > 1 {
		t = 1
	}
	ox, oz = rx-mul(t, ex), rz-mul(t, ez)
	return ox, oz, mul(ox, ox) + mul(oz, oz)
}

func (s *scan) shut(e *level.Edge, y float64) bool {
	if e.Back < 0 {
		return true
	}
	front, back := &s.sectors[e.Front], &s.sectors[e.Back]
	top := min(front.Ceil, back.Ceil)
	return back.Floor > y+0.5+skin || top-max(front.Floor, back.Floor) < height-skin || top < y+height-skin
}

func (s *scan) sectorAt(x, z float64) int {
sectors:
	for i := range s.sectors {
		for j := s.first[i]; j < s.first[i+1]; j++ {
			if side(&s.edges[j], x, z) < 0 {
				continue sectors
			}
		}
		return i
	}
	return -1
}

func (s *scan) step(b proto.Body, in proto.Input) proto.Body {
	b.Yaw, b.Pitch = math.Mod(math.Mod(in.Yaw, turn)+turn, turn), max(-1.55, min(1.55, in.Pitch))
	key := func(k proto.Keys) float64 { return float64(in.Keys & k / k) }
	f, r := key(proto.Forward)-key(proto.Back), key(proto.Right)-key(proto.Left)
	sin, cos := math.Sincos(b.Yaw)
	d := 6 * dt / max(1, math.Sqrt(f*f+r*r))
	b.X += mul(mul(-sin, f)-mul(-cos, r), d)
	b.Z += mul(mul(-cos, f)+mul(-sin, r), d)

	for range 4 {
		var deepest, dx, dz float64
		for i := range s.edges {
			e := &s.edges[i]
			ox, oz, squared := offset(e, b.X, b.Z)
			if squared >= touching || !s.shut(e, b.Y) || side(e, b.X, b.Z) < 0 {
				continue
			}
			distance := math.Sqrt(squared)
			if depth := radius - distance; depth > deepest {
				if distance == 0 {
					ox, oz = e.AZ-e.BZ, e.BX-e.AX
					distance = math.Sqrt(mul(ox, ox) + mul(oz, oz))
				}
				deepest, dx, dz = depth, mul(ox/distance, depth), mul(oz/distance, depth)
			}
		}
		if deepest == 0 {
			break
		}
		b.X, b.Z = b.X+dx, b.Z+dz
	}

	sector := max(0, s.sectorAt(b.X, b.Z))
	floor, ceil := s.sectors[sector].Floor, s.sectors[sector].Ceil
	for i := s.first[sector]; i < s.first[sector+1]; i++ {
		if e := &s.edges[i]; e.Back >= 0 {
			if _, _, squared := offset(e, b.X, b.Z); squared < touching && !s.shut(e, b.Y) {
				floor, ceil = max(floor, s.sectors[e.Back].Floor), min(ceil, s.sectors[e.Back].Ceil)
			}
		}
	}

	if b.Ground && in.Keys&proto.Jump != 0 {
		b.VY = 7
	}
	v := b.VY - 20*dt
	b.Y, b.VY, b.Ground = b.Y+mul((b.VY+v)/2, dt), v, false
	if b.Y+height > ceil {
		b.Y, b.VY = ceil-height, min(b.VY, 0)
	}
	if b.VY <= 0 && b.Y <= floor+skin {
		b.Y, b.VY, b.Ground = floor, 0, true
	} else if b.VY > 0 && b.Y < floor {
		b.Y = floor
	}
	b.X, b.Y, b.Z, b.VY = float64(float32(b.X)), float64(float32(b.Y)), float64(float32(b.Z)), float64(float32(b.VY))
	return b
}
