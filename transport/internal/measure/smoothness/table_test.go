package main

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/interp"
	"github.com/tinyfps/tinyfps/proto"
)

var (
	firstSeed = flag.Uint64("first", 1, "first seed of TestTable")
	seeds     = flag.Uint64("seeds", 3, "how many seeds TestTable scores, at least 3")
	fed       = flag.String("feeds", "stock,compact", "what TestTable gives the timeline: any of stock, steps and compact")
)

// limits holds, by frame and profile, the most that the mean of three seeds may
// score: lag, judder and hitches as ratios to the stock drawer's, then off-path in cm.
var limits = map[string][5]float64{
	"stock/lan":    {0.45, 0.67, 0.25, 2, 10},
	"stock/wifi":   {0.80, 0.235, 0.10, 6, 22},
	"stock/mobile": {1.07, 0.195, 0.135, 14, 42},
	"stock/shift":  {0.55, 0.63, 0.26, 3, 22},
	"stock/drift":  {0.55, 0.64, 0.26, 2.1, 10},
	"stock/duel":   {0.41, 0.325, 0.07, 2, 10},
	"stock/uplink": {0.70, 0.37, 0.113, 6, 22},

	"compact/lan":    {0.45, 0.20, 0.01, 1.4, 9},
	"compact/wifi":   {0.81, 0.195, 0.05, 5, 22},
	"compact/mobile": {1.05, 0.17, 0.095, 11, 40},
	"compact/shift":  {0.52, 0.33, 0.04, 2, 21},
	"compact/drift":  {0.52, 0.22, 0.01, 1.4, 9},
	"compact/duel":   {0.40, 0.16, 0.01, 1.6, 9},
	"compact/uplink": {0.70, 0.29, 0.055, 4.3, 22},
}

// A feed turns the host's snapshot into the one that the viewer gets.
type feed func(proto.Snapshot) proto.Snapshot

var feeds = map[string]feed{
	"stock": func(s proto.Snapshot) proto.Snapshot { return proto.Snapshot{Tick: s.Tick, Players: s.Players} },
	// What the tool gives with -steps.
	"steps": func(s proto.Snapshot) proto.Snapshot { s.Compact = true; return s },
	// The same through the codec, which rounds.
	"compact": func(s proto.Snapshot) (got proto.Snapshot) {
		var p proto.Packer
		p.Pack(s)
		_ = got.Decode(p.Append(nil, proto.NoSeat, nil))
		return got
	},
}

// play feeds a trial to a timeline. It returns what was drawn, and how far from
// that the host would have put the player, going by its Seen.
func play(s *trial, through feed) (drawn []point, rewound []float64) {
	at := func(ms float64) time.Time { return time.Unix(0, int64(ms*1e6)) }
	var timeline interp.Timeline
	var frame []interp.Drawn
	steps, sent := map[uint16]int{}, 0
	for _, f := range s.frames {
		for _, n := range s.snaps[sent:f.arrived] {
			body := proto.Body{X: real(n.pos), Z: imag(n.pos), Ground: true}
			snapshot := proto.Snapshot{Tick: uint16(s.firstTick + n.tick), Players: []proto.Player{{Ack: uint16(s.firstAck + n.step), Body: body}}}
			for _, p := range n.via {
				snapshot.Via = append(snapshot.Via, proto.Via{X: real(p), Z: imag(p)})
			}
			timeline.Push(through(snapshot), at(n.arrival))
			steps[snapshot.Tick] = n.step
		}
		sent, frame = f.arrived, timeline.At(at(f.now), frame[:0])
		d := frame[0]
		miss := s.truth.rewind(steps[d.From], steps[d.To], d.Seen) - complex(d.X, d.Z)
		drawn, rewound = append(drawn, complex(d.X, d.Z)), append(rewound, 100*math.Sqrt(dot(miss, miss)))
	}
	return drawn, rewound
}

// rewind finds the point that seen names, given the steps of its two snapshots.
func (p path) rewind(from, to int, seen proto.Seen) point {
	switch {
	case seen.Back > 0:
		return p.at((float64(to) - seen.Back) * tickMs)
	case seen.Back < 0:
		return lerp(p[to], p[to-1], seen.Back)
	}
	return lerp(p[from], p[to], seen.Frac)
}

// TestTable holds the triples of its seeds to the limits: all of a few, and 99
// in 100 of many. With -v it prints the figures of docs/reference/netcode.md.
func TestTable(t *testing.T) {
	is.New(t).True(*seeds >= 3)
	for i, p := range profiles {
		t.Run(p.name, func(t *testing.T) {
			t.Parallel()
			tallies := map[string]*tally{}
			for _, name := range strings.Split(*fed, ",") {
				tallies[name] = new(tally)
			}
			for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
				s := simulate(p, seed, uint64(i))
				base := judge(s, baseline{position: stock}.draw(s))
				for name, tally := range tallies {
					drawn, misses := play(s, feeds[name])
					tally.add(judge(s, drawn), base, misses)
				}
			}
			for name, tally := range tallies {
				tally.check(t, name+"/"+p.name)
			}
		})
	}
}

// A tally is one profile's scores, by column and then by seed.
type tally struct {
	cells        [5][]float64 // in the terms of limits
	ours, theirs [5]float64   // means
	rewound      []float64
}

func (y *tally) add(got, base score, misses []float64) {
	for c, v := range got.columns() {
		stock := base.columns()[c]
		y.ours[c], y.theirs[c] = y.ours[c]+v/float64(*seeds), y.theirs[c]+stock/float64(*seeds)
		if c < 3 {
			v /= stock
		}
		y.cells[c] = append(y.cells[c], v)
	}
	y.rewound = append(y.rewound, misses...)
}

func (y *tally) check(t *testing.T, name string) {
	slices.Sort(y.rewound)
	p99 := y.rewound[len(y.rewound)*99/100]
	var row string
	for c, cell := range y.cells {
		row += fmt.Sprintf(" %.3f (worst three %.3f)", mean(cell), mean(slices.Sorted(slices.Values(cell))[len(cell)-3:]))
		// Exact steps are held to the limits of rounded ones.
		limit := limits[strings.Replace(name, "steps", "compact", 1)][c]
		if over, of := triplesOver(cell, limit); 100*over >= of {
			t.Errorf("%s, column %d: %d of %d triples are over %v", name, c+1, over, of, limit)
		}
	}
	t.Logf("%s:%s\n%s: ours %.1f, stock client %.1f; Seen is off by %.1f cm at p99, %.1f at most",
		name, row, name, y.ours, y.theirs, p99, y.rewound[len(y.rewound)-1])
	is.New(t).True(p99 < 4) // Seen names what was drawn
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
