package client_test

import (
	"bytes"
	"context"
	"log/slog"
	"net/http"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/client"
)

// A slot is a store for one room, which is on its own map.
type slot struct{ data atomic.Value }

func (s *slot) Claim(context.Context, string) (transport.Claim, error) { return s, nil }
func (*slot) Names(context.Context) ([]string, error)                  { return nil, nil }
func (*slot) LoadMap(context.Context, string) ([]byte, error)          { return nil, room.ErrDamaged }
func (*slot) DiscardMap(context.Context, string)                       {}
func (*slot) SetCrashes(context.Context, int) error                    { return nil }
func (*slot) SetAside(context.Context) error                           { return nil }
func (*slot) Delete(context.Context) error                             { return nil }
func (*slot) Release()                                                 {}

func (s *slot) Load(context.Context) ([]byte, int, error) {
	data, _ := s.data.Load().([]byte)
	return data, 0, nil
}

func (s *slot) Save(_ context.Context, data []byte, _ map[string][]byte) error {
	s.data.Store(bytes.Clone(data))
	return nil
}

func (s *slot) newHub(t *testing.T, cfg room.Config) *transport.Hub {
	hub, err := transport.NewHub(transport.Config{
		NewRoom: func(string) (room.Config, error) { return cfg, nil },
		Store:   s,
		Logger:  slog.New(slog.DiscardHandler),
	})
	is.New(t).NoErr(err)
	t.Cleanup(func() { _ = hub.Shutdown(context.Background()) })
	return hub
}

func TestARoomThatComesBackFromThePastLeavesNothingOfItsFuture(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		is := is.New(t)
		type gear struct{ Fired int32 }
		rules := physics.Rules[gear]{Step: func(s *physics.Stepper, g *gear, in proto.Input) {
			if in.Held(proto.Button) {
				e := s.Emit("fire")
				e.Value, e.Projectile = g.Fired, physics.Projectile{Kind: "rocket", Speed: 1}
				g.Fired++
			}
			s.Move(in)
		}}
		cfg := room.Config{Rules: rules}
		var live, stale slot
		n := newNetwork(t, live.newHub(t, cfg))
		bob, ann := n.dial(client.Config{}), n.dial(client.Config{Rules: rules})
		mustPlay(t, ann, proto.Button, time.Second)
		saved := mustPlay(t, ann, 0, 4*time.Second)
		stale.data.Store(live.data.Load())
		is.True(len(mustPlay(t, ann, proto.Button|proto.Forward, 4*time.Second).Entities) > 0)

		n.serve(refuse(http.StatusBadGateway, ""))
		n.cut()
		bob.Close() // The room will wait a second for him.
		n.serve(stale.newHub(t, cfg))
		v := mustPlay(t, ann, proto.Button, 900*time.Millisecond)
		is.Equal([]any{v.Reconnecting, v.Playing, len(v.Entities)}, []any{nil, false, 0})

		shot := rules.Read(saved.Gear).Fired
		for range 2 * proto.TickRate {
			v = mustPlay(t, ann, proto.Button, frame)
			for _, e := range v.Emitted {
				is.Equal(e.Value, shot)
				shot++
			}
		}
		is.True(shot > rules.Read(saved.Gear).Fired+proto.TickRate)
		is.Equal([]any{v.Roster, v.Self, v.Corrections}, []any{saved.Roster, saved.Self, 0})
	})
}
