package main

import (
	"bytes"
	"flag"
	"os"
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
	t.Logf("%d minutes and %d rounds of %d players take %d bytes", *minutes, r.round, len(r.fighters), file.Len())
	r.True(len(r.fighters) >= 10)
	r.True(file.Len() <= *minutes*300_000)
	if *replayFile != "" {
		r.NoErr(os.WriteFile(*replayFile, file.Bytes(), 0o600))
	}
}
