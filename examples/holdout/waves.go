package main

import (
	"fmt"
	"slices"
	"time"

	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/match"
)

const (
	restTime = 10 * time.Second // unless a flag says otherwise
	// Monsters come in packs, each from one lair.
	packSize = 6
	packTime = 12 * time.Second // from one to the next, against one player in the first wave
	fileTime = time.Second / 4  // between two of a pack
	mostOut  = 60
)

// announceWave starts the rest before a wave.
func (g *game) announceWave(w *room.World, number int) {
	g.wave, g.queue, g.resting, g.next = number, nil, true, match.After(w, g.rest)
	g.label = fmt.Sprint("Wave ", number)
}

// pressure is how many times more monsters the players face than one would alone.
func (g *game) pressure() float64 {
	pressure := 0.4
	for s := range g.match.Players() {
		if !s.Away() {
			pressure += 0.6
		}
	}
	return pressure
}

// muster fills the queue. Gazers join in from the second wave, and brutes from the third.
func (g *game) muster() {
	n := float64(g.wave)
	enlist := func(breed string, each float64) {
		g.queue = append(g.queue, slices.Repeat([]string{breed}, int(each*g.pressure()+0.5))...)
	}
	enlist("ghoul", 6+2*n)
	if g.wave >= 2 {
		enlist("gazer", 0.4+0.4*n)
	}
	if g.wave >= 3 {
		enlist("brute", 0.5+0.17*(n-3))
	}
	g.match.Rand().Shuffle(len(g.queue), func(i, j int) { g.queue[i], g.queue[j] = g.queue[j], g.queue[i] })
}

func (g *game) runWave(w *room.World) {
	out := 0
	for _, m := range g.monsters {
		if m.act != dying {
			out++
		}
	}
	switch {
	case g.resting:
		g.recuperate(w)
		if g.next.Done(w) {
			g.resting = false
			g.muster()
			g.pickLair(w)
		}
	case len(g.queue)+out == 0:
		g.announceWave(w, g.wave+1)
	case len(g.queue) > 0 && out < mostOut && (g.next.Done(w) || out == 0):
		g.release(w)
		out++
	}
	if now := (wave{g.wave, len(g.queue) + out, g.resting}); now != g.published {
		g.published = now
		w.Publish("wave", now)
	}
}

// release lets the next monster out. Packs follow each other faster in each wave.
func (g *game) release(w *room.World) {
	g.spawn(w, g.queue[0])
	g.queue, g.next = g.queue[1:], match.After(w, fileTime)
	if len(g.queue)%packSize == 0 {
		g.next = match.After(w, time.Duration(float64(packTime)/g.pressure()/(0.87+0.13*float64(g.wave))))
		g.pickLair(w)
	}
}
