package client

import (
	"errors"
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/tinyfps/tinyfps/proto"
)

// This file's JavaScript twin is transport/web/client/net/backoff.js.

const (
	firstBackOff = 250 * time.Millisecond
	// For quickTime a host is likely to be restarting, and its rooms to be waiting for us.
	quickBackOff = 800 * time.Millisecond
	quickTime    = 30 * time.Second
	lastBackOff  = 5 * time.Second
	// A host that is restarting may refuse for a moment, so the first refusals in an outage
	// count as part of it, unless they ask for longer than a hub does.
	mostExcuses    = 3
	hubsRetryAfter = 2 * time.Second
)

// A backOff times the tries of one outage. Its zero value is the start of one.
type backOff struct {
	tries   int
	down    time.Duration // spent waiting for a host that did not answer
	excuses int           // used so far
}

// A pause is the wait before a try.
type pause struct {
	length  time.Duration
	refused bool // The host is up, and wants to be left alone.
}

// after returns the pause after a connection or a try that ended with err, or has yet to end.
func (b *backOff) after(err error) pause {
	retryAfter, refused := refusal(err)
	if refused && b.tries == 0 {
		b.excuses = mostExcuses // There has been no outage.
	}
	if refused && b.excuses < mostExcuses && retryAfter <= hubsRetryAfter {
		b.excuses++
		retryAfter, refused = 0, false
	}
	most := lastBackOff
	if !refused && b.down < quickTime {
		most = quickBackOff
	}
	most = min(firstBackOff<<min(b.tries, 8), most)
	// The jitter keeps the players of a restarted host from returning as one.
	return pause{retryAfter + most/2 + rand.N(most/2), refused}
}

// spend notes a pause that has run its length.
func (b *backOff) spend(p pause) {
	if b.tries++; !p.refused {
		b.down += p.length
	}
}

// refusal tells a host that turns a client away from a proxy whose host is down.
func refusal(err error) (retryAfter time.Duration, refused bool) {
	if e, ok := errors.AsType[*RefusedError](err); ok {
		isProxys := e.retryAfter == 0 && e.Status >= http.StatusBadGateway && e.Status <= http.StatusGatewayTimeout
		return e.retryAfter, !isProxys
	}
	if reason, ok := errors.AsType[proto.Reason](err); ok && reason.Code == proto.TryLater.Code {
		return hubsRetryAfter, true
	}
	return 0, false
}
