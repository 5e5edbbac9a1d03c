package record

import (
	"slices"
	"sync/atomic"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/room/replay"
)

const (
	// fileTicks is the most that one file holds, since a page loads all of it.
	fileTicks = 30 * 60 * proto.TickRate

	// After a recording has failed, its room waits before the next, and twice as long
	// each time, since each begins by compressing the map.
	leastRestTicks = 2 * proto.TickRate
	mostRestTicks  = 30 * proto.TickRate

	// leastEmbargo is how long a running room's file is held back once it has ended,
	// unless its spectators' delay is longer: a replay must tell no more than watching does.
	leastEmbargo = 15 * time.Second
	// finishPeriod is the time between tries to finish a file.
	finishPeriod = 2 * time.Second
)

// Room returns cfg with hooks added that record the room from its first tick. name is used only in the log.
func (f *Folder) Room(name string, cfg room.Config) room.Config {
	r := &recordedRoom{folder: f, name: name, embargo: max(leastEmbargo, cfg.SpectatorDelay)}
	if r.embargo > time.Duration(f.longestEmbargo.Load()) {
		f.longestEmbargo.Store(int64(r.embargo))
	}
	cfg.Hooks = room.Compose(room.Hooks{Observe: r.observe}, cfg.Hooks)
	return cfg
}

// A recordedRoom keeps one room's recordings going. Only its hook uses it.
type recordedRoom struct {
	folder  *Folder
	name    string
	embargo time.Duration
	ticks   int
	tendAt  int // in those ticks
	census  census
	current *recording  // nil between recordings
	closing *closeWatch // nil before the first recording

	refused   bool // for want of space, which has been reported
	restTicks int  // 0 unless the last recording failed
	restUntil int
}

// A closeWatch is a [room.Conn] that only notes why its room closed. A Close hook would keep a room with no
// game from being saved.
type closeWatch struct{ mayResume atomic.Bool }

func (*closeWatch) Send(room.Frame) {}

func (c *closeWatch) Close(reason proto.Reason) {
	c.mayResume.Store(reason.Code == proto.Suspended.Code || reason.Code == proto.GoingAway.Code)
}

// A recording is a room's side of one file.
type recording struct {
	recorder  *replay.Recorder
	file      *file
	account   account
	began     int // in the room's ticks
	announced bool
	failed    atomic.Bool
}

func (r *recordedRoom) observe(w *room.World) {
	for range w.Players() {
		r.tick(w)
		return
	}
	r.endGame()
}

func (r *recordedRoom) tick(w *room.World) {
	if r.ticks >= r.tendAt {
		r.tend(w)
		r.tendAt = r.ticks + censusTicks
	}
	r.ticks++
}

// endGame ends the recording with the last player, since spectators can keep a room open
// for any time. The next game gets a file of its own.
func (r *recordedRoom) endGame() {
	if rec := r.current; rec != nil && !rec.failed.Load() {
		rec.recorder.Stop()
		// Joining and leaving over and over makes no more files than failures do.
		r.current, r.restTicks, r.restUntil = nil, 0, rec.began+leastRestTicks
	}
	r.census, r.tendAt = census{}, r.ticks
}

func (r *recordedRoom) tend(w *room.World) {
	r.census.take(w)
	switch rec := r.current; {
	case rec == nil:
	case rec.failed.Load():
		r.restTicks = min(max(leastRestTicks, 2*r.restTicks), mostRestTicks)
		r.current, r.restUntil = nil, r.ticks+r.restTicks
	case r.ticks-rec.began >= fileTicks:
		rec.recorder.Stop()
		r.current, r.restTicks = nil, 0
	default:
		rec.account = r.folder.ledger.relabel(rec.file.name, r.label())
	}
	if r.current == nil && r.ticks >= r.restUntil {
		r.begin(w.Room())
	}
	// While the disk is failing, players are told of a file only once it has something to play.
	if rec := r.current; rec != nil && !rec.announced && r.folder.served.Load() && (r.restTicks == 0 || rec.file.hasFrames()) {
		w.SetRecording(rec.file.name)
		rec.announced = true
	}
}

// label says who pays for the current recording, or for the next. One who has paid so
// far stays a candidate after leaving, so that the last to leave is not left the bill.
func (r *recordedRoom) label() label {
	places, together, name := r.census.places, r.census.together, ""
	if rec := r.current; rec != nil {
		places = slices.Concat([]uint32{rec.account.place}, places)
		together, name = together || rec.account.together, rec.file.name
	} else if len(places) == 0 {
		places = []uint32{0} // Bots have no address.
	}
	return label{r.folder.ledger.cheapest(places, together, name), r.census.seconds()}
}

func (r *recordedRoom) begin(in *room.Room) {
	f, lab := r.folder, r.label()
	if f.life.Err() != nil {
		return
	}
	rec := &recording{file: &file{folder: f, name: newName(in.Public())}, account: lab.account, began: r.ticks}
	if err := f.ledger.begin(rec.file.name, lab); err != nil {
		if !r.refused {
			f.start(func() { f.fail("a room is not being recorded", "room", r.name, "err", err) })
		}
		r.refused = true
		return
	}
	if r.closing == nil {
		r.closing = new(closeWatch)
		_, _ = in.Connect(r.closing, room.PeerInfo{Observer: true}) // It fails only for a closed room, which records nothing.
	}
	rec.recorder = replay.Record(in, rec.file)
	r.current, r.refused = rec, false
	if !f.start(func() { f.keep(rec, in, r.closing, r.name, r.embargo) }) {
		rec.recorder.Stop()
	}
}

// keep waits for a recording to end, and finishes its file.
func (f *Folder) keep(rec *recording, in *room.Room, closing *closeWatch, roomName string, embargo time.Duration) {
	file := rec.file
	if err := rec.recorder.Wait(); err != nil {
		f.fail("a recording ended early", "room", roomName, "file", file.path(), "err", err)
		rec.failed.Store(true)
	}
	file.end()
	if !file.hasFrames() {
		file.discard()
		return
	}
	defer file.close()
	select {
	case <-in.Done():
		file.released = !closing.mayResume.Load()
	case <-time.After(embargo):
		file.released = true
	}
	if err := file.finish(); err != nil {
		f.fail("a replay cannot be finished yet", "room", roomName, "file", file.path(), "err", err)
		for open := true; err != nil; err = file.finish() {
			if !open {
				return
			}
			open = f.sleep(finishPeriod)
		}
	}
	f.recorded.Add(1)
	f.log.Info("recorded a room", "room", roomName, "file", file.path())
	f.trim()
}
