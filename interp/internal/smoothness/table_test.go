package main

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/interp"
	"github.com/tinyfps/tinyfps/proto"
)

var (
	firstSeed = flag.Uint64("first", 1, "first seed of TestTable")
	seeds     = flag.Uint64("seeds", 3, "how many seeds TestTable scores, at least 3")
)

// limits holds, by profile, the most that the mean of three seeds may score:
// lag, judder and hitches as ratios to the stock drawer's, then off-path in cm.
var limits = map[string][5]float64{
	"lan":    {0.45, 0.67, 0.25, 2, 10},
	"wifi":   {0.80, 0.235, 0.10, 6, 22},
	"mobile": {1.07, 0.195, 0.135, 14, 42},
	"shift":  {0.55, 0.63, 0.26, 3, 22},
	"drift":  {0.55, 0.64, 0.26, 2.1, 10},
	"duel":   {0.41, 0.325, 0.07, 2, 10},
	"uplink": {0.70, 0.37, 0.113, 6, 22},
}

// play feeds a trial to a timeline. It returns what was drawn, and how far from
// that the host would have put the player, going by its Seen.
func play(s *trial) (drawn []point, rewound []float64) {
	at := func(ms float64) time.Time { return time.Unix(0, int64(ms*1e6)) }
	var timeline interp.Timeline
	var frame []interp.Drawn
	host, sent := map[uint16]point{}, 0
	for _, f := range s.frames {
		for _, n := range s.snaps[sent:f.arrived] {
			tick, body := uint16(s.firstTick+n.tick), proto.Body{X: real(n.pos), Z: imag(n.pos), Ground: true}
			timeline.Push(proto.Snapshot{Tick: tick, Players: []proto.Player{{Ack: uint16(s.firstAck + n.step), Body: body}}}, at(n.arrival))
			host[tick] = n.pos
		}
		sent, frame = f.arrived, timeline.At(at(f.now), frame[:0])
		d := frame[0]
		miss := lerp(host[d.From], host[d.To], d.Frac) - complex(d.X, d.Z)
		drawn, rewound = append(drawn, complex(d.X, d.Z)), append(rewound, 100*math.Sqrt(dot(miss, miss)))
	}
	return drawn, rewound
}

// TestTable holds the triples of its seeds to the limits: all of a few, and 99
// in 100 of many. With -v it prints the figures of docs/netcode.md.
func TestTable(t *testing.T) {
	for i, p := range profiles {
		t.Run(p.name, func(t *testing.T) {
			t.Parallel()
			is := is.New(t)
			is.True(*seeds >= 3)
			var cells [5][]float64
			var ours, theirs [5]float64
			var rewound []float64
			for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
				s := simulate(p, seed, uint64(i))
				drawn, misses := play(s)
				got, base := judge(s, drawn).columns(), judge(s, baseline{position: stock}.draw(s)).columns()
				for c, v := range got {
					ours[c], theirs[c] = ours[c]+v/float64(*seeds), theirs[c]+base[c]/float64(*seeds)
					if c < 3 {
						v /= base[c]
					}
					cells[c] = append(cells[c], v)
				}
				rewound = append(rewound, misses...)
			}
			slices.Sort(rewound)
			p99 := rewound[len(rewound)*99/100]
			var row string
			for c, cell := range cells {
				row += fmt.Sprintf(" %.3f (worst three %.3f)", mean(cell), mean(slices.Sorted(slices.Values(cell))[len(cell)-3:]))
				if over, of := triplesOver(cell, limits[p.name][c]); over > 0 {
					t.Logf("column %d: %d of %d triples are over %v", c+1, over, of, limits[p.name][c])
					is.True(100*over < of)
				}
			}
			t.Logf("%s\nours %.1f, stock %.1f; Seen is off by %.1f cm at p99, %.1f at most", row, ours, theirs, p99, rewound[len(rewound)-1])
			is.True(p99 < 4) // Seen names what was drawn
		})
	}
}

func (s score) columns() [5]float64 {
	return [5]float64{s.Lag, s.Judder, s.Hitches, s.OffP99, s.OffMax}
}

func mean(values []float64) (m float64) {
	for _, v := range values {
		m += v / float64(len(values))
	}
	return m
}

func triplesOver(v []float64, limit float64) (over, of int) {
	for i := range v {
		for j := range i {
			for k := range j {
				if of++; v[i]+v[j]+v[k] > 3*limit {
					over++
				}
			}
		}
	}
	return over, of
}
