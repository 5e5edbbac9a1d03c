package cluster

import (
	"maps"
	"sync"
)

// witnesses are the processes that may end this node's term once it is overdue, and
// so are those that it must ask before it runs on in an outage. Each stays until the
// bucket is known to hold a later record that does not list it.
type witnesses struct {
	mu    sync.Mutex
	byKey map[string]witness
	adds  uint64
}

type witness struct {
	record
	added uint64 // which call of add last named it
}

// add returns the number of this call.
func (ws *witnesses) add(records ...record) uint64 {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	if ws.byKey == nil {
		ws.byKey = map[string]witness{}
	}
	ws.adds++
	for _, r := range records {
		ws.byKey[r.Key] = witness{r, ws.adds}
	}
	return ws.adds
}

// dropBefore keeps only those that the given call of add named, or a later one.
func (ws *witnesses) dropBefore(added uint64) {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	maps.DeleteFunc(ws.byKey, func(_ string, w witness) bool { return w.added < added })
}

func (ws *witnesses) all() (records []record) {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	for _, w := range ws.byKey {
		records = append(records, w.record)
	}
	return records
}
