package cluster

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// The bucket has two kinds of key. "node.<term>" holds a record, and
// "room.<hash of a name>" holds the term that claims that room.
//
// Any read may come from a replica that lags. So nothing is decided by a read
// alone, only by a write that names the revision which was read.
const (
	nodePrefix = "node."
	roomPrefix = "room."

	storeTimeout = time.Second
)

// A record is what a node says of itself for the length of one term.
type record struct {
	// Ended replaces all the rest, for good, once the term's rooms have stopped.
	Ended  bool          `json:"ended,omitzero"`
	Name   string        `json:"name,omitzero"`
	Addr   string        `json:"addr,omitzero"`
	Secret string        `json:"secret,omitzero"` // lets a caller make hops to this node
	Key    string        `json:"key,omitzero"`    // by which the caller knows the node
	Lease  time.Duration `json:"lease,omitzero"`
	Ping   time.Duration `json:"ping,omitzero"` // how often it pings its players
	Open   bool          `json:"open,omitzero"` // it takes new rooms
	// Adopts says that it would restore a room that it was handed, and Rooms is how many it has.
	Adopts bool `json:"adopts,omitzero"`
	Rooms  int  `json:"rooms,omitzero"`
	// Grace is the longest that an [outage] lets the term outlast a renewal, and
	// Witnesses has the Key of each node that must agree to that.
	Grace     time.Duration `json:"grace,omitzero"`
	Witnesses []string      `json:"witnesses,omitzero"`
}

func (r record) bytes() []byte {
	b, _ := json.Marshal(r) // Its fields cannot fail.
	return b
}

// roomKey hashes a name, which may be any bytes and may be a secret.
func roomKey(name string) string {
	sum := sha256.Sum256([]byte(name))
	return roomPrefix + hex.EncodeToString(sum[:])
}

// A store is the bucket. Its handles go by name, so they outlive an outage.
type store struct {
	js      jetstream.JetStream
	kv      jetstream.KeyValue
	buckets *bucketMaker
	gone    atomic.Bool // the latest list found NATS, but no bucket
}

// openStore waits for NATS, and finds the bucket or makes it.
func openStore(start *startUp, cfg *Config) (*store, error) {
	var conn *nats.Conn
	err := start.retry(func(context.Context) (err error) {
		conn, err = connect(cfg, start.log)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("cluster: cannot connect to Config.NATS: %w", err)
	}
	s := new(store)
	if cfg.Domain == "" {
		s.js, err = jetstream.New(conn)
	} else {
		s.js, err = jetstream.NewWithDomain(conn, cfg.Domain)
	}
	if err == nil {
		s.buckets = &bucketMaker{js: s.js, cfg: cfg, log: start.log}
		err = start.retry(func(ctx context.Context) (err error) {
			s.kv, err = s.buckets.open(ctx)
			return err
		})
	}
	if err != nil {
		conn.Close()
		return nil, fmt.Errorf("cluster: cannot use Config.Bucket %q: %w", cfg.Bucket, err)
	}
	return s, nil
}

func connect(cfg *Config, log *slog.Logger) (*nats.Conn, error) {
	return nats.Connect(cfg.NATS, append([]nats.Option{
		nats.Name("tinyfps"),
		nats.MaxReconnects(-1),
		nats.IgnoreAuthErrorAbort(),
		nats.ReconnectWait(250 * time.Millisecond),
		nats.ReconnectBufSize(-1), // A write that comes late is of no use.
		nats.PingInterval(time.Second),
		nats.MaxPingsOutstanding(2),
		nats.FlusherTimeout(2 * time.Second),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
			log.Warn("cluster: NATS reported an error", "err", err)
		}),
	}, cfg.NATSOptions...)...)
}

func (s *store) close() { s.js.Conn().Close() }

// get returns revision 0 for a key that is not there.
func (s *store) get(ctx context.Context, key string) (value []byte, revision uint64, err error) {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	entry, err := s.kv.Get(ctx, key)
	if errors.Is(err, jetstream.ErrKeyNotFound) {
		return nil, 0, nil
	} else if err != nil {
		return nil, 0, err
	}
	return entry.Value(), entry.Revision(), nil
}

func (s *store) record(ctx context.Context, id string) (r record, revision uint64, err error) {
	value, revision, err := s.get(ctx, nodePrefix+id)
	if revision != 0 {
		err = json.Unmarshal(value, &r)
	}
	return r, revision, err
}

// swap writes a key if it is still at the given revision.
func (s *store) swap(ctx context.Context, key string, value []byte, revision uint64) (uint64, error) {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	if revision == 0 {
		return s.kv.Create(ctx, key, value)
	}
	return s.kv.Update(ctx, key, value, revision)
}

// resign ends one of this node's own terms, whatever its revision.
func (s *store) resign(ctx context.Context, id string) error {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	_, err := s.kv.Put(ctx, nodePrefix+id, record{Ended: true}.bytes())
	return err
}

// remove removes a key unless it has been written since the given revision.
func (s *store) remove(ctx context.Context, key string, revision uint64) error {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	err := s.kv.Purge(ctx, key, jetstream.LastRevision(revision), jetstream.PurgeTTL(markerLife))
	if isConflict(err) {
		return nil
	}
	return err
}

// list returns what follows the prefix in each key, of those just removed too.
// It asks the stream, since a watcher lives on one server and is lost with it.
func (s *store) list(ctx context.Context, prefix string) ([]string, error) {
	ctx, cancel := context.WithTimeout(ctx, 2*storeTimeout)
	defer cancel()
	// Info writes to its handle, so each call needs its own.
	stream, err := s.js.Stream(ctx, "KV_"+s.kv.Bucket())
	s.gone.Store(errors.Is(err, jetstream.ErrStreamNotFound))
	if err != nil {
		return nil, err
	}
	prefix = "$KV." + s.kv.Bucket() + "." + prefix
	info, err := stream.Info(ctx, jetstream.WithSubjectFilter(prefix+"*"))
	if err != nil {
		return nil, err
	}
	var rest []string
	for subject := range info.State.Subjects {
		rest = append(rest, strings.TrimPrefix(subject, prefix))
	}
	return rest, nil
}

// isConflict reports whether a write lost to another. After any other error it
// is unknown whether the write was made.
func isConflict(err error) bool {
	code := errorCode(err)
	return code == jetstream.JSErrCodeStreamWrongLastSequence || code == jetstream.JSErrCodeStreamWrongLastSequenceConstant
}
