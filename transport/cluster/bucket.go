package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	// markerLife is how long a removed key leaves a trace. Clients choose room
	// names, so the traces must not stay.
	markerLife = 5 * time.Second

	// An account may insist on a bucket's size. A claim takes about 200 bytes.
	mostBytes, leastBytes = 64 << 20, 256 << 10

	// joinTime is how long NATS servers get to find each other, before a new
	// bucket makes do with those that there are.
	joinTime = 5 * time.Second
)

// A bucketMaker finds the bucket, or makes the best one that NATS allows. It is
// for one goroutine at a time.
type bucketMaker struct {
	js  jetstream.JetStream
	cfg *Config
	log *slog.Logger

	shortSince time.Time // when NATS first had too few servers for the bucket
}

// open makes one attempt, and puts its error in an operator's words.
func (m *bucketMaker) open(ctx context.Context) (jetstream.KeyValue, error) {
	kv, err := m.js.KeyValue(ctx, m.cfg.Bucket)
	if errors.Is(err, jetstream.ErrBucketNotFound) {
		kv, err = m.create(ctx)
	}
	if err == nil {
		err = m.check(ctx, kv)
	}
	switch code := errorCode(err); {
	case err == nil:
		m.shortSince = time.Time{}
		return kv, nil
	case errors.Is(err, jetstream.ErrLimitMarkerTTLNotSupported):
		return nil, fmt.Errorf("it needs NATS 2.11 or later, but the server at Config.NATS has version %s: %w", m.js.Conn().ConnectedServerVersion(), err)
	case errors.Is(err, nats.ErrNoResponders), code == jetstream.JSErrCodeJetStreamNotEnabled:
		return nil, fmt.Errorf("the server has no JetStream in Config.Domain %q (a leaf node needs its hub's): %w", m.cfg.Domain, err)
	case m.cfg.Replicas != 0 && (code == codeNotClustered || code == codeNoPeers || code == codeNoTier):
		return nil, fmt.Errorf("NATS cannot keep the %d copies of Config.Replicas: %w", m.cfg.Replicas, err)
	}
	return nil, err
}

// check looks at a bucket that someone else may have made.
func (m *bucketMaker) check(ctx context.Context, kv jetstream.KeyValue) error {
	status, err := kv.Status(ctx)
	if err != nil || status.TTL() == 0 && status.LimitMarkerTTL() != 0 {
		return err
	}
	if account, err := m.js.AccountInfo(ctx); err == nil && account.API.Level < 1 {
		return jetstream.ErrLimitMarkerTTLNotSupported
	}
	return errors.New("it must have no TTL, and must have a marker TTL")
}

// create asks for less until NATS agrees. Only its answer tells a lone server from
// a cluster: a lone one may have a cluster's name, and a leaf hides its hub.
func (m *bucketMaker) create(ctx context.Context) (jetstream.KeyValue, error) {
	want := jetstream.KeyValueConfig{Bucket: m.cfg.Bucket, Replicas: cmp.Or(m.cfg.Replicas, 3), LimitMarkerTTL: markerLife}
	for {
		kv, err := m.js.CreateKeyValue(ctx, want)
		code := errorCode(err)
		mayShrink := m.cfg.Replicas == 0 && want.Replicas > 1
		noRoom := isShortOfSpace(err)
		switch {
		case err == nil:
			m.log.Info("cluster: created the bucket", "bucket", want.Bucket, "replicas", want.Replicas, "max_bytes", want.MaxBytes)
			return kv, nil
		case code == codeMaxBytesRequired && want.MaxBytes == 0:
			want.MaxBytes = mostBytes
		case noRoom && want.MaxBytes > leastBytes:
			want.MaxBytes /= 4
		case mayShrink && (code == codeNotClustered || code == codeNoTier || noRoom && code != codeNoPeers):
			want.Replicas, want.MaxBytes = 1, 0 // One copy may be larger than each of three.
		case mayShrink && code == codeNoPeers && m.staysShort(err):
			want.Replicas--
		default:
			return nil, err
		}
	}
}

// isShortOfSpace reports whether NATS might make a stream that was smaller.
func isShortOfSpace(err error) bool {
	code := errorCode(err)
	return code == codeAccountFull || code == codeStorageFull || code == codeMaxBytesTooLarge ||
		code == codeNoPeers && strings.Contains(err.Error(), "insufficient storage")
}

// staysShort reports whether servers that NATS lacks are not about to come.
func (m *bucketMaker) staysShort(err error) bool {
	if strings.Contains(err.Error(), "offline") {
		return false
	}
	if m.shortSince.IsZero() {
		m.shortSince = time.Now()
	}
	return time.Since(m.shortSince) >= joinTime
}
