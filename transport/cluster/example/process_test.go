//go:build unix

package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/tinyfps/tinyfps/transport/cluster/internal/nodetest"
)

var figures = flag.Bool("figures", false, "give every node the default lease, to measure how long each failure lasts")

// A node that is meant to fail has a short lease, and the others a long one.
const shortLease, longLease = 4 * time.Second, 24 * time.Second

// TestMain lets the test binary stand in for the example and for a NATS server.
func TestMain(m *testing.M) {
	role := os.Getenv("TEST_ROLE")
	if role == "" {
		os.Exit(m.Run())
	}
	go func() { // It ends with the test, even one that crashes.
		_, _ = io.Copy(io.Discard, os.Stdin)
		os.Exit(2)
	}()
	if role == "node" {
		main()
		return
	}
	opts := &server.Options{ServerName: os.Args[1], StoreDir: os.Args[2]}
	if len(os.Args) > 3 {
		opts.Routes = server.RoutesFromStr("nats://" + os.Args[3])
		opts.Cluster = server.ClusterOpts{Name: "test", Host: "127.0.0.1", Port: server.RANDOM_PORT}
	}
	s, err := nodetest.StartNATS(opts)
	if err != nil {
		panic(err)
	}
	fmt.Printf("clients at %s\nroutes at %s\n", s.ClientURL(), s.ClusterAddr())
	s.WaitForShutdown()
}

type process struct {
	t      *testing.T
	cmd    *exec.Cmd
	out    nodetest.Log
	exited chan struct{}
}

func spawn(t *testing.T, role string, args ...string) *process {
	t.Helper()
	self, err := os.Executable()
	is.New(t).NoErr(err)
	if role == "node" {
		args = append([]string{"-addr", "127.0.0.1:0"}, args...)
	}
	p := &process{t: t, cmd: exec.Command(self, args...), exited: make(chan struct{})}
	p.cmd.Env = append(os.Environ(), "TEST_ROLE="+role, "PORT=0", "TMPDIR="+t.TempDir(), "GORACE=atexit_sleep_ms=0")
	p.cmd.Stdout, p.cmd.Stderr = &p.out, &p.out
	_, err = p.cmd.StdinPipe()
	is.New(t).NoErr(err)
	is.New(t).NoErr(p.cmd.Start())
	go func() {
		defer close(p.exited)
		_ = p.cmd.Wait() // exitCode has it.
	}()
	t.Cleanup(func() {
		_ = p.cmd.Process.Kill() // It may have exited.
		<-p.exited
		if t.Failed() || strings.Contains(p.out.String(), "DATA RACE") {
			t.Errorf("output of %s %v:\n%s", role, args, &p.out)
		}
	})
	return p
}

// says waits for a line, and returns the word that follows prefix in it.
func (p *process) says(prefix string) (word string) {
	p.t.Helper()
	pattern := regexp.MustCompile(regexp.QuoteMeta(prefix) + ` (\S+)\n`)
	nodetest.Until(p.t, "a process says "+prefix, func() bool {
		m := pattern.FindStringSubmatch(p.out.String())
		if m != nil {
			word = m[1]
		}
		return m != nil
	})
	return word
}

func (p *process) signal(s syscall.Signal) { is.New(p.t).NoErr(p.cmd.Process.Signal(s)) }

func (p *process) running() bool {
	select {
	case <-p.exited:
		return false
	default:
		return true
	}
}

func (p *process) exitCode() int {
	p.t.Helper()
	nodetest.Until(p.t, "a process exits", func() bool { return !p.running() })
	return p.cmd.ProcessState.ExitCode()
}

type node struct {
	*process
	url, admin string // both end in a slash
}

func startNode(t *testing.T, nats string, lease time.Duration, args ...string) node {
	t.Helper()
	return spawnNode(t, nats, lease, args...).started()
}

func spawnNode(t *testing.T, nats string, lease time.Duration, args ...string) *process {
	t.Helper()
	if !*figures {
		args = append(args, "-lease", lease.String())
	}
	return spawn(t, "node", append(args, "-nats", nats, "-admin", "127.0.0.1:0")...)
}

func (p *process) started() node {
	p.t.Helper()
	return node{p, p.says("Play at"), strings.TrimSuffix(p.says("Rooms at"), "rooms")}
}

// threeNodes share a NATS server. The first has the given lease.
func threeNodes(t *testing.T, lease time.Duration, args ...string) (nats string, nodes []node) {
	t.Helper()
	nats = nodetest.NATS(t, t.TempDir()).ClientURL()
	for _, lease := range []time.Duration{lease, longLease, longLease} {
		nodes = append(nodes, startNode(t, nats, lease, args...))
	}
	return nats, nodes
}

// get returns status 0 if nothing answers.
func get(url string) (status int, body string) {
	r, err := http.Get(url)
	if err != nil {
		return 0, ""
	}
	defer r.Body.Close()
	b, _ := io.ReadAll(r.Body) // The caller sees what is missing.
	return r.StatusCode, string(b)
}

// rooms waits for a complete list.
func (n node) rooms() (list []listedRoom) {
	n.t.Helper()
	nodetest.Until(n.t, "every node lists its rooms", func() bool {
		status, body := get(n.admin + "rooms")
		return status == http.StatusOK && json.Unmarshal([]byte(body), &list) == nil
	})
	return list
}

func (n node) awaitReadyz(want int) {
	n.t.Helper()
	nodetest.Until(n.t, fmt.Sprint("/readyz answers ", want), func() bool {
		status, _ := get(n.url + "readyz")
		return status == want
	})
}

// A balancer is a plain one: it passes each connection to the next node that takes it.
type balancer struct {
	addr  string
	nodes atomic.Pointer[[]node]
	turns atomic.Int32
}

func (b *balancer) use(nodes []node) { b.nodes.Store(new(slices.Clone(nodes))) }

func (b *balancer) dial(ctx context.Context, network, _ string) (net.Conn, error) {
	nodes := *b.nodes.Load()
	for range nodes {
		n := nodes[int(b.turns.Add(1)-1)%len(nodes)]
		if !n.running() { // Its port may be another's by now.
			continue
		}
		if conn, err := new(net.Dialer).DialContext(ctx, network, n.url[len("http://"):len(n.url)-1]); err == nil {
			return conn, nil
		}
	}
	return nil, syscall.ECONNREFUSED
}

func balance(t *testing.T, nodes []node) *balancer {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	is.New(t).NoErr(err)
	t.Cleanup(func() { l.Close() })
	b := &balancer{addr: l.Addr().String()}
	b.use(nodes)
	pass := func(to, from net.Conn) {
		_, _ = io.Copy(to, from)
		to.Close()
	}
	go func() {
		for {
			front, err := l.Accept()
			if err != nil {
				return
			}
			back, err := b.dial(t.Context(), "tcp", b.addr)
			if err != nil {
				front.Close()
				continue
			}
			go pass(front, back)
			go pass(back, front)
		}
	}()
	return b
}
