package room_test

import (
	"testing"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

func TestRoomsShareOneCompressedMap(t *testing.T) {
	is, l := is.New(t), works(t)
	first := roomtest.Join(newRoom(t, room.Config{Level: l}), "")
	r := newRoom(t, room.Config{})
	later, recorder := roomtest.Join(r, ""), roomtest.JoinAs(r, room.PeerInfo{Observer: true})
	is.NoErr(r.Post(func(w *room.World) { w.SetLevel(l) }))

	for _, c := range []*roomtest.Conn{first, later} {
		var maps []room.Frame
		for _, f := range c.Frames() {
			if !f.Text {
				maps = append(maps, f)
			}
		}
		is.Equal(len(maps), 1)
		is.True(maps[0].Shared && maps[0].Kind == room.Reliable && maps[0].Topic == "")
		is.True(&maps[0].Data[0] == &l.GzipMessage()[0])
		is.Equal(c.Level().Message(), l.Message())
	}
	is.Equal(roomtest.Texts[proto.Load](later), []proto.Load{{Bytes: len(l.GzipMessage())}})
	is.Equal(types(recorder), []string{"map", "roster", "_load", "map", "roster"})
	is.Equal(recorder.Frames()[3].Data, l.Message()) // A replay has it as text.
}
