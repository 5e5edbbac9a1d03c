package main

import (
	"bytes"
	"cmp"
	"time"

	"github.com/tinyfps/tinyfps/interp"
	"github.com/tinyfps/tinyfps/interp/predict"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

// settling is how many ticks pass before a scene starts.
const settling = 60

// A frame is what a client heard and did before it drew, and what it drew.
type frame struct {
	Now         float64      `json:"now"`   // ms
	Heard       []any        `json:"heard"` // text, or a snapshot in base64
	Keys        proto.Keys   `json:"keys"`
	Turn        float64      `json:"turn"`
	Self        []float64    `json:"self"` // x, y, z and yaw
	Others      [][3]float64 `json:"others"`
	Heights     []float64    `json:"heights"` // the floor and ceiling of each sector that moves
	Corrections int          `json:"corrections"`
}

// A line holds frames for some ticks.
type line struct{ slots [][]room.Frame }

func (l *line) Close(proto.Reason) {}

func (l *line) Send(f room.Frame) {
	f.Data = bytes.Clone(f.Data)
	l.slots[len(l.slots)-1] = append(l.slots[len(l.slots)-1], f)
}

func (l *line) tick() (due []room.Frame) {
	due, l.slots = l.slots[0], append(l.slots[1:], nil)
	return due
}

type client struct {
	id        int
	peer      *room.Peer
	up, down  line
	timeline  interp.Timeline
	predictor *predict.Predictor
}

func play(l *level.Level, s scene, trip int) (frames []frame) {
	hooks := room.Hooks{Join: func(w *room.World, p *room.Player) error { return w.Teleport(p, s.starts[p.ID()]) }}
	if s.game != nil {
		hooks.Tick = func(w *room.World) { s.game(w, int(w.Ticks())-settling) }
	}
	r, err := room.New(room.Config{Level: l, Solid: s.solid, StockRate: true, Hooks: hooks})
	check(err)
	var clients [2]client
	for i := range clients {
		c := &clients[i]
		c.id, c.predictor = i, predict.New(l)
		c.up.slots, c.down.slots = make([][]room.Frame, trip/2), make([][]room.Frame, trip/2+1)
		c.peer, err = r.Connect(&c.down, room.PeerInfo{})
		check(err)
		c.peer.Receive(room.Frame{Text: true, Data: proto.Join{Version: proto.Version}.Append(nil)})
	}
	for tick := -settling; tick < cmp.Or(s.seconds, 4)*proto.TickRate; tick++ {
		for i := range clients {
			for _, f := range clients[i].up.tick() {
				clients[i].peer.Receive(f)
			}
		}
		r.Tick()
		for i := range clients {
			// The fraction keeps frames off the exact boundaries of steps.
			f := frame{Now: float64(tick+settling) * 16.671875}
			if tick >= 0 {
				f.Keys, f.Turn = s.keys(i, tick)
			}
			if clients[i].draw(&f); i == 0 {
				frames = append(frames, f)
			}
		}
	}
	return frames
}

func (c *client) draw(f *frame) {
	now := time.Unix(0, int64(f.Now*1e6))
	for _, heard := range c.down.tick() {
		if !proto.IsGzipMap(heard.Data) { // Both ends are given the level beforehand.
			f.Heard = append(f.Heard, c.hear(heard, now))
		}
	}
	c.predictor.Turn(f.Turn, 0)
	for _, in := range c.predictor.Advance(now, f.Keys, nil) {
		c.up.Send(room.Frame{Data: in.Append(nil)})
	}
	if self, ok := c.predictor.View(); ok {
		f.Self = []float64{self.X, self.Y, self.Z, self.Yaw}
	}
	var others []interp.Drawn
	for _, d := range c.timeline.At(now, nil) {
		if d.ID != c.id {
			others = append(others, d)
		}
	}
	picture := c.predictor.Scene(others, nil)
	for _, d := range others {
		f.Others = append(f.Others, [3]float64{d.X, d.Y, d.Z})
	}
	for piece := range picture.Pieces() {
		if sector := picture.PieceEdges(piece)[0].Front; picture.Moves(sector) {
			floor, ceil := picture.Heights(sector)
			f.Heights = append(f.Heights, floor, ceil)
		}
	}
	f.Corrections = c.predictor.Corrections()
}

// hear takes a frame, and returns it as it is to be recorded.
func (c *client) hear(f room.Frame, now time.Time) any {
	if !f.Text {
		var s proto.Snapshot
		check(s.Decode(f.Data))
		c.timeline.Push(s, now)
		c.predictor.Take(s, c.id, nil)
		return f.Data
	}
	text, err := proto.DecodeText(f.Data)
	check(err)
	if m, ok := text.(proto.Respawn); ok {
		if c.timeline.Respawn(m.ID); m.ID == c.id {
			c.predictor.Respawn(m.Yaw)
		}
	}
	return string(f.Data)
}
