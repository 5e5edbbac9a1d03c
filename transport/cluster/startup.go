package cluster

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"net"
	"net/http"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// How long a start-up waits if its context has no deadline.
const (
	waitIfAbsent = 3 * time.Second  // for a NATS that is not there, which is as likely a mistake
	waitIfBusy   = 30 * time.Second // for one that is, and may need several elections
)

// attemptTimeout ends a request that was lost with a leader.
const attemptTimeout = 3 * time.Second

// The codes of JetStream's errors that its client has no names for.
const (
	codeAccountFull      jetstream.ErrorCode = 10002
	codeNoPeers          jetstream.ErrorCode = 10005
	codeServerFull       jetstream.ErrorCode = 10023
	codeStorageFull      jetstream.ErrorCode = 10047
	codeSubjectsOverlap  jetstream.ErrorCode = 10065
	codeNotClustered     jetstream.ErrorCode = 10074
	codeStoreFailed      jetstream.ErrorCode = 10077
	codeMaxBytesRequired jetstream.ErrorCode = 10113
	codeNoTier           jetstream.ErrorCode = 10120
	codeMaxBytesTooLarge jetstream.ErrorCode = 10122
)

// errorCode is 0 for an error that is not JetStream's.
func errorCode(err error) jetstream.ErrorCode {
	if api, ok := errors.AsType[*jetstream.APIError](err); ok {
		return api.ErrorCode
	}
	return 0
}

// A startUp is the time that New has to get through to NATS.
type startUp struct {
	ctx   context.Context
	began time.Time
	log   *slog.Logger
}

// retry repeats attempt for as long as its error may pass by itself.
func (s *startUp) retry(attempt func(context.Context) error) error {
	_, bounded := s.ctx.Deadline()
	var cause error
	for pause := 50 * time.Millisecond; ; pause = min(2*pause, time.Second) {
		ctx, cancel := context.WithTimeout(s.ctx, attemptTimeout)
		err := attempt(ctx)
		cancel()
		if err == nil {
			return nil
		}
		if cause == nil || s.ctx.Err() == nil { // An attempt that was cut short says nothing.
			cause = err
		}
		if wait := worthWaiting(cause); wait == 0 || !bounded && time.Since(s.began) >= wait {
			return cause
		}
		if pause == time.Second && s.ctx.Err() == nil {
			s.log.Warn("cluster: waiting for NATS", "err", cause)
		}
		if !sleep(s.ctx, pause/2+rand.N(pause/2)) {
			return fmt.Errorf("%w (gave up: %w)", cause, s.ctx.Err())
		}
	}
}

// worthWaiting is 0 for an error that only an operator can mend.
func worthWaiting(err error) time.Duration {
	if api, ok := errors.AsType[*jetstream.APIError](err); ok {
		switch api.ErrorCode {
		case codeNotClustered, codeStorageFull:
			return 0
		case jetstream.JSErrCodeJetStreamNotEnabled, jetstream.JSErrCodeJetStreamNotEnabledForAccount:
			return waitIfAbsent
		case codeNoPeers, codeSubjectsOverlap, jetstream.JSErrCodeStreamNameInUse, jetstream.JSErrCodeStreamNotFound:
			return waitIfBusy // Servers are still joining, or another node is making the bucket.
		}
		if api.Code >= http.StatusInternalServerError {
			return waitIfBusy
		}
		return 0
	}
	for _, busy := range []error{
		context.DeadlineExceeded, nats.ErrTimeout, jetstream.ErrNoStreamResponse,
		nats.ErrDisconnected, nats.ErrConnectionReconnecting, nats.ErrReconnectBufExceeded,
	} {
		if errors.Is(err, busy) {
			return waitIfBusy
		}
	}
	if errors.As(err, new(*net.OpError)) || errors.Is(err, io.EOF) || errors.Is(err, nats.ErrNoServers) || errors.Is(err, nats.ErrNoResponders) {
		return waitIfAbsent
	}
	return 0
}
