package main

// TestTutorial copies this file into the finished game, to check what the tutorial says a player will see.

import (
	"math"
	"testing"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"

	"ogre/rules"
)

const east = -math.Pi / 2

func configure(is *is.I) room.Config {
	config, err := newRoom("test")
	is.NoErr(err)
	return config
}

func start(is *is.I) (*room.Room, *roomtest.Clock, *roomtest.Conn) {
	r, err := room.New(configure(is))
	is.NoErr(err)
	clock := new(roomtest.Clock)
	r.Start(clock.Every)
	return r, clock, roomtest.Join(r, "Ann")
}

func latestScore(c *roomtest.Conn) score {
	scores := roomtest.Messages[score](c, "score")
	return scores[len(scores)-1]
}

func TestADashCoversTwoAndAHalfMetres(t *testing.T) {
	is := is.New(t)
	_, clock, ann := start(is)
	ann.Hold(clock, 0, east, time.Second)
	from := ann.Self().X
	ann.Hold(clock, rules.Dash, east, time.Second)
	is.True(math.Abs(ann.Self().X-from-2.5) < 0.25)
}

func TestADashIntoTheOgreScoresAndTheScoreIsRestored(t *testing.T) {
	is := is.New(t)
	r, clock, ann := start(is)
	ann.Hold(clock, 0, east, time.Second)
	var dx, dz float64
	for range 10 * proto.TickRate {
		ogre := ann.Actors()[0]
		if dx, dz = ogre.X-ann.Self().X, ogre.Z-ann.Self().Z; math.Hypot(dx, dz) < 4 {
			break
		}
		ann.Hold(clock, 0, east, proto.TickDuration)
	}
	ann.Hold(clock, rules.Dash, math.Atan2(-dx, -dz), time.Second)
	is.Equal(latestScore(ann), score{Players: 1})

	restored, err := roomtest.Restore(r, configure(is))
	is.NoErr(err)
	clock = new(roomtest.Clock)
	restored.Start(clock.Every)
	ann = ann.Resume(restored)
	ann.Hold(clock, 0, east, 8*time.Second)
	is.Equal(latestScore(ann), score{Players: 1, Ogre: 1})
}
