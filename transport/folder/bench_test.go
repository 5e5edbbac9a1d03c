package folder_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/roomtest"
)

// fullRoom restores the stored room, and fills its 16 seats.
func fullRoom(r *rig) *room.Room {
	r.copyRoom(storedRoom, 0)
	clock := new(roomtest.Clock)
	hub := r.newHub(clock, "")
	r.NoErr(hub.Restore(r.t.Context()))
	full := hub.Room(storedRoom)
	for i := range 14 {
		roomtest.Join(full, fmt.Sprint("Player ", i))
		clock.Advance(200 * time.Millisecond)
	}
	r.Equal(full.Stats().Players, 16)
	return full
}

func BenchmarkAThousandFullRooms(b *testing.B) {
	r := openStored(b)
	fullRoom(r)
	r.NoErr(r.hub.Shutdown(b.Context()))
	for i := range 999 {
		r.copyRoom(fmt.Sprint(i), 0)
	}
	var restoring, saving time.Duration
	for b.Loop() {
		hub, began := r.newHub(new(roomtest.Clock), ""), time.Now()
		r.NoErr(hub.Restore(b.Context()))
		restored := time.Now()
		r.NoErr(hub.Shutdown(b.Context()))
		restoring, saving = restoring+restored.Sub(began), saving+time.Since(restored)
		r.Equal([]uint64{hub.Stats().Restored, hub.Stats().Checkpoints}, []uint64{1000, 1000})
	}
	b.ReportMetric(restoring.Seconds()/float64(b.N), "s/restore")
	b.ReportMetric(saving.Seconds()/float64(b.N), "s/save")
}

// A checkpoint follows a wake-up, so it delays a tick by less than the time for which it holds the room.
func BenchmarkACheckpointHoldsAFullRoom(b *testing.B) {
	r := openStored(b)
	full := fullRoom(r)
	var times []time.Duration
	for b.Loop() {
		began := time.Now()
		full.Save(func(_ *room.Checkpoint, err error) { r.NoErr(err) })
		times = append(times, time.Since(began))
	}
	slices.Sort(times)
	b.ReportMetric(float64(times[len(times)/2].Microseconds()), "µs/median")
	b.ReportMetric(float64(times[len(times)*99/100].Microseconds()), "µs/p99")
	b.ReportMetric(float64(times[len(times)-1].Microseconds()), "µs/longest")
}
