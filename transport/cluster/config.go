package cluster

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/internal/gate"
)

// Config describes a node. Only NATS is required.
type Config struct {
	// Hub configures the node's hub. Admit and Origins apply on the node where
	// a player arrives, and NewRoom on the one that runs the room. Leave its
	// Lease and Store nil. Its Logger takes the node's events too.
	Hub transport.Config

	// NATS is the URL of a server with JetStream, version 2.11 or later, or
	// several with commas between. Whoever can use the bucket is trusted as a node.
	NATS string
	// NATSOptions, such as credentials, are applied after the node's own, which
	// notice a silent server in 3 s and never stop reconnecting.
	NATSOptions []nats.Option
	// Bucket is the key-value bucket that the nodes of one cluster share. It is
	// created if need be. Empty is "tinyfps".
	Bucket string
	// Replicas is the number of copies in a new bucket. Zero is 3, or as many as
	// NATS can keep.
	Replicas int
	// Domain is the JetStream domain of the bucket, which a node needs if it
	// reaches that through a leaf. Empty is the server's own JetStream.
	Domain string

	// NoSave keeps rooms, and so their players' identities and addresses, out of NATS.
	// The node's rooms then end with it. Give all nodes the same.
	NoSave bool

	// LeaseTime is how long the node's rooms run on when it alone has lost NATS, and how
	// long their names stay taken after it dies. While all nodes have lost NATS, rooms
	// run on for up to 50 times as long. Zero is 12 s, and the least is 1 s.
	LeaseTime time.Duration

	// HopAddr is where the node listens for the players that other nodes forward.
	// That traffic is encrypted, and only nodes are let in. Empty is a free port on
	// 127.0.0.1, which suits only nodes on one machine.
	HopAddr string
	// Advertise is the host and port at which all nodes, this one too, reach HopAddr.
	// Empty is the address that the node listens on.
	Advertise string
	// Name is what [Node.Owner] and [Node.Rooms] call this node. Its public URL
	// makes a good one. Empty is the advertised address.
	Name string
}

func (c Config) withDefaults() (Config, error) {
	c.Bucket = cmp.Or(c.Bucket, "tinyfps")
	c.LeaseTime = cmp.Or(c.LeaseTime, 12*time.Second)
	c.HopAddr = cmp.Or(c.HopAddr, "127.0.0.1:0")
	// A forwarded player takes two files.
	c.Hub.Limits.Conns = cmp.Or(c.Hub.Limits.Conns, gate.DefaultConns(2))

	switch {
	case c.NATS == "":
		return c, errors.New(`cluster: Config.NATS is empty, want a URL such as "nats://127.0.0.1:4222"`)
	case c.Hub.Lease != nil:
		return c, errors.New("cluster: Config.Hub.Lease is set, but the node provides it")
	case c.Hub.Store != nil:
		return c, errors.New("cluster: Config.Hub.Store is set, but the node saves its rooms in NATS")
	case c.LeaseTime < time.Second:
		return c, fmt.Errorf("cluster: Config.LeaseTime is %v, want at least 1s", c.LeaseTime)
	case strings.ContainsAny(c.Domain, ".*> \t\r\n"):
		return c, fmt.Errorf("cluster: Config.Domain is %q, want one word", c.Domain)
	case c.Replicas < 0 || c.Replicas > 5:
		return c, fmt.Errorf("cluster: Config.Replicas is %d, want 0 to 5", c.Replicas)
	}
	if host, port, _ := net.SplitHostPort(c.Advertise); c.Advertise != "" && (host == "" || port == "") {
		return c, fmt.Errorf("cluster: Config.Advertise is %q, want a host and a port", c.Advertise)
	}
	if host, _, err := net.SplitHostPort(c.HopAddr); err == nil && c.Advertise == "" && (host == "" || net.ParseIP(host).IsUnspecified()) {
		return c, fmt.Errorf("cluster: Config.HopAddr is %q, which other nodes cannot dial: name a host, or set Config.Advertise", c.HopAddr)
	}
	return c, nil
}

// step is the time between renewals, and between looks at the other nodes.
func (c *Config) step() time.Duration { return c.LeaseTime / 24 }

// grace is the longest outage of NATS that rooms ride out. It has a bound because a
// node that cannot tell whether another is dead must wait for so long.
func (c *Config) grace() time.Duration { return 50 * c.LeaseTime }

// patience is how long a player waits for a room: long enough for a dead
// owner's lease to run out.
func (c *Config) patience() time.Duration { return c.LeaseTime*5/4 + 2*time.Second }
