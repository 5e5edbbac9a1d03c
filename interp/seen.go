package interp

import (
	"math"

	"github.com/tinyfps/tinyfps/proto"
)

// lookBack is how many samples before the drawn one a wrong guess can come from.
const lookBack = 3

// seen names the point between two snapshots that is nearest to a pose. That is
// the pose itself, except while a wrong guess fades: the body is then off its
// own pair's line, and often nearer to the line that it was guessed along.
func (t *track) seen(p pose) proto.Seen {
	at := place(p.Sample)
	best, miss := t.project(at, p.from, p.to)
	for to := p.to; to >= p.to-lookBack && miss > 0.01; to-- {
		for from := to - 1; from >= max(to-2, 0); from-- {
			fresh := t.newest().tick-t.samples[from].tick < pauseTicks // or the host will not go back to it
			if s, m := t.project(at, from, to); fresh && m < miss-0.001 {
				best, miss = s, m
			}
		}
	}
	return best
}

// project finds the point nearest to at on a pair's line, and how far off it is.
func (t *track) project(at vec, from, to int) (proto.Seen, float64) {
	a, b := &t.samples[from], &t.samples[to]
	line, off := place(b.Sample).sub(place(a.Sample)), at.sub(place(a.Sample))
	if line == (vec{}) || t.paused() && to == len(t.samples)-1 && t.clock >= b.At {
		return proto.Seen{ID: t.id, From: b.tick, To: b.tick}, at.sub(place(b.Sample)).length()
	}
	f := max(0, min(off.dot(line)/line.dot(line), 2))
	return proto.Seen{ID: t.id, From: a.tick, To: b.tick, Frac: f}, off.sub(vec{line.x * f, line.y * f, line.z * f}).length()
}

type vec struct{ x, y, z float64 }

func place(s Sample[float64]) vec { return vec{s.X, s.Y, s.Z} }

func (v vec) sub(w vec) vec     { return vec{v.x - w.x, v.y - w.y, v.z - w.z} }
func (v vec) dot(w vec) float64 { return v.x*w.x + v.y*w.y + v.z*w.z }
func (v vec) length() float64   { return math.Sqrt(v.dot(v)) }
