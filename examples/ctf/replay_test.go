package main

import (
	"bytes"
	"flag"
	"os"
	"slices"
	"testing"

	"github.com/tinyfps/tinyfps/room/replay"
)

var (
	minutes    = flag.Int("minutes", 1, "of the bots' play to record")
	replayFile = flag.String("replay", "", "`file` to keep that recording in")
)

func TestAMinuteOfReplayTakesUnder300KB(t *testing.T) {
	r := botsAlone(t)
	var file bytes.Buffer
	recorder := replay.Record(r.room, &file)
	for range *minutes * 60 * second {
		r.NoErr(r.room.Post(r.sitOut))
		r.wait(1)
	}
	recorder.Stop()
	r.NoErr(recorder.Wait())
	players := len(slices.Collect(r.match.Players()))
	t.Logf("%d minutes and %d rounds of %d players take %d bytes", *minutes, r.match.Round(), players, file.Len())
	r.True(players >= 10)
	r.True(file.Len() <= *minutes*300_000)
	if *replayFile != "" {
		r.NoErr(os.WriteFile(*replayFile, file.Bytes(), 0o600))
	}
}
