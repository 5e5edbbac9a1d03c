package cluster

import (
	"context"
	"errors"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// This file creates an archive's stream, and tracks whether the stream answers.

// created tells the stream from one that it has replaced. It is zero without a stream.
func (a *archive) created() time.Time {
	if s := a.stream.Load(); s != nil {
		return (*s).CachedInfo().Created
	}
	return time.Time{}
}

func (a *archive) ready() bool { return a.stream.Load() != nil }

// unavailable reports whether rooms must do without the stream.
func (a *archive) unavailable() bool {
	return !a.ready() || time.Since(*a.answered.Load()) > a.patience
}

// probe reports whether the stream answers reads.
func (a *archive) probe(ctx context.Context) bool {
	_, err := a.head(ctx, "probe")
	return err == nil
}

// await returns nil once the stream answers, as after an election, or has become unavailable.
func (a *archive) await(ctx context.Context) error {
	for !a.unavailable() && !a.probe(ctx) {
		if !sleep(ctx, 100*time.Millisecond) {
			return ctx.Err()
		}
	}
	return nil
}

// keepOpen makes the stream whenever it is missing, until ctx ends.
func (a *archive) keepOpen(ctx context.Context, every time.Duration, lostNATS func() bool) {
	for sleep(ctx, every) {
		if lostNATS() {
			a.answered.Store(new(time.Now()))
			continue
		}
		err := a.open(ctx)
		if !a.probe(ctx) && a.unavailable() && ctx.Err() == nil {
			a.warn(err)
		}
	}
}

func (a *archive) warn(err error) {
	a.log.Warn("cluster: cannot use the stream of saved rooms, so rooms end with their node", "stream", a.name(), "err", err)
}

// open makes one attempt to find the stream, or to make it.
func (a *archive) open(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, attemptTimeout)
	defer cancel()
	s, err := a.js.Stream(ctx, a.name())
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		a.stream.Store(nil)
		s, err = a.create(ctx)
	}
	if err == nil {
		a.stream.Store(&s)
	}
	return err
}

// create learns what NATS has room for by reserving it, and then gives half back.
func (a *archive) create(ctx context.Context) (jetstream.Stream, error) {
	status, err := a.bucket.Status(ctx)
	if err != nil {
		return nil, err
	}
	want := jetstream.StreamConfig{
		Name: a.name(), Subjects: []string{a.subject(">")}, Replicas: status.Config().Replicas,
		MaxMsgsPerSubject: 1, MaxBytes: 2 * mostArchiveBytes, Discard: jetstream.DiscardNew, AllowMsgTTL: true,
	}
	_, err = a.js.CreateStream(ctx, want)
	for isShortOfSpace(err) && want.MaxBytes > 2*leastArchiveBytes {
		want.MaxBytes /= 2
		_, err = a.js.CreateStream(ctx, want)
	}
	if err != nil {
		return nil, err
	}
	want.MaxBytes /= 2
	s, err := a.js.UpdateStream(ctx, want)
	if err == nil {
		a.log.Info("cluster: created the stream for saved rooms", "stream", want.Name, "replicas", want.Replicas, "max_bytes", want.MaxBytes)
	}
	return s, err
}
