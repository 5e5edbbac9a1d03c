package replay_test

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/replay"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

func TestARecordingIsWhatALiveSpectatorGot(t *testing.T) {
	is := is.New(t)
	file, live, _ := playScript(is) // The room has a place for one spectator.
	frames, err := readAll(bytes.NewReader(file))
	is.Equal(err, io.EOF)
	// A recording leaves out the room's name.
	sent := slices.DeleteFunc(slices.Clone(live.Frames()), func(f room.Frame) bool {
		return bytes.HasPrefix(f.Data, []byte(`{"t":"_room"`))
	})
	is.Equal(len(frames), len(sent))
	for i, want := range sent {
		switch {
		case bytes.HasPrefix(want.Data, []byte(`{"t":"_load"`)):
			_, isLoad := frames[i].Text.(proto.Load) // Its size is that of the map as text.
			is.True(isLoad)
		case want.Text:
			is.Equal(string(frames[i].Text.Append(nil)), string(want.Data))
		case proto.IsGzipMap(want.Data):
			m, err := proto.DecodeGzipMap(want.Data)
			is.NoErr(err)
			is.Equal(frames[i].Text, m)
		default:
			var s proto.Snapshot
			is.NoErr(s.Decode(want.Data))
			is.Equal(*frames[i].Snapshot, s)
		}
	}
}

func TestARecordingHoldsNoSecret(t *testing.T) {
	is := is.New(t)
	file, _, ann := playScript(is)
	frames, _ := readAll(bytes.NewReader(file))
	var text []byte
	for _, f := range frames {
		if f.Text != nil {
			text = f.Text.Append(text)
		}
	}
	is.True(bytes.Contains(text, []byte("Ann")))
	for _, secret := range []string{"secret", "whisper", roomtest.Texts[proto.Seat](ann)[0].Token} {
		is.True(!bytes.Contains(text, []byte(secret)))
	}
}

func TestARecordingCanStartAndStopInMidGame(t *testing.T) {
	is := is.New(t)
	r, clock := start(is, room.Config{StockRate: true})
	roomtest.Join(r, "Ann")
	clock.Advance(18 * time.Minute) // so that the wire's ticks wrap round
	var file bytes.Buffer
	var recorder *replay.Recorder
	is.NoErr(r.Post(func(w *room.World) {
		w.Publish("score", nil)
		recorder = replay.Record(w.Room(), &file)
	}))
	clock.Advance(time.Minute)
	recorder.Stop()
	is.NoErr(recorder.Wait())

	frames, err := readAll(&file)
	is.Equal(err, io.EOF)
	is.True(len(frames[0].Text.(proto.Map).JSON) > 0) // though it is Hall
	is.Equal(frames[1].Text.(proto.Roster).Players[0].Name, "Ann")
	is.Equal(frames[2].Topic, "score")
	is.Equal(lengthOf(frames).Round(time.Second), time.Minute)
	is.Equal(r.Stats().Players, 1)
}

func TestARecorderKeepsNoRoomAlive(t *testing.T) {
	is := is.New(t)
	r, _ := start(is, room.Config{CloseWhenEmpty: true})
	recorder := replay.Record(r, io.Discard)
	roomtest.Join(r, "Ann").Peer.Disconnect(proto.Normal)
	<-r.Done()
	is.NoErr(recorder.Wait())
	is.True(errors.Is(replay.Record(r, io.Discard).Wait(), room.ErrClosed))
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(b []byte) (int, error) { return f(b) }

func TestAFullDiskEndsOnlyTheRecording(t *testing.T) {
	is := is.New(t)
	r, clock := start(is, room.Config{})
	var disk bytes.Buffer
	recorder := replay.Record(r, writerFunc(func(b []byte) (int, error) {
		if n, _ := disk.Write(b[:min(len(b), 4000-disk.Len())]); n < len(b) {
			return n, syscall.ENOSPC
		}
		return len(b), nil
	}))
	ann := roomtest.Join(r, "Ann")
	clock.Advance(time.Minute)
	is.True(errors.Is(recorder.Wait(), syscall.ENOSPC))
	is.Equal(ann.Err(), nil)

	frames, err := readAll(&disk)
	is.Equal(err, replay.ErrCut)
	is.True(lengthOf(frames) > time.Second)
}

func TestAStuckDiskHoldsNobodyUp(t *testing.T) {
	for name, c := range map[string]struct {
		megabytes int
		reported  time.Duration
	}{"in a quiet room": {0, 30 * time.Second}, "in a loud one": {18, 0}} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				is, began := is.New(t), time.Now()
				r, clock := start(is, room.Config{})
				stuck := make(chan struct{})
				defer close(stuck)
				recorder := replay.Record(r, writerFunc(func([]byte) (int, error) { <-stuck; return 0, nil }))
				for range c.megabytes {
					is.NoErr(r.Post(func(w *room.World) { w.Broadcast("noise", map[string]string{"x": strings.Repeat("x", 1<<20)}) }))
				}
				ann := roomtest.Join(r, "Ann")
				clock.Advance(10 * time.Second)
				is.Equal(ann.Snapshot().Tick, uint16(10*second))
				is.Equal(recorder.Wait(), replay.ErrSlow)
				is.Equal(time.Since(began), c.reported)
			})
		})
	}
}
