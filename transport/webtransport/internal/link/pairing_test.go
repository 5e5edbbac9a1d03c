package link

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/proto"
)

// A model is a client and a room on simulated time.
type model struct {
	step  time.Duration // between the client's inputs
	phase time.Duration // of the room's wake-ups
	every int           // ticks between snapshots
	loss  float64
}

// run returns the share of inputs that had a datagram of their own, and the share of
// snapshots that would have had a newer input if all had.
func (m model) run() (datagrams, late float64) {
	const snapshots = 3000
	type flight struct {
		due   time.Duration
		count uint32
	}
	var p pairing
	var up, down []flight
	var inputs, taken, possible uint32
	var held []flight
	rng := rand.New(rand.NewPCG(1, 1))
	for n := range snapshots {
		wake := m.phase + time.Duration(n*m.every)*proto.TickDuration
		for now := time.Duration(inputs) * m.step; now < wake; now += m.step {
			for ; len(down) > 0 && down[0].due <= now; down = down[1:] {
				p.acknowledge(down[0].count)
			}
			inputs++
			if f := (flight{now + oneWay, inputs}); p.hold(inputs) {
				held = append(held, f)
			} else if datagrams++; rng.Float64() >= m.loss {
				up = append(up, f)
			}
		}
		for ; len(up) > 0 && up[0].due <= wake; up = up[1:] {
			taken = up[0].count
		}
		for ; len(held) > 0 && held[0].due <= wake; held = held[1:] {
			possible = held[0].count
		}
		if possible > taken {
			late++
		}
		if rng.Float64() >= m.loss {
			down = append(down, flight{wake + oneWay, taken})
		}
	}
	return datagrams / float64(inputs), late / snapshots
}

func TestPairingHalvesTheDatagramsAndDelaysNoInput(t *testing.T) {
	is := is.New(t)
	for phase := time.Millisecond; phase < 2*proto.TickDuration; phase += 3 * time.Millisecond {
		datagrams, late := model{step: proto.TickDuration, phase: phase, every: 2}.run()
		is.True(datagrams < 0.55)
		is.Equal(late, 0.0)
	}
}

func TestPairingFollowsAClockThatDrifts(t *testing.T) {
	is := is.New(t)
	for _, drift := range []time.Duration{-proto.TickDuration / 1000, proto.TickDuration / 1000} {
		datagrams, late := model{step: proto.TickDuration + drift, every: 2}.run()
		is.True(datagrams < 0.6)
		is.True(late < 0.04)
	}
}

func TestInputsAreNotPairedWhereThatWouldCostTime(t *testing.T) {
	is := is.New(t)
	datagrams, _ := model{step: proto.TickDuration, phase: time.Millisecond, every: 1}.run()
	is.Equal(datagrams, 1.0) // each input has a snapshot of its own
	datagrams, late := model{step: proto.TickDuration, phase: time.Millisecond, every: 2, loss: 0.05}.run()
	is.True(datagrams > 0.95 && late < 0.01)
}
