package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/tinyfps/tinyfps/interp"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/transport/client"
)

const (
	lap    = 4 * time.Second
	recent = 120 // frames of the runner's that are searched, well under a lap
)

// A score sums up the frames that the watcher drew.
type score struct {
	frames int
	// behind is the sum of how long ago the runner saw itself where it was drawn.
	behind time.Duration
	// hitches are frames drawn at under 0.5 or over 1.5 times the runner's speed.
	hitches     int
	corrections int // to the runner's own prediction
}

type sample struct {
	at   time.Time
	x, z float64
}

func (s sample) distance(to sample) float64 { return math.Hypot(s.x-to.x, s.z-to.z) }

func watch(transport string, runner, watcher *client.Client, warmup, measure time.Duration) (s score, err error) {
	var path []sample
	var last sample
	var correctionsBefore int
	frames := time.NewTicker(time.Second / 60)
	defer frames.Stop()
	for start := time.Now(); time.Since(start) < warmup+measure; <-frames.C {
		if len(path) > 0 {
			runner.Turn(2*math.Pi*float64(time.Since(path[len(path)-1].at))/float64(lap), 0)
		}
		ranAt := time.Now()
		own, ownErr := runner.Update(proto.Forward)
		drawnAt := time.Now()
		seen, seenErr := watcher.Update(0)
		if err := cmp.Or(ownErr, seenErr, own.Reconnecting, seen.Reconnecting); err != nil {
			return s, err
		}
		if own.Transport != transport || seen.Transport != transport {
			return s, fmt.Errorf("the clients are on %s and %s", own.Transport, seen.Transport)
		}
		path = append(path[max(len(path)-recent, 0):], sample{ranAt, own.Self.X, own.Self.Z})
		i := slices.IndexFunc(seen.Others, func(d interp.Drawn) bool { return d.ID == own.Roster.You })
		if i < 0 {
			continue
		}
		drawn := sample{drawnAt, seen.Others[i].X, seen.Others[i].Z}
		if time.Since(start) < warmup {
			correctionsBefore = own.Corrections
		} else {
			s.add(path, last, drawn)
			s.corrections = own.Corrections - correctionsBefore
		}
		last = drawn
	}
	return s, nil
}

func (s *score) add(path []sample, last, drawn sample) {
	s.frames++
	s.behind += drawn.at.Sub(passedAt(path, drawn))
	length := 0.0
	for i := range path[1:] {
		length += path[i].distance(path[i+1])
	}
	trueSpeed := length / path[len(path)-1].at.Sub(path[0].at).Seconds()
	if ratio := last.distance(drawn) / drawn.at.Sub(last.at).Seconds() / trueSpeed; ratio < 0.5 || ratio > 1.5 {
		s.hitches++
	}
}

// passedAt returns when a path came nearest to a point.
func passedAt(path []sample, p sample) (at time.Time) {
	nearest := math.Inf(1)
	for i, b := range path[1:] {
		a := path[i]
		dx, dz := b.x-a.x, b.z-a.z
		along := max(0, min(((p.x-a.x)*dx+(p.z-a.z)*dz)/max(dx*dx+dz*dz, 1e-12), 1))
		if d := p.distance(sample{x: a.x + along*dx, z: a.z + along*dz}); d < nearest {
			nearest, at = d, a.at.Add(time.Duration(along*float64(b.at.Sub(a.at))))
		}
	}
	return at
}
