package transport_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
)

func withPool(cfg room.Config) transport.Config {
	hosting := withRoom(cfg)
	hosting.Pools = []string{"quick", "other"}
	return hosting
}

// play joins at a path, and returns the client and the room that it was told of.
func (g *rig) play(path string) (*wsClient, string) {
	c := g.joinWith(path, proto.Join{Version: proto.Version})
	told, _ := latest[proto.Room](c)
	return c, told.Name
}

func TestTwoHundredAskForQuickPlayAtOnce(t *testing.T) {
	t.Parallel()
	g := newRig(t, paced)
	var admitted atomic.Int32
	cfg := withPool(room.Config{MaxPlayers: 10})
	cfg.Admit = func(*http.Request, *transport.Admission) error { admitted.Add(1); return nil }
	g.start(cfg)
	clients := make([]*wsClient, 200)
	var arriving sync.WaitGroup
	for i := range clients {
		arriving.Go(func() {
			clients[i] = g.dial("/?pool=quick")
			if i%2 == 0 { // The other joins are still on their way.
				clients[i].send(textFrame(proto.Join{Version: proto.Version}))
			}
		})
	}
	arriving.Wait()
	for i := 1; i < len(clients); i += 2 {
		clients[i].send(textFrame(proto.Join{Version: proto.Version}))
	}
	for _, c := range clients {
		g.until("its room is full", func() bool { return len(c.roster().Players) == 10 })
		g.True(!has[proto.Full](c))
	}
	g.Equal([]int{len(g.hub.Rooms()), int(admitted.Load())}, []int{20, 200})

	for _, c := range clients[:20] {
		c.Close()
	}
	g.until("their seats are held", func() bool { return g.hub.Stats().Held == 20 })
	g.play("/?pool=quick")
	g.Equal(len(g.hub.Rooms()), 21) // A held seat is not free.
	for _, old := range clients[:20] {
		name, _ := latest[proto.Room](old)
		seat, _ := latest[proto.Seat](old)
		back := g.joinWith("/?pool=quick&_room="+name.Name, proto.Join{Version: proto.Version, Token: seat.Token})
		g.Equal(back.roster(), old.roster())
	}
}

func TestQuickPlayFillsTheFullestRoom(t *testing.T) {
	t.Parallel()
	g := newRig(t, paced)
	g.start(withPool(room.Config{MaxPlayers: 3}))
	first, name := g.play("/?pool=quick")
	g.True(regexp.MustCompile(`^quick~\d{8}$`).MatchString(name))
	g.joinWith("/"+name, proto.Join{Watch: true}) // takes no seat
	reopened := "quick~00000007"                  // as after a restart
	g.play("/?pool=quick&_room=" + reopened)
	g.play("/" + reopened)
	for _, want := range []string{reopened, name, name} {
		_, got := g.play("/?pool=quick")
		g.Equal(got, want)
	}
	first.goodbye()
	g.untilPlayers(5)
	_, got := g.play("/?pool=quick")
	g.Equal(got, name)

	for path, want := range map[string]string{"/": "default", "/mine?pool=quick": "mine", "/quick": "quick"} {
		_, got := g.play(path)
		g.Equal(got, want)
	}
	_, got = g.play("/?pool=other")
	g.True(strings.HasPrefix(got, "other~"))
	g.Equal(g.ask("/?pool=none").status, http.StatusNotFound)

	ended, cancel := context.WithCancel(context.Background())
	cancel()
	g.Equal(g.hub.Drain(ended), context.Canceled)
	g.Equal(g.ask("/?pool=other").status, http.StatusServiceUnavailable)
}

func TestBotsSeatsAreFreeForQuickPlay(t *testing.T) {
	t.Parallel()
	g := newRig(t, paced)
	g.start(withPool(room.Config{MaxPlayers: 2}))
	_, name := g.play("/?pool=quick")
	bot, err := g.hub.Room(name).Connect(nobody{}, room.PeerInfo{Bot: true})
	g.NoErr(err)
	bot.Receive(room.Frame{Data: proto.Join{}.Append(nil), Text: true})
	g.untilPlayers(2)
	_, got := g.play("/?pool=quick")
	g.Equal(got, name)
}

