package transport

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/tinyfps/tinyfps/room"
)

const (
	maxRoomName = 64 // code points taken from a path
	defaultRoom = "default"
)

// An Admission is the host's decision about one client. It is plain data.
type Admission struct {
	// Room is the room to enter. Empty is "default".
	Room string
	// Name, if not empty, replaces the name that the client asks for.
	Name string
	// Identity is for the game to read, and binds the seat's resume token.
	Identity room.Identity
	// Key groups connections for [Limits.ConnsPerKey], say by address or by
	// account. Empty is exempt.
	Key string
}

// A Refusal is an error that answers a request with an HTTP status from 400 to
// 599, and a text that a Go client can read. 429 and 503 carry Retry-After.
// A browser shows a page neither; to tell a player why, refuse in the game's
// Join hook.
type Refusal struct {
	Status int
	Text   string
}

func (r Refusal) Error() string { return fmt.Sprintf("%s (HTTP %d)", r.Text, r.Status) }

var errShutDown = Refusal{http.StatusServiceUnavailable, "the host is shutting down"}

// Admit is the first half of ServeHTTP, for code that routes between hubs. It
// checks the handshake and the Origin and runs [Config.Admit]. If it reports
// false it has answered the request.
func (h *Hub) Admit(w http.ResponseWriter, r *http.Request) (Admission, bool) {
	a := Admission{Room: roomName(r.URL.Path)}
	err := checkHandshake(w.Header(), r)
	if err == nil && !h.allowsOrigin(r) {
		err = Refusal{http.StatusForbidden, "this origin may not connect"}
		h.cfg.Logger.Warn("refused an origin that is neither the request's host nor in Config.Origins",
			"origin", clip(r.Header.Get("Origin"), 100), "host", clip(r.Host, 100))
	}
	if err == nil && h.cfg.Admit != nil {
		err = h.cfg.Admit(r, &a)
	}
	if err != nil {
		h.refuse(w, err)
		return Admission{}, false
	}
	a.Room = cmp.Or(a.Room, defaultRoom)
	return a, true
}

func (h *Hub) refuse(w http.ResponseWriter, err error) {
	refusal := Refusal{http.StatusForbidden, "refused"}
	if p := new(Refusal); errors.As(err, &p) {
		refusal = *p
	} else if !errors.As(err, &refusal) {
		h.cfg.Logger.Info("refused a connection", "err", err)
	}
	if refusal.Status < 400 || refusal.Status > 599 {
		refusal.Status = http.StatusForbidden
	}
	if refusal.Status == http.StatusServiceUnavailable || refusal.Status == http.StatusTooManyRequests {
		w.Header().Set("Retry-After", "2")
	}
	h.mu.Lock()
	h.past.refusals[refusal.Status]++
	h.mu.Unlock()
	http.Error(w, cmp.Or(refusal.Text, http.StatusText(refusal.Status)), refusal.Status)
}

// checkHandshake makes the checks that gws would all answer with a bare 400.
func checkHandshake(answer http.Header, r *http.Request) error {
	switch {
	case r.Method != http.MethodGet:
		answer.Set("Allow", http.MethodGet)
		return Refusal{http.StatusMethodNotAllowed, "a room takes only a WebSocket GET"}
	case r.ProtoMajor != 1 || r.ProtoMinor < 1:
		return Refusal{http.StatusHTTPVersionNotSupported, "a room takes only WebSocket over HTTP/1.1"}
	case !strings.EqualFold(r.Header.Get("Upgrade"), "websocket"),
		!strings.Contains(strings.ToLower(r.Header.Get("Connection")), "upgrade"):
		answer.Set("Upgrade", "websocket")
		return Refusal{http.StatusUpgradeRequired, "a room takes only WebSocket; a proxy must pass on the Upgrade and Connection headers"}
	case r.Header.Get("Sec-WebSocket-Version") != "13":
		answer.Set("Sec-WebSocket-Version", "13")
		return Refusal{http.StatusUpgradeRequired, "Sec-WebSocket-Version must be 13"}
	case r.Header.Get("Sec-WebSocket-Key") == "":
		return Refusal{http.StatusBadRequest, "Sec-WebSocket-Key is missing"}
	}
	return nil
}

func roomName(path string) string {
	return cmp.Or(clip(strings.TrimPrefix(path, "/"), maxRoomName), defaultRoom)
}

// clip keeps the first n code points of s, as valid UTF-8.
func clip(s string, n int) string {
	kept := []rune(s[:min(len(s), 4*n)])
	return string(kept[:min(len(kept), n)])
}

// An origin has no port where it is the scheme's own.
type origin struct{ scheme, host string }

func parseOrigin(s string) (origin, bool) {
	u, err := url.Parse(strings.ToLower(s))
	if err != nil || u.Scheme == "" || u.Host == "" || strings.Contains(u.Host, "*") ||
		u.User != nil || strings.TrimPrefix(u.Path, "/")+u.RawQuery+u.Fragment != "" {
		return origin{}, false
	}
	usual := ":80"
	if u.Scheme == "https" {
		usual = ":443"
	}
	return origin{u.Scheme, strings.TrimSuffix(u.Host, usual)}, true
}

// allowsOrigin takes the page's scheme for the request's own, which a proxy that
// ends TLS would hide.
func (h *Hub) allowsOrigin(r *http.Request) bool {
	header := r.Header.Get("Origin")
	if header == "" || slices.Contains(h.cfg.Origins, "*") {
		return true
	}
	page, ok := parseOrigin(header)
	matches := func(s string) bool {
		o, _ := parseOrigin(s)
		return o == page
	}
	return ok && (matches(page.scheme+"://"+r.Host) || slices.ContainsFunc(h.cfg.Origins, matches))
}
