package host

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/host/proxy"
)

// behindAProxy takes a player's identity from the room's query.
func behindAProxy(state string) *Server {
	return &Server{State: state, Proxy: proxy.Trust{Header: "X-Forwarded-For"}, Hub: transport.Config{
		Admit: func(r *http.Request, a *transport.Admission) error {
			a.Identity.ID = r.URL.Query().Get("account")
			return nil
		},
	}}
}

type listed struct {
	ID                               uint64
	Room, Name, Identity, Addr, Role string
}

func (r *rig) clients(room string) (list []listed) {
	_, body := r.ask(http.MethodGet, r.admin+"clients?room="+room)
	r.NoErr(json.Unmarshal([]byte(body), &list))
	return list
}

func isKick(err error) bool {
	reason, ok := errors.AsType[proto.Reason](err)
	return ok && reason.Code == proto.Kicked.Code
}

func TestListingAndKicking(t *testing.T) {
	t.Parallel()
	r := start(t, behindAProxy(""))
	ann, bob := r.join("a?account=1", "<b>Ann", "192.0.2.9"), r.join("b", "Bob", "192.0.2.9")
	r.Equal(len(r.clients("")), 2)
	list := r.clients("a")
	r.Equal(list, []listed{{list[0].ID, "a", "<b>Ann", "1", "192.0.2.9", "playing"}})

	kick := fmt.Sprint(r.admin, "kick?id=", list[0].ID)
	r.Equal(r.status(http.MethodGet, kick), http.StatusMethodNotAllowed)
	r.Equal(r.status(http.MethodPost, kick), http.StatusOK)
	r.True(isKick(r.end(ann)))
	until(t, func() bool { return len(r.clients("a")) == 0 }) // No seat is held for her.
	r.Equal(r.status(http.MethodPost, kick), http.StatusNotFound)
	r.Equal(r.status(http.MethodPost, r.admin+"kick?id=Ann"), http.StatusBadRequest)
	_, err := bob.Update(0)
	r.NoErr(err)
	r.join("a?account=1", "Ann", "192.0.2.9") // A kick is no ban.
}

func TestBansRemoveKeepOutAndSurviveARestart(t *testing.T) {
	t.Parallel()
	state := t.TempDir()
	r := start(t, behindAProxy(state))
	bystander := r.join("a", "Cy", "2001:db8:0:1::1")
	cases := []struct{ ban, room, from, thenFrom string }{
		{"identity=7", "a?account=7", "198.51.100.1", "198.51.100.2"},
		{"addr=192.0.2.9", "a", "192.0.2.9", "::ffff:192.0.2.9"},
		{"addr=203.0.113.77/24", "a", "203.0.113.1", "203.0.113.2"},
		{"addr=2001:db8::5", "a", "2001:db8::6", "2001:db8::ffff:7"},
	}
	for _, c := range cases {
		rude := r.join(c.room, "Rude", c.from)
		status, body := r.ask(http.MethodPost, r.admin+"bans?for=1h&"+c.ban)
		r.True(status == http.StatusOK && strings.Contains(body, `"removed":1`))
		err := r.end(rude)
		r.True(isKick(err) && strings.Contains(err.Error(), "banned"))
		r.True(isBanned(r.dial(c.room, "Rude", c.thenFrom)))
	}
	_, err := bystander.Update(0)
	r.NoErr(err)
	_, before := r.ask(http.MethodGet, r.admin+"bans")
	r.stop()

	r = start(t, behindAProxy(state))
	_, after := r.ask(http.MethodGet, r.admin+"bans")
	r.Equal(after, before)
	r.True(r.hasMetric("tinyfps_bans 4"))
	for _, c := range cases {
		r.True(isBanned(r.dial(c.room, "Rude", c.thenFrom)))
		r.Equal(r.status(http.MethodDelete, r.admin+"bans?"+c.ban), http.StatusOK)
		r.Equal(r.status(http.MethodDelete, r.admin+"bans?"+c.ban), http.StatusNotFound)
		r.join(c.room, "Sorry", c.thenFrom)
	}
	r.stop()

	r = start(t, behindAProxy(state))
	_, after = r.ask(http.MethodGet, r.admin+"bans")
	r.Equal(after, "[]\n")
}

