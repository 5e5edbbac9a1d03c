package roomtest

import (
	"os"
	"path/filepath"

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
	checkpoint, err := save(r)
	if err != nil {
		return nil, err
	}
	data, maps := checkpoint.Encode()
	return room.Restore(cfg, data, func(id string) (*level.Level, error) { return level.Parse(maps[id].Message()) })
}

const roomFile = "saved.room"

// SaveTo saves a room, which goes on, with its maps in a folder. Kept as test data, that lets the
// tests of later builds call [RestoreFrom].
func SaveTo(r *room.Room, folder string) error {
	checkpoint, err := save(r)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o750); err != nil {
		return err
	}
	data, maps := checkpoint.Encode()
	for id, l := range maps {
		if err := os.WriteFile(filepath.Join(folder, id+".json"), l.Message(), 0o600); err != nil {
			return err
		}
	}
	return os.WriteFile(filepath.Join(folder, roomFile), data, 0o600)
}

// RestoreFrom restores the room that [SaveTo] wrote. It fails where a deploy would decline that room.
func RestoreFrom(folder string, cfg room.Config) (*room.Room, error) {
	data, err := os.ReadFile(filepath.Join(folder, roomFile))
	if err != nil {
		return nil, err
	}
	return room.Restore(cfg, data, func(id string) (*level.Level, error) { return level.Load(filepath.Join(folder, id+".json")) })
}

func save(r *room.Room) (checkpoint *room.Checkpoint, err error) {
	saved := make(chan struct{})
	r.Save(func(c *room.Checkpoint, failure error) {
		checkpoint, err = c, failure
		close(saved)
	})
	<-saved
	return checkpoint, err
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
