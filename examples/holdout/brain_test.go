package main

import (
	"flag"
	"slices"
	"testing"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

var seeds = flag.Int("seeds", 0, "how many whole games four bots play")

// deaf is a connection that keeps nothing.
type deaf struct{}

func (deaf) Send(room.Frame)    {}
func (deaf) Close(proto.Reason) {}

// botsAlone has four bots. They play only while a person has a seat, so there is a fifth for one who is away.
func botsAlone(t *testing.T, firstWave int, seed uint64) *rig {
	r := &rig{I: is.New(t), game: newGame(settings{level: theKeep, bots: seats, firstWave: firstWave, rest: restTime}, seed)}
	cfg := r.config()
	cfg.MaxPlayers++
	var err error
	r.room, err = room.New(cfg)
	r.NoErr(err)
	peer, err := r.room.Connect(deaf{}, room.PeerInfo{})
	r.NoErr(err)
	peer.Receive(room.Frame{Data: proto.Join{Version: proto.Version}.Append(nil), Text: true})
	return r
}

// play steps until the game is lost or gets to a wave, and returns how long it and its longest wave took.
func (r *rig) play(toWave int, step func()) (game, longest time.Duration) {
	for wave := time.Duration(0); r.match.Playing() && r.wave < toWave; game += proto.TickDuration {
		if wave += proto.TickDuration; r.resting {
			wave = 0
		}
		longest = max(longest, wave)
		r.True(wave < 3*time.Minute) // No wave stalls.
		step()
	}
	return game.Round(time.Second), longest.Round(time.Second)
}

func TestFourBotsReachWaveFive(t *testing.T) {
	for seed := range uint64(3) {
		r := botsAlone(t, 1, seed+1)
		r.play(5, r.room.Tick)
		r.Equal(r.wave, 5)
		r.Equal(r.strays, 0)
	}
}

func TestFourBotsLoseInTheEnd(t *testing.T) {
	r := botsAlone(t, 20, 1)
	r.play(22, r.room.Tick)
	r.True(!r.match.Playing())
}

func TestWholeGames(t *testing.T) {
	if *seeds == 0 {
		t.Skip("it takes -seeds")
	}
	var waves []int
	for seed := range uint64(*seeds) {
		r := botsAlone(t, 1, seed+1)
		game, longest := r.play(30, r.room.Tick)
		t.Logf("seed %d: wave %d after %v; the longest wave took %v; %d strays", seed+1, r.wave, game, longest, r.strays)
		r.True(!r.match.Playing())
		waves = append(waves, r.wave)
	}
	slices.Sort(waves)
	t.Log("waves reached:", waves)
	is.New(t).True(waves[(len(waves)-1)/2] >= 5)
}
