//go:build unix

package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/transport/client"
)

// TestMain lets the test binary stand in for the program.
func TestMain(m *testing.M) {
	if os.Getenv("RUN_AS_STANDALONE") != "" {
		if os.Getenv("WITH_FEW_FILES") != "" {
			_ = syscall.Setrlimit(syscall.RLIMIT_NOFILE, &syscall.Rlimit{Cur: 256, Max: 256}) // Its test would see a failure.
		}
		main()
		return
	}
	os.Exit(m.Run())
}

func command(t *testing.T, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, os.Args[0], args...)
	cmd.Env = append(os.Environ(), "RUN_AS_STANDALONE=1", "PORT=0", "GORACE=atexit_sleep_ms=0",
		"STATE_DIRECTORY=", "XDG_CONFIG_HOME=", "HOME="+t.TempDir())
	return cmd
}

type process struct {
	*is.I
	t          *testing.T
	cmd        *exec.Cmd
	url, admin string
}

func start(t *testing.T, args ...string) *process {
	h := &process{I: is.New(t), t: t, cmd: command(t, append([]string{"-addr", "127.0.0.1:0", "-admin", "127.0.0.1:0"}, args...)...)}
	out, err := h.cmd.StdoutPipe()
	h.NoErr(err)
	h.cmd.Stderr = h.cmd.Stdout
	h.NoErr(h.cmd.Start())
	t.Cleanup(func() { _ = h.cmd.Wait() })
	lines := bufio.NewReader(out)
	for _, url := range []*string{&h.admin, &h.url} {
		line, err := lines.ReadString('\n')
		h.NoErr(err)
		*url = regexp.MustCompile(`http://\S+/`).FindString(line)
	}
	return h
}

func (h *process) get(url string) (int, string) {
	resp, err := http.Get(url)
	h.NoErr(err)
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	h.NoErr(err)
	return resp.StatusCode, string(body)
}

func (h *process) status(url string) int {
	status, _ := h.get(url)
	return status
}

func (h *process) dial(room string, header http.Header) (*client.Client, error) {
	c, err := client.Dial(h.t.Context(), "ws"+strings.TrimPrefix(h.url, "http")+room, client.Config{Header: header})
	if err == nil {
		h.t.Cleanup(c.Close)
	}
	return c, err
}

// until polls another process.
func (h *process) until(done func() bool) {
	h.t.Helper()
	for start := time.Now(); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			h.t.Fatal("gave up waiting")
		}
	}
}

// raw joins a room by hand, and reads nothing unless the caller does.
func (h *process) raw(room string) net.Conn {
	conn, err := net.Dial("tcp", strings.Trim(strings.TrimPrefix(h.url, "http:"), "/"))
	h.NoErr(err)
	h.t.Cleanup(func() { conn.Close() })
	_, err = fmt.Fprintf(conn, "GET /%s HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"+
		"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n\x81\x8c\x00\x00\x00\x00{\"t\":\"join\"}", room)
	h.NoErr(err)
	return conn
}

func TestMistakesGetOneLine(t *testing.T) {
	t.Parallel()
	busy, err := net.Listen("tcp", "127.0.0.1:0")
	is.New(t).NoErr(err)
	defer busy.Close()
	for args, says := range map[string]string{
		"-nope":                              "-nope",
		"extra":                              `"extra"`,
		"-max-players 0":                     "1 to 255",
		"-max-players 256":                   "1 to 255",
		"-input-burst x":                     "-input-burst",
		"-trusted-proxies 2":                 "-ip-header",
		"-tls-cert main.go":                  "-tls-key",
		"-tls-cert main.go -tls-key main.go": "PEM",
		"-drain 5":                           "such as 30s",
		"-map missing.json":                  "missing.json",
		"-map main.go":                       "main.go",
		"-client-dir .":                      "index.js",
		"-addr " + busy.Addr().String():      "in use",
		"-admin " + busy.Addr().String():     "-admin",
	} {
		is := is.New(t)
		out, err := command(t, strings.Fields(args)...).CombinedOutput()
		is.True(err != nil)
		if strings.Count(string(out), "\n") != 1 || !strings.Contains(string(out), says) {
			t.Errorf("%s printed %q, want one line with %q", args, out, says)
		}
	}
}

