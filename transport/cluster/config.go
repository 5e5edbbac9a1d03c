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

// Config configures a node. Only NATS is required.
type Config struct {
	// Hub configures the node's hub. Admit and Origins apply on the node where a client connects, and NewRoom
	// applies on the node that runs the room. Limits.Conns and Limits.ConnsPerKey count a forwarded connection
	// on both nodes. Leave Lease and Store nil. Hub.Logger is also the node's logger.
	Hub transport.Config

	// NATS is a comma-separated list of the URLs of NATS servers, version 2.11 or later, with JetStream.
	// Anyone who can use the bucket is trusted as a node.
	NATS string
	// NATSOptions, such as credentials, are applied after the node's own options. Those detect a silent NATS
	// server within 3 s, and reconnect indefinitely.
	NATSOptions []nats.Option
	// Bucket names the key-value bucket that the nodes of one cluster share. Empty means "tinyfps". The first
	// node creates the bucket. If the NATS account requires a size, the bucket gets 64 MiB, or as little as
	// 256 KiB if space is short. A room's claim takes about 200 bytes.
	//
	// Saved rooms are kept in a stream with the bucket's name and the suffix "_state". The stream is created
	// with 1 GiB, or at most half of the available space, and may be resized. A checkpoint that cannot be
	// restored stays there for a day, under the subjects "BUCKET_state.aside.>".
	Bucket string
	// Replicas is the number of replicas of a new bucket. Zero means 3, or as many as NATS can keep.
	Replicas int
	// Domain is the JetStream domain of the bucket. Set it if the node reaches JetStream through a NATS leaf
	// node. Empty means the connected server's own JetStream.
	Domain string

	// NoSave keeps rooms, with their players' identities and addresses, out of NATS. A node's rooms then end
	// when the node stops. Give all nodes the same value.
	NoSave bool

	// LeaseTime is how long the node's rooms keep running if this node alone loses NATS, and how long their
	// names stay claimed after the node crashes. If all nodes lose NATS, rooms keep running for up to 50 times
	// as long. Zero means 12 s, and the minimum is 1 s. Nodes may have different values.
	LeaseTime time.Duration

	// HopAddr is the address on which the node accepts connections that other nodes forward. This traffic is
	// encrypted, and only nodes can connect. Empty means a free port on 127.0.0.1, which works only for nodes
	// on one machine.
	HopAddr string
	// Advertise is the host and port at which all nodes, including this one, reach HopAddr. Empty means the
	// address that the node listens on.
	Advertise string
	// Name identifies this node in the results of [Node.Owner] and [Node.Rooms]. The node's public URL is a
	// good choice. Empty means the advertised address.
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
