package room_test

import (
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

func TestPublishedStateReachesEveryoneOnce(t *testing.T) {
	is := is.New(t)
	type score struct{ N int }
	r := newRoom(t, room.Config{Hooks: room.Hooks{
		Welcome: func(_ *room.World, _ *room.Player, send func(string, any)) { send("welcome", nil) },
	}})
	publish := func(t string, n int) { is.NoErr(r.Post(func(w *room.World) { w.Publish(t, score{n}) })) }
	ann := roomtest.Join(r, "Ann")
	publish("red", 1)
	publish("blue", 1)
	publish("red", 1) // no change
	publish("red", 2)
	publish("roster", 1) // not a game's to send
	is.Equal(types(ann), []string{"seat", "roster", "welcome", "red", "blue", "red"})

	drop(ann)
	publish("red", 3)
	for _, c := range []*roomtest.Conn{resume(r, ann, ""), watch(r), joinStock(r, "Bob")} {
		is.Equal(roomtest.Messages[score](c, "red"), []score{{3}})
		is.Equal(roomtest.Messages[score](c, "blue"), []score{{1}})
	}
	is.Equal(types(watch(r)), []string{"roster", "red", "blue", "welcome"})
}
