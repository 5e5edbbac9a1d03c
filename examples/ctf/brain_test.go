package main

import (
	"flag"
	"math"
	"testing"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

var (
	captures = flag.Int("captures", 1, "that win each of the bots' rounds")
	seed     = flag.Uint64("seed", 1, "of the bots' rounds")
)

// A deaf client keeps nothing that it is sent.
type deaf struct{}

func (deaf) Send(room.Frame)    {}
func (deaf) Close(proto.Reason) {}

// botsAlone starts five bots a side. Bots play only while a person has a seat, so
// there is one in an eleventh, whom sitOut keeps from playing.
func botsAlone(t *testing.T) *rig {
	g, cfg := newGame(settings{fields: fieldsOf(t, "maps"), bots: seats, goal: *captures}, *seed)
	cfg.MaxPlayers++
	// Nobody looks. With no hook at all, a replay's snapshots would be smaller than the game's.
	cfg.Hooks.Visible = func(*room.World, *room.Player, *room.Player) bool { return true }
	r := open(t, g, cfg)
	peer, err := r.room.Connect(deaf{}, room.PeerInfo{})
	r.NoErr(err)
	peer.Receive(room.Frame{Data: proto.Join{Version: proto.Version}.Append(nil), Text: true})
	return r
}

func (r *rig) sitOut(w *room.World) { r.match.Kill(w, r.match.Of(w.Player(0))) }

func TestTenBotRounds(t *testing.T) {
	r := botsAlone(t)
	type stay struct {
		at    level.Vec
		ticks int
	}
	stays, longest, wins := map[*fighter]*stay{}, 0, [2]int{}
	crossers := map[*fighter]bool{} // of the bridge of Oasis
	for round := 1; round <= 10; round++ {
		ticks := 0
		for ; r.match.Round() < round || r.match.Playing(); ticks++ {
			r.NoErr(r.room.Post(r.sitOut))
			r.wait(1)
			for f := range r.match.Players() {
				if at := physics.Feet(f.Body()); stays[f] == nil || !f.Alive() || stays[f].at.Distance(at) > 2 {
					stays[f] = &stay{at: at}
				}
				if b := f.Body(); r.field().Name == "oasis" && b.Ground && b.Y == 3 && math.Hypot(b.X, b.Z) < 10 {
					crossers[f] = true
				}
				stays[f].ticks++
				if longest = max(longest, stays[f].ticks); longest >= 10*second {
					t.Fatalf("%s has been stuck for 10 s at %.1f on %s", f.Name(), stays[f].at, r.field().Name)
				}
			}
		}
		frags := 0
		for f := range r.match.Players() {
			frags += f.Stats[kills]
		}
		t.Logf("round %d, %s: %d:%d after %d s, with %d kills", round, r.field().Name, r.score()[red], r.score()[blue], ticks/second, frags)
		r.True(r.score() != [2]int{})
		for _, side := range []int{red, blue} {
			if r.score()[side] > r.score()[other(side)] {
				wins[side]++
			}
		}
	}
	var bots [2]int
	for f := range r.match.Players() {
		if f.Bot() {
			bots[f.Team()]++
		}
	}
	r.Equal(bots, [2]int{5, 5})
	t.Logf("red won %d and blue %d; the longest that a bot kept within 2 m was %.1f s", wins[red], wins[blue], float64(longest)/second)
	r.True(len(crossers) >= seats/2)
	r.True(wins[red] > 0 && wins[blue] > 0)
}
