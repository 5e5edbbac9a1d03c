package client_test

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport/client"
)

func requirePassword(want string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if user, password, _ := r.BasicAuth(); user != "ann" || password != want {
			http.Error(w, "who are you?", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func TestAURLsCredentialsAreSentWithEachHandshake(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		is := is.New(t)
		n := newNetwork(t, requirePassword("p@ss:/é", newHub(t, room.Config{})))
		header := http.Header{"X-Game": {"tag"}}
		c, err := client.Dial(t.Context(), "ws://ann:p%40ss:%2F%C3%A9@game.test/r", client.Config{DialContext: n.open, Header: header})
		is.NoErr(err)
		defer c.Close()
		n.cut()
		is.True(mustPlay(t, c, 0, 2*time.Second).Playing)
		is.Equal(len(n.dialled()), 2)
		is.Equal(len(header), 1)
	})
}

func TestWhichAuthorizationIsSent(t *testing.T) {
	for _, c := range []struct {
		url    string
		header http.Header
		want   string
	}{
		{"ws://game.test", nil, "[]"},
		{"ws://token@game.test", nil, "[Basic dG9rZW46]"},
		{"ws://ann:x@game.test", http.Header{"Authorization": {"Bearer own"}}, "[Bearer own]"},
		{"ws://ann:x@game.test", http.Header{"authorization": {"Bearer own"}}, "[Bearer own]"},
	} {
		synctest.Test(t, func(t *testing.T) {
			sent := make(chan []string, 1)
			n := newNetwork(t, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { sent <- r.Header["Authorization"] }))
			_, _ = client.Dial(t.Context(), c.url, client.Config{DialContext: n.open, Header: c.header}) // It is no hub.
			is.New(t).Equal(fmt.Sprint(<-sent), c.want)
		})
	}
}

func TestAURLsCredentialsAreInNoError(t *testing.T) {
	for _, url := range []string{
		"ws://secret:secret@game.test/r",  // refused
		"wss://secret:secret@game.test/r", // no TLS there
		"ws://secret:secret@down.test/r",
		"http://secret:secret@game.test/r",
		"ws://secret:secret%zz@game.test/r",
		"ws://secret:secret/x@game.test/r",
		"ws://secret:secret@game.test:port/r",
		"ws://secret:secret@game.test/r?a b\x7f",
		"secret:secret@game.test/r",
	} {
		synctest.Test(t, func(t *testing.T) {
			n := newNetwork(t, requirePassword("other", nil))
			_, err := client.Dial(t.Context(), url, client.Config{DialContext: func(ctx context.Context, network, addr string) (net.Conn, error) {
				if strings.HasPrefix(addr, "down") {
					return nil, fmt.Errorf("%s is down", addr)
				}
				return n.open(ctx, network, addr)
			}})
			if err == nil || strings.Contains(err.Error(), "secret") {
				t.Errorf("%q gave %v", url, err)
			}
		})
	}
}
