package room

import (
	"cmp"
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// This file is how a game changes the map.

// Level returns the room's map, with its doors and lifts as they are now. If it
// has any, it is the room's own, and like the World is for use in hooks only.
func (w *World) Level() *level.Level { return w.enter().cfg.Level }

// Lock stops players from setting off the doors and lifts that have a tag, or lets
// them again. One that is on its way finishes its trip. Unlocking also sends back
// what [World.MoveSector] has moved. A tag that no sector has is an error.
func (w *World) Lock(tag string, locked bool) error {
	return w.enter().movers.Lock(w.Level(), tag, locked)
}

// MoveSector locks the sectors that have a tag, and sends their floors and ceilings
// to new heights at a speed in m/s. They set out in half a second, so that clients
// hear of it in time, and wait for any player whom they would crush.
func (w *World) MoveSector(tag string, floor, ceil, speed float64) error {
	return w.enter().movers.Move(w.Level(), tag, floor, ceil, speed)
}

// SetLevel changes the room's map, and respawns every player on it. Nil is Hall.
// Connections and seats stay, and a player stands at its spawn while its client
// takes the map. The same map again starts its doors and lifts afresh.
func (w *World) SetLevel(l *level.Level) {
	r := w.enter()
	r.movers = new(level.Movers) // A game may still hold the last level, which shows the old ones.
	l = cmp.Or(l, level.Hall()).With(r.movers)
	r.movers.SetTick(l, float64(r.tick))
	r.cfg.Level, r.nextSpawn = l, 0
	r.levels, r.levelSince = r.levels+1, r.tick
	for _, p := range r.players {
		p.body.X = math.Inf(1) // out of the way of those who are placed first
	}
	spawns := l.Spawns()
	for _, p := range r.players {
		p.body.State = p.body.Placed(physics.Spawn(l, r.pickSpawn(spawns, p, true)))
		p.body.Motion, _ = l.ReadMotion(p.body.changes) // SetMotion has checked them.
		p.respawns++
		p.trail = trail{}
	}
	r.afterRoster(r.tellLevel)
}

// tellLevel sends the level to those who have an older one. It takes effect with
// the roster that follows.
func (r *rules) tellLevel() {
	for _, p := range r.peers {
		if p.live() {
			r.changeLevel(p, r.cfg.Level, r.levels)
		}
	}
	r.record(event{level: r.cfg.Level, levels: r.levels})
	r.tellRoster()
	for _, p := range r.players {
		if p.peer != nil && p.peer.can&canRespawn != 0 {
			r.sendText(p.peer, proto.Respawn{ID: p.ID(), Yaw: p.body.Yaw})
		}
	}
}

// firstLevel gives a client that has had no roster the level with a number.
func (r *rules) firstLevel(p *Peer, l *level.Level, number int) {
	if p.levels = number; !l.IsHall() || p.info.Observer {
		r.sendMap(p, l)
	}
}

// changeLevel gives any other client the level with a number, unless it has that one.
func (r *rules) changeLevel(p *Peer, l *level.Level, number int) {
	if p.levels == number {
		return
	}
	p.levels = number
	if p.can&canMove != 0 && p.can&canMap != 0 {
		p.loading++
		r.sendText(p, proto.Load{Bytes: len(mapFrame(l, p.can).Data)})
	}
	r.sendMap(p, l)
}

func (r *rules) sendMap(p *Peer, l *level.Level) {
	switch {
	case p.can&canMap != 0:
		p.conn.Send(mapFrame(l, p.can))
	case !p.info.Bot && !l.IsHall():
		r.cfg.Logger.Warn("a client that takes no maps is in a room that is not on Hall; unless it holds the map itself, it will rubber-band")
	}
}

func mapFrame(l *level.Level, can features) Frame {
	if can&canGzip != 0 {
		return Frame{Data: l.GzipMessage(), Shared: true}
	}
	return Frame{Data: l.Message(), Text: true, Shared: true}
}
