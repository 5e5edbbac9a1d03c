package replay

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
)

// A block is handed to the writer once it has this much time or this many bytes.
// The time is what a crash can lose.
const (
	blockTicks = 2 * proto.TickRate
	blockBytes = 256 << 10
)

// A Recorder is one recording in progress. Its methods are safe for concurrent use.
type Recorder struct {
	peer  *room.Peer // nil if the room had closed
	spool *spool
}

// Record records a room from now until the room closes or [Recorder.Stop] is called. It returns at once, and may be
// called from a hook.
//
// The recorder is a [room.PeerInfo.Observer]: it sees every player without delay, does not count as a spectator,
// and does not keep the room alive. It compresses and writes on its own goroutine, so a slow w never blocks the
// room. If w fails or falls too far behind, the recording ends, the room continues, and [Recorder.Wait] returns the
// reason. A crash loses at most the last 2 s.
func Record(r *room.Room, w io.Writer) *Recorder {
	rec := &Recorder{spool: newSpool(w)}
	peer, err := r.Connect(&tape{room: r, spool: rec.spool, topics: map[string]string{}}, room.PeerInfo{Observer: true})
	if err != nil {
		rec.spool.finish(fmt.Errorf("replay: %w", err))
		return rec
	}
	rec.peer = peer
	peer.Receive(room.Frame{Data: proto.Join{Watch: true, Version: proto.Version}.Append(nil), Text: true})
	go rec.spool.run()
	go func() {
		<-rec.spool.done
		rec.Stop() // After a failure, the room need make no more frames.
	}()
	return rec
}

// Stop ends the recording. It does not wait for the remaining data to be written.
func (r *Recorder) Stop() {
	if r.peer != nil {
		r.peer.Disconnect(proto.Normal)
	}
}

// Wait blocks until the recording has ended, so never call it in a hook. It returns nil once everything is written.
// Otherwise it returns the writer's error, [ErrSlow], or [room.ErrClosed] if the room had already closed. The data
// written before an error can be played.
//
// The caller may then close the writer. After ErrSlow, one last Write may still be blocked in it.
func (r *Recorder) Wait() error {
	<-r.spool.done
	return r.spool.err
}

// A tape is the recorder's [room.Conn]. It turns frames into blocks of records.
type tape struct {
	room  *room.Room
	spool *spool
	block []byte
	began uint16 // the tick at which the last block was handed over

	summary  Summary
	started  bool   // there has been a snapshot
	tick     uint16 // of the last one
	ticks    int64  // since the first
	counting bool   // a count of the people is waiting for its turn in the room

	// topics has the topic of each type of game message that has come as a state,
	// by the type as frames spell it.
	topics map[string]string
}

func (t *tape) Send(f room.Frame) {
	kind, topic := t.classify(f)
	if kind == stateKind {
		t.block = appendRecord(t.block, kind, binary.AppendUvarint(nil, uint64(len(topic))), []byte(topic), f.Data)
	} else {
		t.block = appendRecord(t.block, kind, f.Data)
	}
	due := len(t.block) >= blockBytes
	switch kind {
	case snapshotKind:
		if t.noteSnapshot(binary.BigEndian.Uint16(f.Data[1:])); t.tick-t.began >= blockTicks {
			t.began, due = t.tick, true
		}
	case rosterKind:
		if !t.counting { // A roster does not say who is a bot.
			t.counting = t.room.Post(t.countPeople) == nil
		}
	case mapKind:
		t.summary.noteMap(f.Data)
	}
	if due {
		t.spool.add(t.summarized(), false)
		t.block = make([]byte, 0, min(len(t.block), blockBytes))
	}
}

func (t *tape) Close(proto.Reason) { t.spool.add(appendRecord(t.summarized(), endKind), true) }

func (t *tape) noteSnapshot(tick uint16) {
	if t.started {
		t.ticks += int64(tick - t.tick)
	}
	t.started, t.tick = true, tick
	// A game may clear its score once its people have left.
	if stats := t.room.Stats(); stats.Players > stats.Bots || t.summary.Players == 0 {
		t.summary.Label = t.room.Label()
	}
}

func (t *tape) countPeople(w *room.World) {
	people := 0
	for p := range w.Players() {
		if !p.Bot() {
			people++
			t.summary.noteName(p.Name())
		}
	}
	t.summary.Players, t.counting = max(t.summary.Players, people), false
}

// summarized returns the block with the summary at its end, so that a file has one
// wherever it is cut.
func (t *tape) summarized() []byte {
	t.summary.Seconds = secondsOf(t.ticks)
	summary, _ := json.Marshal(t.summary) // It is plain data.
	return appendRecord(t.block, summaryKind, summary)
}

// classify takes a broadcast for a state if its type has come as one. That is how
// a game which sends its state in Welcome, and then broadcasts it, can be sought in.
func (t *tape) classify(f room.Frame) (kind byte, topic string) {
	if !f.Text {
		return snapshotKind, ""
	}
	switch spelling := typeOf(f.Data); {
	case f.Kind == room.Roster:
		return rosterKind, ""
	case string(spelling) == `"map"`:
		return mapKind, ""
	case f.Topic != "":
		if _, known := t.topics[string(spelling)]; !known {
			t.topics[string(spelling)] = f.Topic
		}
		return stateKind, f.Topic
	default:
		if topic, known := t.topics[string(spelling)]; known {
			return stateKind, topic
		}
		return eventKind, ""
	}
}
