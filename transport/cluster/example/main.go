// Example runs one node of a cluster, with the page that plays its rooms. With
// no flags it embeds a NATS server, and prints how to start more nodes on it.
// Run it with -h for its flags.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/tinyfps/tinyfps/transport/cluster"
	"github.com/tinyfps/tinyfps/transport/host"
	"github.com/tinyfps/tinyfps/transport/host/proxy"
)

type options struct {
	cluster     cluster.Config
	addr, admin string
	ipHeader    string
	drain       time.Duration
}

func main() {
	var o options
	flag.StringVar(&o.addr, "addr", ":"+cmp.Or(os.Getenv("PORT"), "8787"), "`address` for players; the default follows $PORT")
	flag.StringVar(&o.admin, "admin", "", "private `address` for /metrics, /rooms and /owner")
	flag.StringVar(&o.ipHeader, "ip-header", "", "`header` in which your load balancer reports the client's address, such as X-Forwarded-For")
	flag.DurationVar(&o.drain, "drain", 0, "`time` to wait, after SIGINT or SIGTERM, for rooms that cannot move to another node")
	flag.StringVar(&o.cluster.NATS, "nats", "", "comma-separated `URLs` of the NATS servers (default an embedded server)")
	flag.StringVar(&o.cluster.Domain, "domain", "", "JetStream `domain`, if -nats is a leaf node that uses a remote JetStream")
	flag.IntVar(&o.cluster.Replicas, "replicas", 0, "`number` of replicas of a new bucket (default 3, or as many as NATS can keep)")
	flag.BoolVar(&o.cluster.NoSave, "no-save", false, "keep rooms out of NATS, so that they end with their node")
	flag.DurationVar(&o.cluster.LeaseTime, "lease", 0, "`time` until a crashed node's rooms reopen on another node (default 12s)")
	flag.StringVar(&o.cluster.HopAddr, "hop", "", "`address` for other nodes (default a free port on 127.0.0.1)")
	flag.StringVar(&o.cluster.Advertise, "advertise", "", "`address` at which other nodes reach -hop, if it differs")
	flag.StringVar(&o.cluster.Name, "name", "", "this node's `name` in /rooms and /owner (default its URL)")
	flag.Parse()
	if err := run(o); err != nil {
		fmt.Fprintln(os.Stderr, "example:", strings.ReplaceAll(err.Error(), "\n", "; "))
		os.Exit(1)
	}
}

func run(o options) error {
	if flag.NArg() > 0 {
		return fmt.Errorf("unexpected argument %q (-h lists the flags)", flag.Arg(0))
	}
	if o.drain < 0 {
		return errors.New("-drain is negative")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	public, err := net.Listen("tcp", o.addr)
	if err != nil {
		return fmt.Errorf("%w (choose another with -addr or $PORT)", err)
	}
	var admin net.Listener
	if o.admin != "" {
		if admin, err = net.Listen("tcp", o.admin); err != nil {
			return fmt.Errorf("-admin: %w", err)
		}
	}
	url := "http://" + strings.NewReplacer("[::]", "localhost", "0.0.0.0", "localhost").Replace(public.Addr().String()) + "/"
	if o.cluster.NATS == "" {
		dir, err := os.MkdirTemp("", "tinyfps-nats-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(dir)
		nats, err := startNATS(dir)
		if err != nil {
			return err
		}
		defer nats.Shutdown()
		o.cluster.NATS = nats.ClientURL()
		fmt.Println("Add nodes with another $PORT and -nats", o.cluster.NATS)
	}

	o.cluster.Name = cmp.Or(o.cluster.Name, url)
	o.cluster.Hub.Origins = []string{"*"} // as a stock host, for pages served elsewhere
	o.cluster.Hub.Pools = []string{pool}
	o.cluster.Hub.Admit = (&proxy.Trust{Header: o.ipHeader}).Admit
	node, err := cluster.New(ctx, o.cluster)
	if err != nil {
		return err
	}

	// A listener that fails stops the node, as a signal does.
	serving, fail := context.WithCancelCause(ctx)
	if admin != nil {
		go func() { fail(serve(admin, adminRoutes(node, o.admin))) }()
		fmt.Printf("Rooms at http://%s/rooms\n", admin.Addr())
	}
	go func() { fail(serve(public, publicRoutes(node))) }()
	fmt.Println("Play at", url)
	if host.DrainOnSignal(serving, listeningNode{node, public}, o.drain) != nil {
		slog.Warn("a room did not close in time")
	}
	if ctx.Err() != nil {
		return nil
	}
	return context.Cause(serving)
}

// A listeningNode stops listening before it sends its players away, so that the balancer takes them to another node.
type listeningNode struct {
	*cluster.Node
	public net.Listener
}

func (n listeningNode) Shutdown(ctx context.Context) error {
	n.public.Close()
	return n.Node.Shutdown(ctx)
}

func serve(l net.Listener, h http.Handler) error {
	s := &http.Server{
		Handler:        h,
		ReadTimeout:    10 * time.Second,
		WriteTimeout:   30 * time.Second,
		IdleTimeout:    time.Minute,
		MaxHeaderBytes: 32 << 10,
	}
	return s.Serve(l)
}
