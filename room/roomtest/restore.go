package roomtest

import (
	"os"
	"path/filepath"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

// Restore saves r and returns a second room that is restored from the checkpoint with a new config, as
// after a deploy. r keeps running. The new room is paused until it is started and its players reconnect:
// see [Conn.Resume].
//
// A started room with more than two players runs two ticks per wake-up. To keep both rooms in step on one
// clock, call Restore right after a wake-up of r.
func Restore(r *room.Room, cfg room.Config) (*room.Room, error) {
	checkpoint, err := save(r)
	if err != nil {
		return nil, err
	}
	data, maps := checkpoint.Encode()
	return room.Restore(cfg, data, func(id string) (*level.Level, error) { return level.Parse(maps[id].Message()) })
}

const roomFile = "saved.room"

// SaveTo saves a room and its maps in a folder. The room keeps running. Keep the folder as test data, so
// that the tests of later builds can call [RestoreFrom].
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

// RestoreFrom restores the room that [SaveTo] wrote. It returns an error if a deploy would decline that
// room.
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

// Resume returns a new connection that claims the seat or queue position of c, in the same room or in a
// restored room.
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
