package host

import (
	"cmp"

	"github.com/tinyfps/tinyfps/transport/host/internal/crowd"
	"github.com/tinyfps/tinyfps/transport/internal/gate"
)

// These bound the connections that are not, or not yet, the hub's.
const leastCrowd, mostCrowd = 32, 10000

// newCrowd lets those connections have the descriptors that the hub is not using.
// Of what a full hub would leave, half stays free for replays, operators and the like.
func (r *running) newCrowd() *crowd.Crowd {
	files := gate.FileLimit()
	reserve := max(files-cmp.Or(r.Hub.Limits.Conns, gate.DefaultConns(1)), 0) / 2
	return crowd.New(min(max(reserve, leastCrowd), mostCrowd), func() int {
		return min(files-reserve-r.hub.Stats().Conns, mostCrowd)
	})
}
