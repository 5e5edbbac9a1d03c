package room_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
	"github.com/tinyfps/tinyfps/transport/web/test/testdata/rules"
)

func seesAllButLurkers(_ *room.World, _ *room.Player, t *room.Thing) bool { return t.Kind != "lurker" }

func TestASnapshotIsTheSameWhereverAHiddenActorIs(t *testing.T) {
	record := func(lurker level.Vec) []byte {
		r := newRoom(t, room.Config{Level: plain(t), Hooks: room.Hooks{Sees: seesAllButLurkers}})
		ann := roomtest.Join(r, "Ann")
		spawnActor(t, r, room.ActorConfig{At: level.Vec{X: -21}, Solid: true}, room.Intent{})
		spawnActor(t, r, room.ActorConfig{Kind: "lurker", At: lurker}, room.Intent{})
		r.Tick()
		is.New(t).Equal(len(ann.Actors()), 1)
		return ann.Snapshot().Extras.Actors
	}
	is.New(t).True(bytes.Equal(record(level.Vec{X: -50, Z: -30}), record(level.Vec{X: -40, Z: -60})))
}

func TestAClientThatClaimsToLagLearnsOfNoDistantHiddenActor(t *testing.T) {
	r := newRoom(t, room.Config{Level: plain(t), Rules: rules.Rules, Hooks: room.Hooks{Sees: seesAllButLurkers}})
	ann := roomtest.Join(r, "Ann")
	spawnActor(t, r, room.ActorConfig{Kind: "lurker", At: level.Vec{X: -16}, Solid: true}, room.Intent{})
	for range 20 {
		r.Tick()
		is.New(t).Equal(len(ann.Actors()), 0)
		ann.Step(proto.Input{Keys: rules.Dash, Among: ann.Snapshot().Tick - 1000, HasAmong: true})
	}
}

// A client ignores snapshots until it has the map, and an actor at rest is seldom repeated.
func TestTheActorsOfANewLevelAreSentOnceTheClientHasIt(t *testing.T) {
	r := newRoom(t, room.Config{})
	slow := roomtest.Join(r, "Slow")
	conn := &lastSnapshot{}
	peer, err := r.Connect(conn, room.PeerInfo{})
	is.New(t).NoErr(err)
	peer.Receive(room.Frame{Data: proto.Join{Version: proto.Version}.Append(nil), Text: true})
	inRoom(t, r, func(w *room.World) { w.SetLevel(plain(t)) })
	spawnActor(t, r, room.ActorConfig{At: level.Vec{X: 15}}, room.Intent{})
	for range 20 {
		r.Tick()
	}
	peer.Receive(room.Frame{Data: proto.Load{}.Append(nil), Text: true})
	updates := 0
	for range 4 {
		r.Tick()
		var list proto.ActorList
		is.New(t).NoErr(list.Decode(conn.Extras.Actors, roomtest.Texts[proto.Kinds](slow)[0]))
		updates += len(list.Updates)
	}
	is.New(t).True(updates > 0)
}

// A lastSnapshot is a connection that answers nothing by itself.
type lastSnapshot struct{ proto.Snapshot }

func (c *lastSnapshot) Close(proto.Reason) {}

func (c *lastSnapshot) Send(f room.Frame) {
	if f.Kind == room.Snapshot {
		_ = c.Decode(f.Data)
	}
}

func TestOneLostSnapshotDoesNotHideANewActor(t *testing.T) {
	is, r := is.New(t), newRoom(t, room.Config{Level: plain(t)})
	ann := roomtest.Join(r, "Ann")
	spawnActor(t, r, room.ActorConfig{At: level.Vec{X: -15}}, room.Intent{})
	updates := 0
	for range 20 {
		r.Tick()
		var list proto.ActorList
		is.NoErr(list.Decode(ann.Snapshot().Extras.Actors, proto.Kinds{{}}))
		updates += len(list.Updates)
	}
	is.Equal(updates, 2)
	// A snapshot could overtake a frame that has a topic, and is of no use without the kinds.
	kinds := slices.IndexFunc(ann.Frames(), func(f room.Frame) bool { return bytes.Contains(f.Data, []byte(`"_actors"`)) })
	is.Equal(ann.Frames()[kinds].Topic, "")
}
