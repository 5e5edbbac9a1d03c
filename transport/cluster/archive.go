package cluster

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"log/slog"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	// The stream gets this size, or half of what NATS has room for. It must have a bound: a
	// JetStream that it had filled would refuse the leases too.
	mostArchiveBytes, leastArchiveBytes = 1 << 30, 128 << 10

	// Pieces share a connection with the leases, which never wait behind more than 2 MiB of them.
	mostPieceBytes, mostTransfers = 256 << 10, 8
	headerBytes                   = 512
	// mostHeadBytes keeps a head cheap to write again. Most rooms fit in one.
	mostHeadBytes = 32 << 10

	transferTimeout = 2 * time.Second

	// These headers, and the keys, are a part of the stored format.
	piecesHeader  = "Tinyfps-Pieces" // their name, a space and their number
	crashesHeader = "Tinyfps-Crashes"
)

var errNoArchive = errors.New("NATS has no stream for saved rooms")

// An archive is a stream that keeps blobs of any size by key, each for a time. It is no
// key-value bucket, since the reads of those may come from a replica that lags.
//
// A blob's head is the one message under its key. A blob that does not fit there is written first, in
// pieces under a name of their own, so the head replaces the blob whole or not at all.
type archive struct {
	js        jetstream.JetStream
	bucket    jetstream.KeyValue // whose replicas a new stream copies
	log       *slog.Logger
	stream    atomic.Pointer[jetstream.Stream] // nil while NATS is not known to have it
	transfers chan struct{}
	// patience is how long rooms wait to open while the stream alone does not answer, and
	// answered is when it last did or had an excuse.
	patience time.Duration
	answered atomic.Pointer[time.Time]
}

// A head has a blob, or names its pieces. The zero value is that of a key with none.
type head struct {
	revision uint64
	data     []byte
	pieces   string
	count    int // of the pieces
	crashes  int // see [transport.Claim]
}

func newArchive(s *store, patience time.Duration, log *slog.Logger) *archive {
	a := &archive{js: s.js, bucket: s.kv, log: log, transfers: make(chan struct{}, mostTransfers), patience: patience}
	a.answered.Store(new(time.Now()))
	return a
}

func (a *archive) name() string              { return a.bucket.Bucket() + "_state" }
func (a *archive) subject(key string) string { return a.name() + "." + key }
func pieceKey(name, index string) string     { return "piece." + name + "." + index }

// transfer makes one request when its turn has come.
func (a *archive) transfer(ctx context.Context, request func(context.Context, jetstream.Stream) error) error {
	s := a.stream.Load()
	if s == nil {
		return errNoArchive
	}
	select {
	case a.transfers <- struct{}{}:
		defer func() { <-a.transfers }()
	case <-ctx.Done():
		return ctx.Err()
	}
	ctx, cancel := context.WithTimeout(ctx, transferTimeout)
	defer cancel()
	return request(ctx, *s)
}

// head reads the message under a key.
func (a *archive) head(ctx context.Context, key string) (h head, err error) {
	err = a.transfer(ctx, func(ctx context.Context, s jetstream.Stream) error {
		m, err := s.GetLastMsgForSubject(ctx, a.subject(key))
		if errors.Is(err, jetstream.ErrMsgNotFound) {
			return nil
		} else if err != nil {
			return err
		}
		name, count, _ := strings.Cut(m.Header.Get(piecesHeader), " ")
		h = head{revision: m.Sequence, data: m.Data, pieces: name}
		// A header that is left out stands for 0.
		h.count, _ = strconv.Atoi(count)
		h.crashes, _ = strconv.Atoi(m.Header.Get(crashesHeader))
		return nil
	})
	if err == nil {
		a.answered.Store(new(time.Now()))
	}
	return h, err
}

// read returns a blob up to the first piece that is missing. What is stored here has a checksum.
func (a *archive) read(ctx context.Context, h head) ([]byte, error) {
	data := slices.Clip(h.data)
	for i := range h.count {
		piece, err := a.head(ctx, pieceKey(h.pieces, strconv.Itoa(i)))
		if err != nil {
			return nil, err
		} else if piece.revision == 0 {
			break
		}
		data = append(data, piece.data...)
	}
	return data, nil
}

// pieceBytes is what fits in a message.
func (a *archive) pieceBytes() int {
	return min(mostPieceBytes, max(int(a.js.Conn().MaxPayload())-headerBytes, headerBytes))
}

// prepare writes all of a blob but its head, which it returns even after an error, for discard.
// The pieces' name has the given start, and only the same data may share that.
func (a *archive) prepare(ctx context.Context, name string, data []byte, life time.Duration) (head, error) {
	size := a.pieceBytes()
	if len(data) <= min(size, mostHeadBytes) {
		return head{data: data}, nil
	}
	pieces := slices.Collect(slices.Chunk(data, size))
	h := head{pieces: fmt.Sprintf("%s-%d", name, size), count: len(pieces)}
	for i, piece := range pieces {
		if _, err := a.publish(ctx, pieceKey(h.pieces, strconv.Itoa(i)), head{data: piece}, life); err != nil {
			return h, err
		}
	}
	return h, nil
}

// put replaces a blob whatever its revision. The same data always has the same pieces, and so is stored once.
func (a *archive) put(ctx context.Context, key string, data []byte, life time.Duration) error {
	h, err := a.prepare(ctx, fmt.Sprintf("%s-%x", strings.ReplaceAll(key, ".", "-"), crc32.ChecksumIEEE(data)), data, life)
	if err == nil {
		_, err = a.publish(ctx, key, h, life)
	}
	return err
}

// swap writes a head if its key is still at the given revision.
func (a *archive) swap(ctx context.Context, key string, h head, revision uint64, life time.Duration) (uint64, error) {
	return a.publish(ctx, key, h, life, jetstream.WithExpectLastSequencePerSubject(revision))
}

func (a *archive) publish(ctx context.Context, key string, h head, life time.Duration, opts ...jetstream.PublishOpt) (revision uint64, err error) {
	m := nats.NewMsg(a.subject(key))
	if m.Data = h.data; h.count > 0 {
		m.Header.Set(piecesHeader, fmt.Sprint(h.pieces, " ", h.count))
	}
	if h.crashes > 0 {
		m.Header.Set(crashesHeader, strconv.Itoa(h.crashes))
	}
	err = a.transfer(ctx, func(ctx context.Context, _ jetstream.Stream) error {
		ack, err := a.js.PublishMsg(ctx, m, append(opts, jetstream.WithMsgTTL(life))...)
		if err == nil {
			revision = ack.Sequence
		}
		return err
	})
	return revision, err
}

// discard removes the pieces with a name, which no head may need any more. If that fails, they expire.
func (a *archive) discard(ctx context.Context, pieces string) {
	if pieces != "" {
		_ = a.purge(ctx, pieceKey(pieces, "*"))
	}
}

// purge removes the messages whose keys match a filter.
func (a *archive) purge(ctx context.Context, filter string, opts ...jetstream.StreamPurgeOpt) error {
	return a.transfer(ctx, func(ctx context.Context, s jetstream.Stream) error {
		return s.Purge(ctx, append(opts, jetstream.WithPurgeSubject(a.subject(filter)))...)
	})
}

// isFull reports whether NATS has refused a write for want of space.
func isFull(err error) bool {
	code := errorCode(err)
	return code == codeStoreFailed || code == codeAccountFull || code == codeServerFull
}
