package client_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/interp"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport/client"
)

// corridor is flat and runs toward -z, 10 m to a sector.
func corridor(t *testing.T, sectors int) *level.Level {
	m := level.Map{Spawns: []level.Spawn{{X: 0, Z: -1}, {X: 3, Z: -1}}}
	for i := range sectors {
		near, far := -10*float64(i), -10*float64(i+1)
		m.Sectors = append(m.Sectors, level.Sector{Pts: [][2]float64{{-5, far}, {5, far}, {5, near}, {-5, near}}, Ceil: 4})
	}
	l, err := level.Compile(m)
	is.New(t).NoErr(err)
	return l
}

func TestRunnerIsDrawnAtAnEvenSpeedThroughJitter(t *testing.T) {
	for _, stockRate := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			is := is.New(t)
			n := newNetwork(t, newHub(t, room.Config{Level: corridor(t, 10), StockRate: stockRate}))
			n.jitter = 10 * time.Millisecond
			runner, viewer := n.dial(client.Config{Name: "Ann"}), n.dial(client.Config{Name: "Bob"})
			var squares, frames, last float64
			var own client.View
			for i := range 600 {
				own = mustPlay(t, runner, proto.Forward, frame)
				v, err := viewer.Update(0)
				is.NoErr(err)
				if i > 120 {
					miss := (last-v.Others[0].Z)/0.1 - 1
					squares, frames = squares+miss*miss, frames+1
					is.True(v.Others[0].Z > own.Self.Z && v.Others[0].Z < own.Self.Z+1.5)
				}
				if len(v.Others) > 0 {
					last = v.Others[0].Z
				}
			}
			judder := math.Sqrt(squares / frames)
			t.Logf("speed is off by %.1f%% RMS", 100*judder)
			is.True(judder < 0.12)
			is.Equal(own.Corrections, 0)
			is.True(own.Self.Z < -59)
		})
	}
}

func TestWatchAFullRoomThenTakeASeat(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		is := is.New(t)
		n := newNetwork(t, newHub(t, room.Config{MaxPlayers: 1}))
		ann := n.dial(client.Config{Name: "Ann"})
		_, err := n.try(client.Config{})
		is.True(errors.Is(err, client.ErrFull))

		bob := n.dial(client.Config{Name: "Bob", Watch: true})
		is.NoErr(bob.Join())
		v := mustPlay(t, bob, proto.Forward, time.Second)
		is.True(!v.Playing && v.Roster.You == proto.NoSeat && len(v.Others) == 1 && v.Level.IsHall())
		is.Equal(len(eventsOf[proto.Full](v)), 1)

		ann.Close()
		_, err = ann.Update(0)
		is.Equal(err, proto.Normal)
		is.Equal(ann.Send("hello", nil), proto.Normal)
		is.Equal(len(mustPlay(t, bob, 0, time.Second).Others), 0) // her seat was not held
		time.Sleep(2 * time.Minute)                               // an empty room is quiet, not dead
		is.NoErr(bob.Join())
		v = mustPlay(t, bob, 0, time.Second)
		is.True(v.Playing && v.Roster.Players[0].Name == "Bob")
		is.Equal(len(n.dialled()), 3)

		n.cut()
		is.True(mustPlay(t, bob, 0, time.Second).Playing) // back as a player
	})
}

func TestLargeMapArrivesWhole(t *testing.T) {
	l := corridor(t, 800)
	synctest.Test(t, func(t *testing.T) {
		is := is.New(t)
		is.True(len(l.Message()) > 64<<10) // past what a hub queues for a client
		c := newNetwork(t, newHub(t, room.Config{Level: l})).dial(client.Config{})
		v := mustPlay(t, c, proto.Forward, time.Second)
		is.True(bytes.Equal(v.Level.Message(), l.Message()) && v.Playing && v.Corrections == 0)
	})
}

func TestGameMessagesAndRespawn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		is := is.New(t)
		type note struct{ Text string }
		hooks := room.Hooks{Message: func(w *room.World, p *room.Player, m proto.Message) {
			var got note
			_ = m.Decode(&got)
			w.Send(p, "echo", got)
			if m.Type == "die" {
				_ = w.Teleport(p, level.Spawn{X: 2, Z: -50, Yaw: 2})
			}
		}}
		c := newNetwork(t, newHub(t, room.Config{Level: corridor(t, 10), Hooks: hooks})).dial(client.Config{})
		texts := []string{"", strings.Repeat("a", 104), strings.Repeat("b", 105), strings.Repeat("é", 1000)} // about 126 bytes, a frame's length changes form
		for _, text := range texts {
			is.NoErr(c.Send("say", note{text}))
		}
		is.True(c.Send("roster", nil) != nil)
		is.True(c.Send("say", note{strings.Repeat("a", 70000)}) != nil)
		echoes := eventsOf[proto.Message](mustPlay(t, c, 0, time.Second))
		is.Equal(len(echoes), len(texts))
		for i, m := range echoes {
			var got note
			is.NoErr(m.Decode(&got))
			is.Equal(got.Text, texts[i])
		}

		c.Turn(-1, 0.5)
		is.NoErr(c.Send("die", nil))
		for len(eventsOf[proto.Respawn](mustPlay(t, c, 0, frame))) == 0 {
		}
		c.Turn(0.25, 0)
		v := mustPlay(t, c, 0, time.Second)
		is.Equal(v.Self, proto.Body{X: 2, Z: -50, Yaw: 2.25, Ground: true})
		is.Equal(v.Corrections, 0)
	})
}

func TestAimListsThoseNearestItsLine(t *testing.T) {
	is := is.New(t)
	v := client.View{Playing: true}
	for id := range 100 { // the first fifty are behind, and the rest ever nearer the line
		body := proto.Body{X: float64(99 - id), Z: -30}
		if id < 50 {
			body = proto.Body{Z: 40}
		}
		v.Others = append(v.Others, interp.Drawn{Body: body, Seen: proto.Seen{ID: id, From: 65534, To: 65535, Frac: 1.0 / 3}})
	}
	aim := v.Aim()
	is.Equal(fmt.Sprint(len(aim.Seen), aim.Seen[0].ID, aim.Seen[31].ID, v.Others[0].ID), "32 99 68 0")
	m, err := proto.NewMessage("fire", aim)
	is.NoErr(err)
	is.True(len(m.JSON) < 4096)
}
