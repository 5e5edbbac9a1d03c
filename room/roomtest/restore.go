package roomtest

import (
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

// Restore saves a room, which goes on, and returns a second one that is restored from that with a new
// config, as after a deploy. It stands still until it is started and its players are back: see [Conn.Resume].
//
// With more than two players a started room takes two ticks at a time. For the two rooms to keep in
// step on one clock, save at a moment when the first has just woken.
func Restore(r *room.Room, cfg room.Config) (*room.Room, error) {
	var checkpoint *room.Checkpoint
	var err error
	saved := make(chan struct{})
	r.Save(func(c *room.Checkpoint, failure error) {
		checkpoint, err = c, failure
		close(saved)
	})
	if <-saved; err != nil {
		return nil, err
	}
	data, maps := checkpoint.Encode()
	return room.Restore(cfg, data, func(id string) (*level.Level, error) { return level.Parse(maps[id].Message()) })
}

// Resume returns a new connection that claims this one's seat, or its place in line, in the same room or in a restored one.
func (c *Conn) Resume(r *room.Room) *Conn {
	next := Connect(r, c.info)
	next.token = c.token
	if seats := Texts[proto.Seat](c); len(seats) > 0 {
		next.token = seats[len(seats)-1].Token
	}
	c.mu.Lock()
	next.seq, next.answersLoads = c.seq, true
	c.mu.Unlock()
	next.Say(proto.Join{Version: proto.Version, Token: next.token})
	return next
}
