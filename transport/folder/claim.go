package folder

import (
	"context"
	"errors"
	"io/fs"

	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/internal/durable"
)

// A claim is a [transport.Claim]. Its lock cannot be lost while its process lives, except to [Folder.Close].
type claim struct {
	files    *files
	locks    *locks
	name     string
	key      key
	released bool
}

func (c *claim) Load(context.Context) ([]byte, int, error) {
	_, crashes, data, err := c.files.readRoom(c.key, maxFile)
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return data, crashes, err
}

func (c *claim) LoadMap(_ context.Context, id string) ([]byte, error) { return c.files.readMap(id) }

func (c *claim) DiscardMap(_ context.Context, id string) { c.files.removeMap(id) }

func (c *claim) Save(_ context.Context, data []byte, maps map[string][]byte) error {
	return c.change(func() error {
		for id, message := range maps {
			if err := c.files.keepMap(id, message); err != nil {
				return err
			}
		}
		return c.files.writeRoom(c.name, data)
	})
}

func (c *claim) SetCrashes(_ context.Context, crashes int) error {
	return c.change(func() error { return c.files.writeCrashes(c.key, crashes) })
}

func (c *claim) SetAside(context.Context) error {
	return c.change(func() error { return c.files.setAside(c.key) })
}

func (c *claim) Delete(context.Context) error {
	return c.change(func() error { return durable.Remove(c.files.path(c.key)) })
}

func (c *claim) Release() {
	if !c.released {
		c.released = true
		c.locks.release(c.key)
	}
}

func (c *claim) change(f func() error) error {
	if c.released {
		return transport.ErrClaimed
	}
	return c.locks.change(f)
}