func TestAdmitHasTheLastWordOnPools(t *testing.T) {
	t.Parallel()
	g := newRig(t, paced)
	cfg := withPool(room.Config{MaxPlayers: 1})
	cfg.Admit = func(r *http.Request, a *transport.Admission) error {
		if ticket := r.URL.Query().Get("ticket"); ticket != "" {
			a.Room = ticket
		} else {
			a.Pool = "quick" // for everyone else
		}
		return nil
	}
	g.start(cfg)
	_, got := g.play("/?pool=quick&ticket=finals")
	g.Equal(got, "finals")
	old, name := g.play("/anything")
	g.True(strings.HasPrefix(name, "quick~"))
	seat, _ := latest[proto.Seat](old)
	g.joinWith("/"+name, proto.Join{Version: proto.Version, Token: seat.Token})
	g.Equal(g.closed(old), proto.Replaced) // A resume stays in its room.
}

func TestTheLastRoomCountsOnlyWithinThePool(t *testing.T) {
	t.Parallel()
	g := newRig(t, paced)
	cfg := withPool(room.Config{})
	var seen string
	cfg.Admit = func(r *http.Request, _ *transport.Admission) error {
		seen = r.RequestURI + " " + r.URL.RawQuery
		return nil
	}
	g.start(cfg)
	_, got := g.play("/?pool=quick&_room=quick%7E00000007&_explain")
	g.Equal([]string{got, seen}, []string{"quick~00000007", "/?pool=quick pool=quick"})
	for _, last := range []string{"private", "other~00000007", "%zz"} {
		_, got = g.play("/?pool=quick&_room=" + last)
		g.Equal(got, "quick~00000007")
	}
	_, got = g.play("/mine?_room=quick~00000007")
	g.Equal([]string{got, seen}, []string{"mine", "/mine "})
}

// Admit sees the pool and not the last room, so a pool of the client's invention
// would open a room that Admit never saw, under a name of any length.
func TestTheLastRoomOpensNothingInAnUnknownPool(t *testing.T) {
	t.Parallel()
	g := newRig(t, paced)
	g.start(withPool(room.Config{}))
	for _, pool := range []string{"made-up", strings.Repeat("x", 1000), "%ff"} {
		g.Equal(g.ask("/?pool="+pool+"&_room="+pool+"~00000007").status, http.StatusNotFound)
	}
	g.Equal(g.hub.Stats().Rooms, 0)
}

func TestTheRoomList(t *testing.T) {
	t.Parallel()
	g := newRig(t, paced)
	cfg := withPool(room.Config{MaxPlayers: 2, Hooks: room.Hooks{
		Join: func(w *room.World, _ *room.Player) error {
			w.SetLabel("<b>Hall\n" + strings.Repeat("x", 50))
			return nil
		},
	}})
	cfg.Origins = []string{"https://friend.example"}
	g.start(cfg)
	get := func(query, origin string) *httptest.ResponseRecorder {
		w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, "/?"+query, nil)
		r.Header.Set("Origin", origin)
		r.Header.Set("Upgrade", "h2c") // as Java's client and curl --http2 do
		g.hub.ServeHTTP(w, r)
		return w
	}
	g.Equal(get("list=quick", "").Body.String(), `{"rooms":[]}`)
	g.Equal(get("list=private", "").Code, http.StatusNotFound)
	g.Equal(get("list=quick", "https://friend.example").Header().Get("Access-Control-Allow-Origin"), "https://friend.example")
	g.Equal(get("list=quick", "https://foe.example").Header().Get("Access-Control-Allow-Origin"), "")

	_, full := g.play("/?pool=quick")
	g.play("/?pool=quick")
	c, open := g.play("/?pool=quick")
	for _, private := range []string{"/secret", "/quick~secret", "/quick~12345678", "/?pool=quick&_room=quick~12345678", "/?pool=other"} {
		g.play(private)
	}
	g.pass(time.Second/4, c)
	var list struct{ Rooms []map[string]any }
	answer := get("list=quick", "")
	g.NoErr(json.Unmarshal(answer.Body.Bytes(), &list))
	entry := "map[bots:0 label:<b>Hall " + strings.Repeat("x", 32) + " name:%s players:%d seats:2]"
	g.Equal(fmt.Sprint(list.Rooms), fmt.Sprintf("["+entry+" "+entry+"]", open, 1, full, 2))
	g.True(!strings.Contains(answer.Body.String(), "<"))

	g.NoErr(g.hub.Room(open).Post(func(w *room.World) { w.SetLabel("changed") }))
	g.Equal(get("list=quick", "").Body.String(), answer.Body.String()) // Asking again made no new list.
	g.clock.Advance(time.Second / 4)
	g.True(strings.Contains(get("list=quick", "").Body.String(), "changed"))
}

