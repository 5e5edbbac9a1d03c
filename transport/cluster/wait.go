package cluster

import (
	"context"
	"errors"
	"sync"
	"time"
)

// sleep reports whether d passed before ctx ended.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return ctx.Err() == nil
	case <-ctx.Done():
		return false
	}
}

// forAll calls f for all items at once, waits for them, and joins their errors.
func forAll[T any](items []T, f func(T) error) error {
	errs := make([]error, len(items))
	var calls sync.WaitGroup
	for i, item := range items {
		calls.Go(func() { errs[i] = f(item) })
	}
	calls.Wait()
	return errors.Join(errs...)
}
