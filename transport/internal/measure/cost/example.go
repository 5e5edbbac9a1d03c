//go:build linux

package main

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"strings"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/transport/client"
	"github.com/tinyfps/tinyfps/transport/internal/measure/child"
)

type dialFunc func(context.Context, string, client.Config) (*client.Client, error)

// An exampleRig is the example, with Go clients on one transport.
type exampleRig struct {
	host      *child.Server
	admin     string
	transport string
	dial      dialFunc
	players   []*client.Client
}

func startExample(program, transport string, dial dialFunc) (rig, error) {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	free.Close()
	r := &exampleRig{admin: free.Addr().String(), transport: transport, dial: dial}
	r.host, err = child.StartServer(quote(program)+` -addr 127.0.0.1:$PORT -tls-cert "$TLS_CERT" -tls-key "$TLS_KEY" -admin `+r.admin, "wss")
	return r, err
}

func (r *exampleRig) server() *child.Server { return r.host }

func (r *exampleRig) join(room int) error {
	url := fmt.Sprintf("wss://127.0.0.1:%d/load%d", r.host.Port, room)
	c, err := r.dial(context.Background(), url, client.Config{TLS: r.host.TLS})
	if err == nil {
		r.players = append(r.players, c)
	}
	return err
}

// step has a player run and turn.
func (r *exampleRig) step(player int) error {
	p := r.players[player]
	p.Turn(rand.Float64()/20, 0)
	v, err := p.Update(proto.Forward)
	if err == nil && v.Transport != r.transport {
		return fmt.Errorf("a player is on %q", v.Transport)
	}
	return err
}

// snapshots is the server's count of the frames that it has sent. One in 150 is a ping.
func (r *exampleRig) snapshots() (frames float64, err error) {
	answer, err := http.Get("http://" + r.admin + "/metrics")
	if err != nil {
		return 0, err
	}
	defer answer.Body.Close()
	metrics, err := io.ReadAll(answer.Body)
	if err != nil {
		return 0, err
	}
	_, count, _ := strings.Cut(string(metrics), `frames_total{direction="out"}`)
	_, err = fmt.Sscan(count, &frames)
	return frames, err
}

func (r *exampleRig) close() {
	for _, p := range r.players {
		p.Close()
	}
	r.host.Stop()
}
