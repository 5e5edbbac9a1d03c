package client_test

// The transcripts in testdata are the session's cases. This client replays
// them, and so does the browser's, in transport/web/test/transcripts.test.js.
//
// A line is a verb and its arguments, and after " => " what it must give. An
// empty result is written "none". Time is fake, and the link takes 20 ms.
//
//	connect NAME, watch NAME  the client starts
//	join, leave, send TYPE    its calls; send gives "sent" or "refused"
//	run 100ms                 it runs forward; gives the first input's number
//	wait 100ms
//
//	accept                    the host waits 10 s for a connection; gives what it heard
//	host TEXT, binary HEX     it sends a frame
//	map TEXT                  it sends that text compressed
//	snapshot TICK ID:X,Z,ACK  it sends a snapshot; ACK may be left out
//	close CODE, cut, mute     it closes, breaks the link, or stops answering pings
//	heard                     the texts since the last look, with keys in order and no "version"
//	version, hangup           the last "version"; the code that the client last closed with
//	asked                     the room that the last connection asked to go back to
//
//	state, room, place, delay, players, sectors, self, yaw, others, entities, events
//	                          what the client shows

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/lxzan/gws"
	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/transport/client"
)

func TestTranscripts(t *testing.T) {
	names, err := filepath.Glob("testdata/*.txt")
	is.New(t).True(err == nil && len(names) > 0)
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { replay(t, name) })
		})
	}
}

func replay(t *testing.T, name string) {
	text, err := os.ReadFile(name)
	is.New(t).NoErr(err)
	host := &scriptedHost{}
	r := &replayer{t: t, host: host, network: newNetwork(t, host), dialled: make(chan *client.Client, 1)}
	for i, line := range strings.Split(string(text), "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		command, want, _ := strings.Cut(line, " => ")
		verb, argument, _ := strings.Cut(command, " ")
		if got := cmp.Or(r.do(verb, argument), "none"); got != cmp.Or(want, "none") {
			t.Fatalf("%s:%d: %s gave %s, want %s", name, i+1, verb, got, want)
		}
	}
}

// A scriptedHost says only what it is told to, and keeps what it hears.
type scriptedHost struct {
	gws.BuiltinEventHandler
	mu          sync.Mutex
	conn        *gws.Conn
	connections int
	asked       string
	muted       bool
	texts       []string
	version     int
	inputs      []proto.Input
	hangup      uint16
}

func (h *scriptedHost) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	conn, err := gws.NewUpgrader(h, &gws.ServerOption{}).Upgrade(w, r)
	if err != nil {
		return
	}
	h.with(func() { h.conn, h.connections, h.muted = conn, h.connections+1, false })
	h.with(func() { h.asked = r.URL.Query().Get("_room") })
	conn.ReadLoop()
}

func (h *scriptedHost) with(f func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	f()
}

func (h *scriptedHost) OnPing(conn *gws.Conn, payload []byte) {
	h.with(func() {
		if !h.muted {
			_ = conn.WritePong(payload)
		}
	})
}

func (h *scriptedHost) OnClose(_ *gws.Conn, err error) {
	if closed, ok := errors.AsType[*gws.CloseError](err); ok {
		h.with(func() { h.hangup = closed.Code })
	}
}

func (h *scriptedHost) OnMessage(_ *gws.Conn, m *gws.Message) {
	defer m.Close()
	h.mu.Lock()
	defer h.mu.Unlock()
	if in := (proto.Input{}); in.Decode(m.Bytes()) == nil {
		h.inputs = append(h.inputs, in)
		return
	}
	var fields map[string]json.RawMessage
	_ = json.Unmarshal(m.Bytes(), &fields) // anything else is heard as "null"
	_ = json.Unmarshal(fields["version"], &h.version)
	delete(fields, "version")
	delete(fields, "noWait") // A page always waits.
	text, _ := json.Marshal(fields)
	h.texts = append(h.texts, string(text))
}

type replayer struct {
	t        *testing.T
	host     *scriptedHost
	network  *network
	dialled  chan *client.Client
	client   *client.Client // nil until Dial has returned
	accepted int
	events   []string
}

// do runs one line.
func (r *replayer) do(verb, argument string) string {
	select {
	case r.client = <-r.dialled:
	default:
	}
	if result, ok := r.act(verb, argument); ok {
		crossLink()
		return result
	}
	if result, ok := r.askHost(verb); ok {
		return result
	}
	return r.askClient(verb)
}

func crossLink() {
	time.Sleep(20 * time.Millisecond)
	synctest.Wait()
}

