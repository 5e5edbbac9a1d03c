package mesh

import "math"

// A stroke is a line, or a part of one, that is yet to be drawn.
type stroke struct{ line, a, b int }

// draw makes edges of the strokes. If two cross and must not, it returns where.
func (t *triangles) draw(strokes []stroke, mayCross bool) *Crossing {
	for ; len(strokes) > 0 && t.work > 0; t.work-- {
		s := strokes[len(strokes)-1]
		strokes = strokes[:len(strokes)-1]
		if s.a == s.b {
			continue
		}
		via, crossed := t.route(s.a, s.b)
		if via < 0 && len(crossed) > 0 && t.fixed(crossed[len(crossed)-1]) {
			other := crossed[len(crossed)-1]
			at := meeting(t.points[s.a], t.points[s.b], t.start(other), t.end(other))
			if !mayCross {
				return &Crossing{at}
			}
			// The grid seldom has a point on both, so both bend to the nearest.
			c, d, there, back := t.from[other], t.from[other^1], t.lines[other], t.lines[other^1]
			t.lines[other], t.lines[other^1] = nil, nil
			t.fatten([]int{other})
			via = t.add(at)
			for _, line := range there {
				strokes = append(strokes, stroke{line, c, via}, stroke{line, via, d})
			}
			for _, line := range back {
				strokes = append(strokes, stroke{line, d, via}, stroke{line, via, c})
			}
		}
		if via >= 0 {
			strokes = append(strokes, stroke{s.line, s.a, via}, stroke{s.line, via, s.b})
			continue
		}
		t.clear(s.a, s.b, crossed)
		for e := t.out[s.a]; t.work > 0; e, t.work = t.previous(e)^1, t.work-1 {
			if t.from[e^1] == s.b {
				t.lines[e] = append(t.lines[e], s.line)
				break
			}
		}
		t.fatten(crossed)
	}
	return nil
}

// route looks along the way from a to b. It returns a point that the way must
// go through, or else -1 and the edges that it crosses, up to the first that is fixed.
func (t *triangles) route(a, b int) (via int, crossed []int) {
	from, to := t.points[a], t.points[b]
	ahead := -1 // the next edge crossed, which runs from right to left
	for e := t.out[a]; ; t.work-- {
		if v := t.from[e^1]; t.touches(a, b, v) {
			return v, nil
		}
		if turn(from, to, t.end(e)) < 0 && turn(from, to, t.points[t.apex(e)]) > 0 {
			ahead = t.next[e]
		}
		if e = t.previous(e) ^ 1; e == t.out[a] {
			break
		}
	}
	for ; ahead >= 0; t.work-- {
		crossed = append(crossed, ahead)
		switch v := t.apex(ahead ^ 1); {
		case v == b || t.fixed(ahead):
			return -1, crossed
		case t.touches(a, b, v):
			return v, nil
		case turn(from, to, t.points[v]) > 0:
			ahead = t.next[ahead^1]
		default:
			ahead = t.previous(ahead ^ 1)
		}
	}
	return -1, nil
}

// touches reports whether the point v is on the way from a to b, or within
// snapping distance of it.
func (t *triangles) touches(a, b, v int) bool {
	from, to, p := t.points[a], t.points[b], t.points[v]
	if v < framePoints || !between(from, p, to) {
		return false
	}
	x, y := from.to(to)
	px, py := from.to(p)
	length := from.Distance(to)
	// Both halves must be shorter, or a stroke could be split for ever.
	return turn(from, to, p) == 0 ||
		math.Abs(x*py-y*px) <= t.snap*length && max(p.Distance(from), p.Distance(to)) < length
}

// clear flips the edges that cross the way from a to b until none does.
func (t *triangles) clear(a, b int, crossed []int) {
	from, to := t.points[a], t.points[b]
	for queue := append([]int(nil), crossed...); len(queue) > 0 && t.work > 0; t.work-- {
		e := queue[0]
		queue = queue[1:]
		c, d := t.points[t.apex(e)], t.points[t.apex(e^1)]
		if turn(c, d, t.start(e))*turn(c, d, t.end(e)) < 0 {
			t.flip(e)
		}
		if turn(from, to, t.start(e))*turn(from, to, t.end(e)) < 0 {
			queue = append(queue, e)
		}
	}
}

// A Crossing is the error for lines that cross.
type Crossing struct{ At Point }

func (*Crossing) Error() string { return "lines cross" }
