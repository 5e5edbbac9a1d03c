package client_test

import (
	"context"
	"errors"
	"math"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport/client"
)

func refuse(status int, retryAfter string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", retryAfter)
		http.Error(w, "not now\x1b", status)
	})
}

func TestSeatSurvivesABrokenLink(t *testing.T) {
	for name, fault := range map[string]func(*network){"cut": (*network).cut, "silent": (*network).silence} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				is := is.New(t)
				n := newNetwork(t, newHub(t, room.Config{MaxPlayers: 1, Level: corridor(t, 10)}))
				c := n.dial(client.Config{Name: "Ann"})
				mustPlay(t, c, proto.Forward, 2*time.Second)
				before := mustPlay(t, c, 0, time.Second)

				fault(n)
				v, start := before, time.Now()
				for v.Reconnecting == nil {
					v = mustPlay(t, c, 0, frame)
					is.True(time.Since(start) < 5500*time.Millisecond)
				}
				is.True(errors.Is(v.Reconnecting, proto.Dropped) && !v.Playing)
				is.Equal(c.Send("hello", nil), client.ErrOffline)

				v = mustPlay(t, c, 0, 2*time.Second)
				is.True(v.Reconnecting == nil && v.Playing)
				is.Equal(v.Roster, before.Roster)
				is.Equal(v.Self, before.Self)
				v = mustPlay(t, c, proto.Forward, time.Second)
				is.True(math.Abs(before.Self.Z-v.Self.Z-6) < 0.3 && v.Corrections == 0)
			})
		})
	}
}

func TestBacksOffUntilAnotherHostAnswers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		is := is.New(t)
		hub := newHub(t, room.Config{Level: corridor(t, 1)})
		n := newNetwork(t, hub)
		c := n.dial(client.Config{})
		n.serve(refuse(http.StatusBadGateway, ""))
		is.NoErr(hub.Shutdown(context.Background()))
		is.Equal(status(mustPlay(t, c, 0, time.Minute).Reconnecting), http.StatusBadGateway)
		dials, waits := n.dialled()[1:], map[time.Duration]bool{}
		for i := 1; i < len(dials)-1; i++ {
			wait, since := dials[i+1].Sub(dials[i]), dials[i].Sub(dials[0])
			is.True(wait >= 400*time.Millisecond && wait <= 5*time.Second)
			is.True(since > 29*time.Second || wait < time.Second)
			is.True(since < 31*time.Second || wait >= 2500*time.Millisecond)
			waits[wait] = true
		}
		is.True(len(waits) > 10) // jittered

		n.serve(refuse(http.StatusTooManyRequests, "20"))
		is.Equal(status(mustPlay(t, c, 0, 20*time.Second).Reconnecting), http.StatusTooManyRequests)
		is.True(len(n.dialled()) <= len(dials)+2)

		n.serve(newHub(t, room.Config{}))
		v := mustPlay(t, c, proto.Forward, 12*time.Second)
		is.True(v.Playing && v.Level.IsHall() && v.Corrections == 0) // afresh, and off the old map
	})
}

func TestADialThatHangsHoldsUpNoOther(t *testing.T) {
	for _, cfg := range []client.Config{{}, {Watch: true}} {
		synctest.Test(t, func(t *testing.T) {
			is := is.New(t)
			hub := newHub(t, room.Config{})
			n := newNetwork(t, hub)
			c := n.dial(cfg)
			var hanging atomic.Int32
			n.serve(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
				is.True(hanging.Add(1) <= 3) // The host hears late of one that was given up.
				<-r.Context().Done()
				hanging.Add(-1)
			}))
			n.cut()
			mustPlay(t, c, 0, 25*time.Second)
			dials := n.dialled()[1:]
			dials = append(dials, time.Now())
			for i := range dials[1:] {
				is.True(dials[i+1].Sub(dials[i]) < time.Second)
			}
			n.serve(hub)
			is.NoErr(mustPlay(t, c, 0, 1100*time.Millisecond).Reconnecting)
		})
	}
}