func TestARoomWithOnlyASpectatorIsNotListed(t *testing.T) {
	g := newRig(t, paced)
	g.start(transport.Config{Pools: []string{"quick"}})
	list := func() string {
		g.clock.Advance(time.Second / 4)
		w := httptest.NewRecorder()
		g.hub.ServeHTTP(w, httptest.NewRequest(http.MethodGet, "/?list=quick", nil))
		return w.Body.String()
	}
	g.dial("/?pool=quick").send(textFrame(proto.Join{Watch: true, Version: proto.Version}))
	g.until("it watches", func() bool { return g.hub.Stats().Spectators == 1 })
	g.Equal(list(), `{"rooms":[]}`)
	_, name := g.play("/?pool=quick")
	g.untilPlayers(1)
	g.True(strings.Contains(list(), name))
}

func TestAPageIsToldWhyItWasRefused(t *testing.T) {
	onEachPath(t, func(g *rig) {
		var queries []string
		g.start(transport.Config{
			Limits: transport.Limits{ConnsPerKey: 1},
			Admit: func(r *http.Request, a *transport.Admission) error {
				queries, a.Key = append(queries, r.URL.RawQuery+" "+r.RequestURI), "one"
				if r.URL.RawQuery == "ticket=old" {
					return transport.Refusal{Status: http.StatusUnauthorized, Text: "the ticket has expired"}
				}
				return nil
			},
		})
		refusal := func(path string) string {
			c := g.deaf(path)
			c.send(textFrame(proto.Join{}))
			_, message, err := readFrame(c.in)
			g.NoErr(err)
			go c.listen()
			return fmt.Sprint(string(message), " ", g.closed(c), " ", g.closed(c).Retry())
		}
		g.Equal(refusal("/r?ticket=old&_explain"), `{"t":"_refused","status":401,"text":"the ticket has expired"} the ticket has expired (1008) false`)
		g.Equal(g.ask("/r?ticket=old").status, http.StatusUnauthorized)
		g.join("/r?_explain", "")
		g.Equal(refusal("/r?_explain"), `{"t":"_refused","status":429,"text":"too many connections from this client"} too many connections from this client (1013) true`)

		g.Equal(queries, []string{"ticket=old /r?ticket=old", "ticket=old /r?ticket=old", " /r", " /r"}) // once each, and unmarked
		g.Equal(g.hub.Stats().Refusals, map[int]uint64{401: 2, 429: 1})
		g.Equal(strings.Count(g.log.String(), "refused a connection"), 3)
	})
}

func TestAPageThatGoesKeepsItsSeatForAMoment(t *testing.T) {
	onEachPath(t, func(g *rig) {
		g.start(transport.Config{})
		other := g.join("/r", "")
		for _, reason := range []proto.Reason{proto.Away, proto.GoingAway} { // the page's word, or its browser's
			page, _ := g.play("/r")
			page.send(frame(fin|opClose, reason.Append(nil)))
			g.until("the seat is held", func() bool { return g.hub.Stats().Held == 1 })
			g.pass(4750*time.Millisecond, other)
			g.Equal(g.hub.Stats().Held, 1)
			g.pass(300*time.Millisecond, other)
			g.untilPlayers(1)
		}
		stock := g.joinWith("/r", proto.Join{}) // It would not be back.
		stock.send(frame(fin|opClose, proto.GoingAway.Append(nil)))
		g.until("it has gone", func() bool { return g.hub.Stats().Conns == 1 })
		g.Equal(g.hub.Stats().Held, 0)
	})
}

func TestAPublicRoomIsPublicAgainWhenItsPlayerReopensItByName(t *testing.T) {
	g := newRig(t, paced)
	cfg := withPool(room.Config{})
	cfg.Admit = func(_ *http.Request, a *transport.Admission) error {
		a.Room = strings.Replace(a.Room, "quick~00000009", "quick~00000010", 1)
		return nil
	}
	g.start(cfg)
	for path, want := range map[string]proto.Room{
		"/quick~00000007?_room=quick~00000007": {Name: "quick~00000007", Public: true},
		"/quick~00000008":                      {Name: "quick~00000008"},
		"/quick~00000009?_room=quick~00000009": {Name: "quick~00000010"},
		"/never~00000007?_room=never~00000007": {Name: "never~00000007"},
	} {
		c, _ := g.play(path)
		told, _ := latest[proto.Room](c)
		g.Equal([]any{told.Name, told.Public, g.hub.Room(want.Name).Public()}, []any{want.Name, want.Public, want.Public})
	}
}
