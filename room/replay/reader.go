package replay

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/tinyfps/tinyfps/proto"
)

// This file's JavaScript twin is transport/web/client/replay/file.js.

var (
	// ErrCut means that a recording is truncated, as after a crash or while it is still being written. The frames
	// read before it are valid.
	ErrCut = errors.New("replay: the recording was cut short")
	// ErrDamaged is wrapped by the error for a file that is corrupt or is not a recording.
	ErrDamaged = errors.New("replay: the file is damaged")
)

// A Frame is one snapshot or message that the room sent. The caller may keep it.
type Frame struct {
	// Time is the room's time from the first snapshot to the latest one. It does not advance while the room has no
	// players.
	Time time.Duration
	// Exactly one of Snapshot and Text is set. Text is a [proto.Map], a [proto.Roster], a [proto.Entity], a game's
	// [proto.Message], or another message of the protocol. To follow doors and lifts, pass each snapshot's
	// Extras.Movers to level.Movers.Read. To follow actors, pass the snapshots and each [proto.Kinds] to an
	// interp.Actors.
	Snapshot *proto.Snapshot
	Text     proto.Text
	// Topic is not empty if Text is a state, which holds until the next state with the same topic.
	Topic string
}

// A Reader reads a recording from its start. It holds one block at a time, whatever
// the file's size.
type Reader struct {
	r       io.Reader
	err     error // every call returns it, once it is set
	blockAt int64 // the offset of the block at hand
	nextAt  int64
	records []byte // what is left of that block
	zlib    io.ReadCloser

	started bool // there has been a snapshot
	tick    uint16
	ticks   int64
	summary []byte // the latest
}

// NewReader returns a reader for a recording. It returns an error if r does not start with the header of a version
// that this package reads.
func NewReader(r io.Reader) (*Reader, error) {
	head := make([]byte, len(magic)+1)
	n, err := io.ReadFull(r, head)
	switch n = min(n, len(magic)); {
	case string(head[:n]) != magic[:n]:
		return nil, fmt.Errorf("%w: it does not start with the header of a tinyfps replay", ErrDamaged)
	case err != nil:
		return nil, readError(err)
	case head[n] != version:
		return nil, fmt.Errorf("replay: the file is of version %d, and this release reads only version %d", head[n], version)
	}
	return &Reader{r: r, nextAt: int64(len(head))}, nil
}

// Next returns the next frame. After the last frame it returns [io.EOF] if the recording is complete, and [ErrCut]
// if it is truncated. For a corrupt block it returns an error that wraps [ErrDamaged] and gives the offset.
func (r *Reader) Next() (Frame, error) {
	for r.err == nil {
		if len(r.records) == 0 {
			r.err = r.readBlock()
			continue
		}
		var f Frame
		if f, r.err = r.readRecord(); r.err == nil && (f.Snapshot != nil || f.Text != nil) {
			f.Time = time.Duration(r.ticks) * proto.TickDuration
			return f, nil
		}
	}
	return Frame{}, r.err
}

func (r *Reader) readBlock() error {
	r.blockAt = r.nextAt
	var head [blockHead]byte
	if _, err := io.ReadFull(r.r, head[:]); err != nil {
		return readError(err)
	}
	length := binary.BigEndian.Uint32(head[:])
	switch {
	case head == [blockHead]byte{}: // A file system may leave zeros where a crash lost data.
		return ErrCut
	case length != ^binary.BigEndian.Uint32(head[4:]) || length > maxBlock:
		return r.damaged(errors.New("its length is wrong"))
	}
	var stored bytes.Buffer // It grows with what is there, and not with what is claimed.
	if _, err := io.CopyN(&stored, r.r, int64(length)); err != nil {
		return readError(err)
	}
	r.nextAt += blockHead + int64(length)
	if err := r.inflate(&stored); err != nil {
		return r.damaged(err)
	}
	return nil
}

func (r *Reader) inflate(stored io.Reader) (err error) {
	if r.zlib == nil {
		r.zlib, err = zlib.NewReader(stored)
	} else {
		err = r.zlib.(zlib.Resetter).Reset(stored, nil)
	}
	if err != nil {
		return err
	}
	if r.records, err = io.ReadAll(io.LimitReader(r.zlib, maxBlock+1)); len(r.records) > maxBlock {
		return fmt.Errorf("it inflates to over %d MiB", maxBlock>>20)
	}
	return err
}

// readRecord returns an empty frame for a record that it skips.
func (r *Reader) readRecord() (f Frame, err error) {
	kind := r.records[0]
	body, rest, ok := cutField(r.records[1:])
	if !ok {
		return f, r.damaged(errors.New("it ends in the middle of a record"))
	}
	r.records = rest
	switch kind {
	case endKind:
		return f, io.EOF
	case summaryKind:
		r.summary = body
	case snapshotKind:
		f.Snapshot, err = r.decodeSnapshot(body)
	case stateKind:
		topic, text, ok := cutField(body)
		if !ok || len(topic) == 0 {
			return f, r.damaged(errors.New("a state has no topic"))
		}
		f.Topic = string(topic)
		f.Text, err = decodeText(text)
	case eventKind, rosterKind, mapKind:
		f.Text, err = decodeText(body)
	}
	if err != nil {
		return f, r.damaged(err)
	}
	return f, nil
}

// decodeText returns nil for a message that a later release has added to the protocol.
func decodeText(frame []byte) (proto.Text, error) {
	text, err := proto.DecodeText(bytes.Clone(frame))
	if err != nil && bytes.HasPrefix(typeOf(frame), []byte(`"_`)) && json.Valid(frame) {
		return nil, nil
	}
	return text, err
}

func (r *Reader) decodeSnapshot(frame []byte) (*proto.Snapshot, error) {
	s := new(proto.Snapshot)
	if err := s.Decode(frame); err != nil {
		return nil, err
	}
	if r.started {
		r.ticks += int64(s.Tick - r.tick)
	}
	r.started, r.tick = true, s.Tick
	return s, nil
}

// damaged does not wrap the cause, which may be an end of file that is not the file's.
func (r *Reader) damaged(cause error) error {
	return fmt.Errorf("%w in the block at byte %d: %s", ErrDamaged, r.blockAt, cause.Error())
}

func readError(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return ErrCut
	}
	return fmt.Errorf("replay: %w", err)
}
