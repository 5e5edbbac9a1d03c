package client_test

import (
	"bufio"
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport/client"
)

// A dialogue is a proxy's side of a request, of which it returns an account.
type dialogue func(from *bufio.Reader, to io.Writer) (asked string)

func connectMethod(status string) dialogue {
	return func(from *bufio.Reader, to io.Writer) string {
		r, err := http.ReadRequest(from)
		if err != nil {
			return err.Error()
		}
		fmt.Fprintf(to, "HTTP/1.1 %s\r\n\r\n", status)
		return strings.TrimSpace(r.Method + " " + r.Host + " " + r.Header.Get("Proxy-Authorization"))
	}
}

// socks reads so many bytes before each answer.
func socks(sizes []int, answers ...string) dialogue {
	return func(from *bufio.Reader, to io.Writer) string {
		var asked strings.Builder
		for i, answer := range answers {
			_, _ = io.CopyN(&asked, from, int64(sizes[i]))
			_, _ = io.WriteString(to, answer)
		}
		return asked.String()
	}
}

// proxy serves one connection, and leads it to host whatever it asks for.
func proxy(l net.Listener, talk dialogue, host net.Addr, asked chan<- string) {
	defer close(asked)
	front, err := l.Accept()
	if err != nil {
		return
	}
	defer front.Close()
	from := bufio.NewReader(front)
	asked <- talk(from, front)
	if back, err := net.Dial("tcp", host.String()); err == nil {
		go func() {
			defer back.Close()
			_, _ = io.Copy(back, from)
		}()
		_, _ = io.Copy(front, back)
	}
}

// dialAndReport is the child process of TestProxies. With NO_PROXY it must not
// look a name up, so its resolver fails.
func dialAndReport(t *testing.T, url string) {
	net.DefaultResolver = &net.Resolver{PreferGo: true, Dial: func(context.Context, string, string) (net.Conn, error) { return nil, net.ErrClosed }}
	cfg := client.Config{TLS: &tls.Config{InsecureSkipVerify: true}}
	if os.Getenv("OWN_DIALER") != "" {
		cfg.DialContext = func(_ context.Context, _, addr string) (net.Conn, error) { return nil, fmt.Errorf("dialled %s", addr) }
	}
	c, err := client.Dial(t.Context(), url, cfg)
	if fmt.Println("result:", err); err == nil {
		c.Close()
	}
}

// Each case is a process, since net/http reads the environment only once.
func TestProxies(t *testing.T) {
	if url := os.Getenv("DIAL_ROOM"); url != "" {
		dialAndReport(t, url)
		return
	}
	t.Parallel()
	open, guarded := newHub(t, room.Config{}), requirePassword("secret", newHub(t, room.Config{}))
	hub := http.NewServeMux()
	hub.Handle("/", open)
	hub.Handle("/guarded", guarded)
	plain, secure := httptest.NewServer(hub), httptest.NewTLSServer(hub)
	t.Cleanup(plain.Close)
	t.Cleanup(secure.Close)
	const played, direct = "result: <nil>", "result: client: dial tcp: lookup game.test"
	const socksOK = "\x05\x00\x00\x01\x7f\x00\x00\x01\x00\x01"
	ok := connectMethod("200 OK")
	for name, c := range map[string]struct {
		env, url     string
		talk         dialogue
		asked, wants string
	}{
		"ws":                  {"HTTP_PROXY=http://ADDR", "ws://game.test/r", ok, "CONNECT game.test:80", played},
		"wss":                 {"https_proxy=ADDR", "wss://game.test/r", ok, "CONNECT game.test:443", played},
		"password":            {"HTTP_PROXY=http://ann:secret@ADDR", "ws://[2001:db8::1]:8787", ok, "CONNECT [2001:db8::1]:8787 Basic YW5uOnNlY3JldA==", played},
		"TLS proxy":           {"HTTPS_PROXY=https://ADDR", "wss://game.test", ok, "CONNECT game.test:443", played},
		"refusal":             {"HTTP_PROXY=http://ann:secret@ADDR", "ws://game.test", connectMethod("407 No"), "CONNECT game.test:80 Basic YW5uOnNlY3JldA==", "proxy ADDR: it answered HTTP 407"},
		"the host's password": {"HTTP_PROXY=ADDR", "ws://ann:secret@game.test/guarded", ok, "CONNECT game.test:80", played},
		"both passwords":      {"HTTPS_PROXY=http://bob:x@ADDR", "wss://ann:secret@game.test/guarded", ok, "CONNECT game.test:443 Basic Ym9iOng=", played},
		"NO_PROXY":            {"HTTP_PROXY=ADDR NO_PROXY=.test", "ws://game.test", ok, "", direct},
		"other scheme":        {"HTTP_PROXY=ADDR", "wss://game.test", ok, "", direct},
		"loopback":            {"HTTP_PROXY=ADDR", "ws://" + plain.Listener.Addr().String(), ok, "", played},
		"own dialer":          {"HTTP_PROXY=ADDR OWN_DIALER=1", "ws://game.test", ok, "", "dialled game.test:80"},
		"SOCKS": {"HTTP_PROXY=socks5://ADDR", "ws://192.0.2.1", socks([]int{3, 10}, "\x05\x00", socksOK),
			"\x05\x01\x00" + "\x05\x01\x00\x01\xc0\x00\x02\x01\x00\x50", played},
		"SOCKS password": {"HTTPS_PROXY=socks5h://ann:secret@ADDR", "wss://game.test", socks([]int{4, 12, 16}, "\x05\x02", "\x01\x00", "\x05\x00\x00\x03\x01p\x00\x01"),
			"\x05\x02\x00\x02" + "\x01\x03ann\x06secret" + "\x05\x01\x00\x03\x09game.test\x01\xbb", played},
		"SOCKS refusal": {"HTTP_PROXY=socks5://ADDR", "ws://game.test", socks([]int{3}, "\x05\xff"), "\x05\x01\x00", "no acceptable authentication methods"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			is := is.New(t)
			l, err := net.Listen("tcp", "127.0.0.1:0")
			is.NoErr(err)
			if strings.Contains(c.env, "https://") {
				l = tls.NewListener(l, secure.TLS)
			}
			host, asked := plain, make(chan string, 1)
			if strings.HasPrefix(c.url, "wss") {
				host = secure
			}
			go proxy(l, c.talk, host.Listener.Addr(), asked)

			here := strings.NewReplacer("ADDR", l.Addr().String()).Replace
			child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestProxies$")
			child.Env = slices.Concat(strings.Fields(here(c.env)), []string{"DIAL_ROOM=" + c.url, "GORACE=atexit_sleep_ms=0"})
			out, err := child.CombinedOutput()
			l.Close()
			if err != nil || !strings.Contains(string(out), here(c.wants)) || strings.Contains(string(out), "secret") {
				t.Errorf("got %q and %v, want %q", out, err, here(c.wants))
			}
			is.Equal(<-asked, c.asked)
		})
	}
}
