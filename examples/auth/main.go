// Auth admits only clients that have a signed join link that has not expired. It prints a link for each name
// in -players, and serves the room that the links are for.
//
// The signing key comes from $TINYFPS_KEY, so that your own web site can sign links too. Without it, the key
// is random and the links stop working when the process exits. Set it if you use -state.
package main

import (
	"cmp"
	"crypto/rand"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/host"
	"github.com/tinyfps/tinyfps/transport/web"
)

func main() {
	roomName := flag.String("room", "private", "the `room` that the links are for")
	players := flag.String("players", "Red,Blue", "comma-separated `names` to make links for")
	ttl := flag.Duration("ttl", time.Hour, "how long a link is valid")
	key := signer(cmp.Or(os.Getenv("TINYFPS_KEY"), rand.Text()))

	server := host.Server{
		Hub: transport.Config{
			Admit:   admit(key, time.Now),
			NewRoom: newRoom,
			Limits:  transport.Limits{ConnsPerKey: 3},
		},
		Page: web.Config{Private: true},
		Ready: func(page string) {
			for name := range strings.SplitSeq(*players, ",") {
				t := ticket{Account: rand.Text(), Name: name, Room: *roomName, Expires: time.Now().Add(*ttl).Unix()}
				fmt.Printf("%s: %s?ticket=%s\n", name, page, key.sign(t))
			}
		},
	}
	server.Main(func() error {
		if server.State != "" && os.Getenv("TINYFPS_KEY") == "" {
			slog.Warn("without $TINYFPS_KEY, players cannot return to a saved room after a restart")
		}
		if len(key) < 16 {
			return errors.New("$TINYFPS_KEY is too easy to guess: use 16 random characters or more")
		}
		return nil
	})
}

// admit trusts the ticket, and nothing else in the request.
func admit(key signer, now func() time.Time) func(*http.Request, *transport.Admission) error {
	return func(r *http.Request, a *transport.Admission) error {
		t, err := key.verify(r.URL.Query().Get("ticket"))
		if err != nil {
			return transport.Refusal{Status: http.StatusUnauthorized, Text: err.Error()}
		}
		a.Room, a.Name, a.Identity.ID = t.Room, t.Name, t.Account
		if now().Unix() >= t.Expires {
			a.Expired = "the join link has expired"
		}
		return nil
	}
}

// newRoom shows a game reading the identity.
func newRoom(name string) (room.Config, error) {
	hooks := room.Hooks{
		Join: func(_ *room.World, p *room.Player) error {
			slog.Info("joined", "room", name, "name", p.Name(), "account", p.Identity().ID)
			return nil
		},
	}
	hooks.Save, hooks.Restore = room.Keep("auth", &struct{}{}) // The game has no state of its own.
	return room.Config{Hooks: hooks}, nil
}