func TestABanReachesAClientWhoseRoomIsStillOpening(t *testing.T) {
	t.Parallel()
	s, opening := behindAProxy(""), make(chan struct{})
	s.Hub.NewRoom = func(string) (room.Config, error) {
		opening <- struct{}{}
		<-opening
		return room.Config{}, nil
	}
	r := start(t, s)
	go func() {
		<-opening
		r.status(http.MethodPost, r.admin+"bans?for=1h&addr=192.0.2.9")
		opening <- struct{}{}
	}()
	c, err := r.dial("a", "Rude", "192.0.2.9")
	if err == nil {
		err = r.end(c)
	}
	r.True(strings.Contains(err.Error(), "banned"))
}

func TestTheProxyCannotBeBanned(t *testing.T) {
	t.Parallel()
	named, unnamed := start(t, behindAProxy("")), start(t, new(Server))
	ann := unnamed.join("a", "Ann", "192.0.2.9")
	for _, r := range []*rig{named, unnamed} {
		for _, addr := range []string{"127.0.0.1", "::ffff:127.0.0.1", "127.0.0.0/8", "::ffff:127.0.0.0/104", "0.0.0.0/0"} {
			status, body := r.ask(http.MethodPost, r.admin+"bans?for=1h&addr="+addr)
			r.True(status == http.StatusBadRequest && strings.Contains(body, "proxy"))
		}
		r.True(r.hasMetric("tinyfps_bans 0"))
	}
	_, err := ann.Update(0)
	unnamed.NoErr(err)

	direct := start(t, new(Server))
	direct.join("a", "Rude", "")
	direct.Equal(direct.status(http.MethodPost, direct.admin+"bans?for=1h&addr=127.0.0.1"), http.StatusOK)
	direct.True(isBanned(direct.dial("a", "Rude", "192.0.2.9"))) // A forged header is no way back.
}

func TestMistakenBans(t *testing.T) {
	t.Parallel()
	r := start(t, new(Server))
	for query, says := range map[string]string{
		"for=1h":                               "either an address or an identity",
		"for=1h&addr=192.0.2.1&identity=7":     "either an address or an identity",
		"for=1h&addr=192.0.2.1&addr=192.0.2.2": "one addr",
		"for=1h&addr=192.0.2":                  "neither an address nor a prefix",
		"for=1h&identity=%ff":                  "UTF-8",
		"addr=192.0.2.1":                       "needs a duration",
		"for=7d&addr=192.0.2.1":                "168h",
		"for=-1h&addr=192.0.2.1":               "needs a duration",
	} {
		if status, body := r.ask(http.MethodPost, r.admin+"bans?"+query); status != http.StatusBadRequest || !strings.Contains(body, says) {
			t.Errorf("%s gave %d %q, want %q", query, status, body, says)
		}
	}
	r.True(r.hasMetric("tinyfps_bans 0"))
}

func TestStateHasAPlaceWithNoFlag(t *testing.T) {
	is, home := is.New(t), t.TempDir()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(name, home)
	}
	t.Setenv("STATE_DIRECTORY", "")
	dir, err := new(Server).stateDir("bans")
	is.NoErr(err)
	is.True(strings.HasPrefix(dir, home) && strings.Contains(filepath.ToSlash(dir), "transport/host"))

	t.Setenv("STATE_DIRECTORY", "first"+string(os.PathListSeparator)+"second")
	dir, err = new(Server).stateDir("bans")
	is.NoErr(err)
	is.Equal(dir, filepath.Join("first", "bans"))
}