func TestAHostWithFewFilesRefusesTheRestAndStillAnswers(t *testing.T) {
	t.Setenv("WITH_FEW_FILES", "1")
	h := start(t)
	statuses := map[string]int{}
	for i := range 384 {
		conn := h.raw(fmt.Sprint("room", i/16))
		status, err := bufio.NewReader(conn).ReadString('\n')
		h.NoErr(err)
		statuses[strings.Fields(status)[1]]++
	}
	h.True(statuses["101"] > 0 && statuses["503"] > 0)
	h.Equal(statuses["101"]+statuses["503"], 384)
	h.Equal(h.status(h.url+"healthz"), http.StatusOK)
	h.Equal(h.status(h.admin+"metrics"), http.StatusOK)
}

func TestSilentConnectionsDoNotUseUpTheFiles(t *testing.T) {
	t.Setenv("WITH_FEW_FILES", "1")
	h := start(t)
	addr := strings.Trim(strings.TrimPrefix(h.url, "http:"), "/")
	elsewhere := net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 0, 2)}}
	slow, err := elsewhere.Dial("tcp", addr)
	if err != nil {
		t.Skip("this system has one loopback address:", err)
	}
	defer slow.Close()
	for range 400 {
		silent, err := net.Dial("tcp", addr)
		h.NoErr(err)
		defer silent.Close()
	}
	_, err = h.dial("room", nil)
	h.NoErr(err)
	// Had the newcomer waited for the others to time out, this one would have gone first.
	fmt.Fprint(slow, "GET /healthz HTTP/1.0\r\n\r\n")
	status, err := bufio.NewReader(slow).ReadString('\n')
	h.True(err == nil && strings.Contains(status, "200"))
}

func TestSight(t *testing.T) {
	t.Parallel()
	h := start(t, "-sight", "-map", "../arena/arena.json")
	var clients []*client.Client
	for range 2 { // The first two spawns are at opposite corners.
		c, err := h.dial("room", nil)
		h.NoErr(err)
		clients = append(clients, c)
	}
	var view client.View
	h.until(func() bool {
		var err error
		view, err = clients[1].Update(0)
		h.NoErr(err)
		return view.Playing
	})
	h.True(len(view.Roster.Players) == 2 && len(view.Others) == 0)
}

func TestRoutesAndFlags(t *testing.T) {
	t.Parallel()
	h := start(t, "-max-players", "1", "-map", "../../level/testdata/quarry.json", "-max-conns-per-ip", "2", "-ip-header", "X-Real-IP")
	c, err := h.dial("healthz", http.Header{"Origin": {"https://anywhere.example"}})
	h.NoErr(err)
	view, err := c.Update(0)
	h.NoErr(err)
	h.True(!view.Level.IsHall())
	_, err = h.dial("a//%22%3Cb%3E", nil)
	h.NoErr(err)
	var refused *client.RefusedError
	_, err = h.dial("third", nil)
	h.True(errors.As(err, &refused) && refused.Status == http.StatusTooManyRequests)
	_, err = h.dial("healthz", http.Header{"X-Real-Ip": {"192.0.2.1"}})
	h.True(errors.Is(err, client.ErrFull))

	for path, want := range map[string]int{"": 200, "healthz": 200, "readyz": 200, "metrics": 404, "rooms": 404, "debug/pprof/": 404} {
		h.Equal(h.status(h.url+path), want)
	}
	h.Equal(h.status(h.admin+"debug/pprof/heap"), 200)
	_, rooms := h.get(h.admin + "rooms")
	h.True(strings.HasPrefix(rooms, `[{"name":"a//\"\u003cb\u003e","players":1,`))
	_, metrics := h.get(h.admin + "metrics")
	for _, line := range []string{"tinyfps_rooms 2", "tinyfps_players 2", `tinyfps_refusals_total{status="429"} 1`} {
		h.True(strings.Contains(metrics, "\n"+line+"\n"))
	}
	wellFormed := regexp.MustCompile(`^(# (HELP|TYPE) \w+ .+|\w+(\{(\w+="[^"\\]+",?)+\})? [\d.e+-]+)\n$`)
	for line := range strings.Lines(metrics) {
		h.True(wellFormed.MatchString(line))
	}
}

