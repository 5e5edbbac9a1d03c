package replay

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"
)

// ErrSlow means that a recording ended because its writer fell behind: one Write took 30 s, or 16 MiB were waiting
// to be written.
var ErrSlow = errors.New("replay: the writer is too slow")

const (
	patience   = 30 * time.Second
	maxBacklog = 16 << 20
)

// A spool takes blocks without ever waiting, and compresses and writes them on a
// goroutine of its own.
type spool struct {
	w       io.Writer
	backlog atomic.Int64 // bytes that were added and are not written yet
	wake    chan struct{}

	mu      sync.Mutex
	waiting [][]byte
	ended   bool // the last block has been added

	once sync.Once
	err  error // set before done is closed
	done chan struct{}
}

func newSpool(w io.Writer) *spool {
	return &spool{w: w, wake: make(chan struct{}, 1), done: make(chan struct{})}
}

// add takes a block's records over.
func (s *spool) add(block []byte, last bool) {
	switch size := int64(len(block)); {
	case size > maxBlock/2: // which leaves room for what will not compress
		s.finish(fmt.Errorf("replay: the room sent a message of about %d MiB, which is too large to record", size>>20))
	case s.backlog.Add(size)-size > maxBacklog:
		s.finish(ErrSlow)
	default:
		s.mu.Lock()
		s.waiting, s.ended = append(s.waiting, block), last
		s.mu.Unlock()
		select {
		case s.wake <- struct{}{}:
		default:
		}
	}
}

// finish ends the recording. Only the first call counts.
func (s *spool) finish(err error) {
	s.once.Do(func() {
		s.err = err
		close(s.done)
	})
}

func (s *spool) finished() bool {
	select {
	case <-s.done:
		return true
	default:
		return false
	}
}

func (s *spool) run() {
	s.write(append([]byte(magic), version))
	for ended := false; !ended; {
		select {
		case <-s.wake:
		case <-s.done:
			return
		}
		s.mu.Lock()
		blocks := s.waiting
		s.waiting, ended = nil, s.ended
		s.mu.Unlock()
		for _, block := range blocks {
			s.write(seal(block))
			s.backlog.Add(-int64(len(block)))
		}
	}
	s.finish(nil)
}

func (s *spool) write(b []byte) {
	if s.finished() {
		return
	}
	defer time.AfterFunc(patience, func() { s.finish(ErrSlow) }).Stop()
	if _, err := s.w.Write(b); err != nil {
		s.finish(fmt.Errorf("replay: %w", err))
	}
}

// compressors are shared by all rooms, since each takes most of a megabyte.
var compressors = sync.Pool{New: func() any { return zlib.NewWriter(nil) }}

// seal returns a block as the file has it.
func seal(records []byte) []byte {
	out := bytes.NewBuffer(make([]byte, blockHead, blockHead+len(records)))
	z := compressors.Get().(*zlib.Writer)
	z.Reset(out)
	_, _ = z.Write(records) // A Buffer takes everything.
	_ = z.Close()
	compressors.Put(z)

	block := out.Bytes()
	length := uint32(len(block) - blockHead)
	binary.BigEndian.PutUint32(block, length)
	binary.BigEndian.PutUint32(block[4:], ^length)
	return block
}
