package interp

import "github.com/tinyfps/tinyfps/proto"

// This file's JavaScript twin is transport/web/client/net/interp/seen.js.

const mostGuessed = 2 // steps: the longest interval between snapshots

// seen names the point of the server's record that is nearest to a pose. That is
// the pose itself, except while a wrong guess fades: the body is then off its
// own pair's line, and often nearer to the line that it was guessed along.
func (t *track) seen(p pose) proto.Seen {
	at := place(p.Sample)
	best, miss := t.project(at, p.from, p.to)
	for to := p.to; to >= p.to-lookBack && miss > 0.01; to-- {
		for from := to - 1; from >= max(to-2, 0); from-- {
			fresh := t.newest().tick-t.samples[from].tick < pauseTicks // or the server will not go back to it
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
	resting := t.paused() && to == len(t.samples)-1 && t.clock >= b.At
	if !resting && b.stepped && from == to-1 {
		return t.projectOnStep(at, a, b)
	}
	// The server knows no other line than that between two snapshots.
	a, b = &t.samples[from+a.back], &t.samples[to+b.back]
	if resting || place(a.Sample) == place(b.Sample) {
		return proto.Seen{ID: t.id, From: b.tick, To: b.tick}, at.subtract(place(b.Sample)).length()
	}
	f, miss := nearest(at, a, b, 2)
	return proto.Seen{ID: t.id, From: a.tick, To: b.tick, Frac: f}, miss
}

// projectOnStep is project for a pair that is one step of the server's own path.
func (t *track) projectOnStep(at vec, a, b *sample) (proto.Seen, float64) {
	most := 1.0
	if b.back == 0 {
		most += mostGuessed
	}
	f, miss := nearest(at, a, b, most)
	back := float64(b.back) + 1 - f
	return proto.Seen{ID: t.id, From: b.since, To: b.tick, Frac: min(1-back/float64(b.steps), 2), Back: back}, miss
}

// nearest returns the fraction of the way from a to b, up to most, that comes
// nearest to at, and by how much it misses.
func nearest(at vec, a, b *sample, most float64) (f, miss float64) {
	line, off := place(b.Sample).subtract(place(a.Sample)), at.subtract(place(a.Sample))
	f = 1
	if line != (vec{}) {
		f = max(0, min(off.dot(line)/line.dot(line), most))
	}
	return f, off.subtract(vec{line.x * f, line.y * f, line.z * f}).length()
}

// Drawn is one player as it should be drawn.
type Drawn struct {
	proto.Body
	// Seen holds the player's id, and the point between snapshots that Body shows. Send it in a
	// [proto.Aim] for lag compensation.
	proto.Seen
	// Gear has the player's public gear fields.
	Gear proto.Gear `json:"-"`
}

func (t *track) drawn(now float64) Drawn {
	p := t.pose(now)
	b := &t.samples[p.to]
	d := Drawn{Body: proto.Body{X: p.X, Y: p.Y, Z: p.Z, VY: b.vy, Yaw: p.Yaw, Pitch: p.Pitch, Ground: b.ground}, Seen: t.seen(p)}
	// The shape is that of the snapshot which a shot names, so that the server can go back to it.
	for i := p.to; i > 0 && b.tick != d.To; i-- {
		b = &t.samples[i-1]
	}
	d.Shape, d.Gear = b.shape, b.gear
	return d
}