func TestSIGTERMWithAnUnresponsivePlayer(t *testing.T) {
	t.Parallel()
	h := start(t)
	var conns []net.Conn
	for range 16 {
		conns = append(conns, h.raw("r"))
	}
	h.until(func() bool { _, rooms := h.get(h.admin + "rooms"); return strings.Contains(rooms, `"players":16`) })
	h.NoErr(h.cmd.Process.Signal(syscall.SIGTERM))
	for _, conn := range conns[1:] {
		all, err := io.ReadAll(conn)
		h.NoErr(err)
		h.True(strings.HasSuffix(string(all), string(proto.GoingAway.Append(nil))))
	}
	h.NoErr(h.cmd.Wait())
}

func TestDrainWaitsForTheLastRoomOrASecondSignal(t *testing.T) {
	t.Parallel()
	for _, impatient := range []bool{false, true} {
		h := start(t, "-drain", "1h", "-bots", "2")
		c, err := h.dial("r", nil)
		h.NoErr(err)
		h.NoErr(h.cmd.Process.Signal(os.Interrupt))
		h.until(func() bool { return h.status(h.url+"readyz") == http.StatusServiceUnavailable })
		h.Equal(h.status(h.url+"healthz"), http.StatusOK)
		_, err = h.dial("new", nil)
		h.True(err != nil)
		h.until(func() bool { view, _ := c.Update(0); return len(view.Others) == 2 })
		if impatient {
			h.NoErr(h.cmd.Process.Signal(os.Interrupt))
		} else {
			c.Close()
		}
		h.NoErr(h.cmd.Wait())
	}
}

func TestARoomOutlivesSIGTERMWithAnyFlags(t *testing.T) {
	t.Parallel()
	state := t.TempDir()
	h := start(t, "-state", state, "-drain", "1h", "-bots", "2", "-sight", "-map", "../arena/arena.json", "-record", t.TempDir())
	addr := strings.Trim(strings.TrimPrefix(h.url, "http:"), "/")
	c, err := h.dial("r", nil)
	h.NoErr(err)
	var before, after client.View
	h.until(func() bool { before, _ = c.Update(0); return before.Playing && len(before.Roster.Players) == 3 })

	for _, flags := range [][]string{{"-bots", "2", "-sight"}, nil} {
		h.NoErr(h.cmd.Process.Signal(syscall.SIGTERM))
		h.NoErr(h.cmd.Wait())
		h = start(t, append(flags, "-state", state, "-map", "../arena/arena.json", "-addr", addr)...)
		h.until(func() bool { _, clients := h.get(h.admin + "clients"); return strings.Contains(clients, `"playing"`) })
		_, metrics := h.get(h.admin + "metrics")
		h.True(strings.Contains(metrics, "\ntinyfps_restored_rooms_total 1\n") && strings.Contains(metrics, "\ntinyfps_held_seats 0\n"))
		h.until(func() bool { after, _ = c.Update(0); return after.Playing && after.Reconnecting == nil })
		if flags != nil {
			h.Equal(after.Roster, before.Roster)
		}
		h.Equal([]float64{after.Self.X, after.Self.Z}, []float64{before.Self.X, before.Self.Z})
	}
}

func TestANewProcessWaitsForTheOldToLetGoOfARoom(t *testing.T) {
	t.Parallel()
	state := t.TempDir()
	old, next := start(t, "-state", state), start(t, "-state", state)
	_, err := old.dial("r", nil)
	old.NoErr(err)
	_, err = next.dial("r", nil)
	refused, ok := errors.AsType[*client.RefusedError](err)
	next.True(ok && refused.Status == http.StatusServiceUnavailable)
	old.NoErr(old.cmd.Process.Signal(syscall.SIGTERM))
	next.until(func() bool { _, rooms := next.get(next.admin + "rooms"); return strings.Contains(rooms, `"held":1`) })
}
