package transport

import (
	"slices"
	"sync/atomic"

	"github.com/tinyfps/tinyfps/room"
)

// A claim is one connection's call on a seat, as quick play counts it: from the
// moment that the hub chooses its room, through its join, until it leaves or its
// held seat expires.
type claim struct {
	answered atomic.Bool // it has a seat, is watching, or has ended
	ended    atomic.Bool
	peer     atomic.Pointer[room.Peer]
}

// stands looks in this order because a seat is given before it is announced.
func (c *claim) stands() bool { return !c.answered.Load() || c.seated() }

func (c *claim) seated() bool {
	peer := c.peer.Load()
	return peer != nil && peer.Seated()
}

func (c *claim) end() {
	c.answered.Store(true)
	c.ended.Store(true)
}

// claims are those on one room.
type claims []*claim

func (cs *claims) add(c *claim) {
	*cs = append(slices.DeleteFunc(*cs, func(c *claim) bool { return c.ended.Load() && !c.seated() }), c)
}

func (cs claims) standing() (n int) {
	for _, c := range cs {
		if c.stands() {
			n++
		}
	}
	return n
}