func TestALinkThatTakesSecondsToDialGetsThrough(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n := newNetwork(t, newHub(t, room.Config{}))
		n.delay = time.Second
		c := n.dial(client.Config{})
		n.cut()
		is.New(t).True(mustPlay(t, c, 0, 5*time.Second).Playing)
	})
}

func TestAHostThatGoesOnRefusingIsNotHurried(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		is := is.New(t)
		n := newNetwork(t, newHub(t, room.Config{}))
		c := n.dial(client.Config{})
		n.serve(refuse(http.StatusServiceUnavailable, "2"))
		n.cut()
		mustPlay(t, c, 0, 30*time.Second)
		dials := n.dialled()[1:]
		for i := range dials[1:] {
			wait := dials[i+1].Sub(dials[i])
			is.True(i < 3 && wait < time.Second || i >= 3 && wait > 4*time.Second) // At first it may be restarting.
		}
	})
}

func TestARoomThatMovesAgainAndAgainIsFollowedAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		is := is.New(t)
		moves := room.Handle("move", func(w *room.World, _ *room.Player, _ struct{}) { w.Room().Close(proto.Suspended) })
		n := newNetwork(t, newHub(t, room.Config{Hooks: moves}))
		c := n.dial(client.Config{})
		for range 5 {
			sent, dials := time.Now(), len(n.dialled())
			is.NoErr(c.Send("move", nil))
			is.True(mustPlay(t, c, 0, 2*time.Second).Playing)
			is.True(n.dialled()[dials].Sub(sent) < 350*time.Millisecond) // The third pause of an outage is longer.
		}
	})
}

func TestWaitsForASeatThatWasLost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		is := is.New(t)
		n, full := newNetwork(t, newHub(t, room.Config{})), newHub(t, room.Config{MaxPlayers: 1})
		c, other := n.dial(client.Config{}), newNetwork(t, full).dial(client.Config{})
		n.serve(full)
		n.cut()
		is.Equal(mustPlay(t, c, 0, 2*time.Second).Reconnecting, client.ErrFull)
		other.Close()
		is.True(mustPlay(t, c, 0, 6*time.Second).Playing)
	})
}

func TestStaysAwayWhenToldTo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		is := is.New(t)
		banned := proto.Reason{Code: proto.GameCode, Text: "banned"}
		n := newNetwork(t, newHub(t, room.Config{Hooks: room.Hooks{Message: func(w *room.World, p *room.Player, _ proto.Message) {
			w.Send(p, "bye", nil)
			w.Kick(p, banned)
		}}}))
		kicked, refused := n.dial(client.Config{}), n.dial(client.Config{})
		is.NoErr(kicked.Send("cheat", nil))
		v, err := play(kicked, 0, time.Second)
		is.Equal(err, banned)
		is.True(v.Reconnecting == nil && len(eventsOf[proto.Message](v)) == 1)

		n.serve(refuse(http.StatusForbidden, ""))
		n.cut()
		_, err = play(refused, 0, time.Second)
		is.Equal(err.Error(), `client: the server refused with HTTP 403 Forbidden: "not now\x1b"`)
		time.Sleep(time.Minute)
		is.Equal(len(n.dialled()), 3)
	})
}

func TestCloseEndsTheBackOff(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		is := is.New(t)
		n := newNetwork(t, newHub(t, room.Config{}))
		c := n.dial(client.Config{})
		n.serve(refuse(http.StatusServiceUnavailable, "60"))
		n.cut()
		start := time.Now()
		mustPlay(t, c, 0, time.Second)
		c.Close()
		v, err := c.Update(0)
		is.True(errors.Is(err, proto.Normal) && v.Reconnecting == nil && time.Since(start) < 2*time.Second)
	})
}

func TestAMessagePastTheHostsLimitCostsNoSeat(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		is := is.New(t)
		c := newNetwork(t, newHub(t, room.Config{})).dial(client.Config{})
		is.NoErr(c.Send("chat", map[string]string{"text": strings.Repeat("x", 4000)}))
		is.True(c.Send("chat", map[string]string{"text": strings.Repeat("x", 4096)}) != nil)
		is.True(mustPlay(t, c, 0, time.Second).Playing)
	})
}
