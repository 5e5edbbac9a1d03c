package share

import (
	"slices"
	"sync"
	"time"
)

// What a group may download of maps. A map costs its host far more than a request
// for it costs a client. The share for each seat is what lets a school or a proxy
// have as much as its players need.
const (
	rationBurst    = 32 << 20
	rationRate     = 2 << 20  // a second
	rationRateEach = 32 << 10 // more, for each seat that the group has
	// A network that is wider than one client has so many times as much.
	rationWider = 4
)

// A Ration meters the bytes of maps by group. The zero value is ready, and safe for
// concurrent use.
type Ration struct {
	mu    sync.Mutex
	spent map[string]*tally // only groups that have spent some
}

type tally struct {
	bytes, scale float64
}

// Take charges for bytes, unless one of the groups has had its share for now.
func (r *Ration) Take(groups []string, bytes int) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if slices.ContainsFunc(groups, func(g string) bool {
		t := r.spent[g]
		return t != nil && t.bytes >= rationBurst*t.scale
	}) {
		return false
	}
	if r.spent == nil {
		r.spent = map[string]*tally{}
	}
	for i, g := range groups {
		if r.spent[g] == nil {
			r.spent[g] = &tally{scale: rationWider}
			if i == 0 {
				r.spent[g].scale = 1
			}
		}
		r.spent[g].bytes += float64(bytes)
	}
	return true
}

// InUse reports whether any group has spent some, so that Refill has work to do.
func (r *Ration) InUse() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.spent) > 0
}

// Refill lets time pass. seated has the groups of each client that has a seat.
func (r *Ration) Refill(elapsed time.Duration, seated [][]string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, groups := range seated {
		for _, g := range groups {
			if t := r.spent[g]; t != nil {
				t.bytes -= elapsed.Seconds() * rationRateEach
			}
		}
	}
	for g, t := range r.spent {
		if t.bytes -= elapsed.Seconds() * rationRate * t.scale; t.bytes <= 0 {
			delete(r.spent, g)
		}
	}
}