func (r *replayer) act(verb, argument string) (result string, known bool) {
	is := is.New(r.t)
	var conn *gws.Conn
	r.host.with(func() { conn = r.host.conn })
	switch verb {
	case "connect", "watch":
		go func() {
			c, _ := r.network.try(client.Config{Name: argument, Watch: verb == "watch"})
			r.dialled <- c
		}()
	case "join":
		is.NoErr(r.client.Join())
	case "leave":
		r.client.Close()
	case "send":
		if r.client.Send(argument, nil) != nil {
			return "refused", true
		}
		return "sent", true
	case "run":
		return r.run(parse(r.t, time.ParseDuration, argument)), true
	case "wait":
		time.Sleep(parse(r.t, time.ParseDuration, argument))
	case "accept":
		return r.accept(), true
	case "host":
		is.NoErr(conn.WriteString(argument))
	case "binary":
		is.NoErr(conn.WriteMessage(gws.OpcodeBinary, parse(r.t, hex.DecodeString, argument)))
	case "map":
		is.NoErr(conn.WriteMessage(gws.OpcodeBinary, compress(is, argument)))
	case "snapshot":
		is.NoErr(conn.WriteMessage(gws.OpcodeBinary, parse(r.t, parseSnapshot, argument).Append(nil)))
	case "close":
		is.NoErr(conn.WriteClose(uint16(parse(r.t, strconv.Atoi, argument)), nil))
	case "cut":
		r.network.cut()
	case "mute":
		r.host.with(func() { r.host.muted = true })
	default:
		return "", false
	}
	return "", true
}

func compress(is *is.I, text string) []byte {
	var file bytes.Buffer
	z := gzip.NewWriter(&file)
	_, err := io.WriteString(z, text)
	is.NoErr(errors.Join(err, z.Close()))
	return file.Bytes()
}

func (r *replayer) accept() string {
	before := r.accepted
	for end := time.Now().Add(10 * time.Second); r.accepted == before && time.Now().Before(end); {
		crossLink()
		r.host.with(func() { r.accepted = r.host.connections })
	}
	crossLink() // the handshake's answer
	crossLink() // the join
	heard, _ := r.askHost("heard")
	return heard
}

func (r *replayer) run(d time.Duration) (first string) {
	crossLink()
	r.host.with(func() { r.host.inputs = nil })
	for end := time.Now().Add(d); time.Now().Before(end); time.Sleep(10 * time.Millisecond) {
		_, _ = r.update(proto.Forward)
	}
	crossLink()
	r.host.with(func() {
		if len(r.host.inputs) > 0 {
			first = fmt.Sprint("from ", r.host.inputs[0].Seq)
		}
	})
	return first
}

func (r *replayer) askHost(verb string) (result string, known bool) {
	h := r.host
	h.mu.Lock()
	defer h.mu.Unlock()
	switch verb {
	case "heard":
		result, h.texts = strings.Join(h.texts, " "), nil
		return result, true
	case "version":
		return fmt.Sprint(h.version), true
	case "asked":
		return h.asked, true
	case "hangup":
		return fmt.Sprint(h.hangup), true
	}
	return "", false
}

func (r *replayer) update(keys proto.Keys) (client.View, error) {
	v, err := r.client.Update(keys)
	for _, e := range v.Events {
		var frame struct{ T string }
		is.New(r.t).NoErr(json.Unmarshal(e.Append(nil), &frame))
		r.events = append(r.events, frame.T)
	}
	return v, err
}

func (r *replayer) askClient(verb string) string {
	v, err := r.update(0)
	var words []string
	switch verb {
	case "state":
		return stateOf(v, err)
	case "room":
		return v.Room
	case "place":
		if v.Place > 0 {
			return fmt.Sprint(v.Place)
		}
	case "delay":
		if v.WatchDelay > 0 {
			words = append(words, fmt.Sprint(v.WatchDelay.Seconds()))
		}
		if v.Buffering {
			words = append(words, "buffering")
		}
	case "entities":
		for _, e := range v.Entities {
			words = append(words, e.Kind)
		}
	case "sectors":
		return fmt.Sprint(len(v.Level.Map().Sectors))
	case "yaw":
		return tenths(v.Self.Yaw)
	case "self":
		if v.Playing {
			return tenths(v.Self.X) + "," + tenths(v.Self.Z)
		}
	case "players":
		for _, m := range v.Roster.Players {
			words = append(words, m.Name)
		}
	case "others":
		for _, d := range v.Others {
			words = append(words, fmt.Sprintf("%d:%s,%s", d.ID, tenths(d.X), tenths(d.Z)))
		}
	case "events":
		words, r.events = r.events, nil
	default:
		r.t.Fatalf("unknown verb %q", verb)
	}
	return strings.Join(words, " ")
}

func stateOf(v client.View, err error) string {
	switch {
	case err != nil:
		return "closed"
	case errors.Is(v.Reconnecting, client.ErrFull):
		return "full"
	case v.Reconnecting != nil:
		return "reconnecting"
	case v.Roster.You == proto.NoSeat:
		return "watching"
	}
	return fmt.Sprint("playing as ", v.Roster.You)
}

func tenths(x float64) string { return fmt.Sprint(math.Round(x*10) / 10) }

func parse[T any](t *testing.T, parser func(string) (T, error), text string) T {
	v, err := parser(text)
	is.New(t).NoErr(err)
	return v
}

func parseSnapshot(text string) (s proto.Snapshot, err error) {
	fields := strings.Fields(text)
	_, err = fmt.Sscan(fields[0], &s.Tick)
	for _, field := range fields[1:] {
		p := proto.Player{Body: proto.Body{Ground: true}}
		// The ack that is appended counts only if the field has none.
		_, bad := fmt.Sscanf(field+",65535", "%d:%g,%g,%d", &p.ID, &p.X, &p.Z, &p.Ack)
		s.Players, err = append(s.Players, p), errors.Join(err, bad)
	}
	return s, err
}
