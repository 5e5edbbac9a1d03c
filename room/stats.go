package room

import (
	"sync"
	"sync/atomic"
)

// Stats counts what is in a room.
type Stats struct {
	Players       int // filled seats, including bots and held seats
	Bots          int
	Held          int // seats that are held for a disconnected player
	Spectators    int
	DroppedInputs uint64 // total of inputs that exceeded Config.InputBank
}

// A census is the room's counts, where any goroutine can read them.
type census struct {
	dropped   atomic.Uint64
	paused    atomic.Bool
	tokenless atomic.Bool // some person who is playing could not resume
	mu        sync.Mutex
	stats     Stats
	label     string
}

const maxLabel = 40

func (c *census) setLabel(label string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.label = label
}

func (c *census) readLabel() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.label
}

func (c *census) write(s Stats) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stats = s
}

func (c *census) read() Stats {
	c.mu.Lock()
	defer c.mu.Unlock()
	s := c.stats
	s.DroppedInputs = c.dropped.Load()
	return s
}
