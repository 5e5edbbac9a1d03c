package client

import (
	"errors"
	"math/rand/v2"
	"time"
)

// This file's JavaScript twin is transport/web/client/net/connection.js.

const (
	firstBackOff = 250 * time.Millisecond
	lastBackOff  = 5 * time.Second
	settled      = 10 * time.Second // a connection this old starts the back-off afresh
)

// pause is the wait before the next connection, after one that ended with err.
func pause(backOff time.Duration, err error) time.Duration {
	// The jitter keeps the players of a restarted host from returning as one.
	wait := backOff/2 + rand.N(backOff/2)
	if refused, ok := errors.AsType[*RefusedError](err); ok {
		wait += refused.retryAfter
	}
	return wait
}
