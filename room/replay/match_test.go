package replay_test

import (
	"bytes"
	"io"
	"math"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/entity"
	"github.com/tinyfps/tinyfps/room/replay"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

const gateMap = `{"sectors": [
	{"pts": [[0,0],[12,0],[12,12],[0,12]], "floor": 0, "ceil": 4},
	{"pts": [[12,0],[14,0],[14,12],[12,12]], "floor": 0, "ceil": 4, "tag": "gate"}
], "spawns": [[3,3,0],[9,3,0],[6,9,0]]}`

const second = proto.TickRate

func start(is *is.I, cfg room.Config) (*room.Room, *roomtest.Clock) {
	r, err := room.New(cfg)
	is.NoErr(err)
	clock := new(roomtest.Clock)
	r.Start(clock.Every)
	return r, clock
}

// script is a game in which a little of everything happens, at set times. Players
// see nobody, and spectators everybody.
func script(is *is.I) room.Hooks {
	var (
		things entity.Set
		flag   *entity.Entity
		phase  = map[string]string{"name": "first"}
	)
	return room.Hooks{
		Visible: func(_ *room.World, viewer, _ *room.Player) bool { return viewer == nil },
		Welcome: func(_ *room.World, _ *room.Player, send func(string, any)) { send("phase", phase) },
		Tick: func(w *room.World) {
			switch w.Ticks() {
			case 1:
				flag = things.Add(w, "flag", level.Vec{X: 6, Z: 6})
			case 1 * second:
				is.NoErr(w.MoveSector("gate", 2, 4, 1))
				w.Send(w.Player(0), "whisper", nil)
			case 3 * second:
				flag.Follow(w.Player(1), level.Vec{Y: 2})
				w.Broadcast("taken", nil)
			case 5 * second:
				w.SetLevel(nil)
				flag.Remove()
				phase["name"] = "second"
				w.Broadcast("phase", phase)
			case 6 * second:
				things.Add(w, "rocket", level.Vec{}).Fly(level.Vec{X: 2, Y: 1, Z: 2}, level.Vec{X: 4}, 0)
			}
			w.Publish("score", map[string]uint64{"red": w.Ticks() / second})
			things.Publish(w)
		},
	}
}

// playScript records eight seconds of three who run in circles, one of whom leaves
// after seven. It returns the recording, a live spectator, and a player.
func playScript(is *is.I) (file []byte, live, ann *roomtest.Conn) {
	l, err := level.Parse([]byte(gateMap))
	is.NoErr(err)
	r, clock := start(is, room.Config{Name: "secret-room", Level: l, Hooks: script(is), MaxSpectators: 1, SpectatorDelay: -1})
	var out bytes.Buffer
	recorder := replay.Record(r, &out)
	live = roomtest.Connect(r, room.PeerInfo{})
	live.Say(proto.Join{Watch: true, Version: proto.Version})

	var players []*roomtest.Conn
	for _, name := range []string{"Ann", "Bob", "Cy"} {
		identity := room.Identity{ID: "secret-id-" + name, Data: map[string]string{"mail": "secret-mail"}}
		players = append(players, roomtest.JoinAs(r, room.PeerInfo{Name: name, Identity: identity}))
	}
	for tick := range 8 * second {
		if tick == 7*second {
			players[2].Peer.Disconnect(proto.Normal)
		}
		for i, p := range players {
			p.Input(proto.Forward, float64(i)+2*math.Pi*float64(tick)/(1.5*second), 0)
		}
		clock.Advance(proto.TickDuration)
	}
	r.Close(proto.Normal)
	is.NoErr(recorder.Wait())
	return out.Bytes(), live, players[0]
}

// readAll returns the frames of a file, and what ended them.
func readAll(file io.Reader) (frames []replay.Frame, err error) {
	r, err := replay.NewReader(file)
	for err == nil {
		var f replay.Frame
		if f, err = r.Next(); err == nil {
			frames = append(frames, f)
		}
	}
	return frames, err
}

func lengthOf(frames []replay.Frame) time.Duration {
	if len(frames) == 0 {
		return 0
	}
	return frames[len(frames)-1].Time
}
