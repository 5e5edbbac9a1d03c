package admin

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/tinyfps/tinyfps/transport/host/ban"
	"github.com/tinyfps/tinyfps/transport/host/internal/network"
)

func (c Config) listBans(w http.ResponseWriter, _ *http.Request) {
	writeJSON(w, append([]ban.Ban{}, c.Bans.All()...))
}

func (c Config) addBan(w http.ResponseWriter, r *http.Request) {
	b, err := subjectOf(r)
	if err != nil {
		fail(w, err)
		return
	}
	length, err := time.ParseDuration(r.FormValue("for"))
	if err != nil || length <= 0 {
		fail(w, errors.New("a ban needs a duration, such as for=30m or for=168h"))
		return
	}
	b.Until, b.Note = time.Now().Add(length).UTC(), r.FormValue("note")
	removed, err := c.Bans.Add(c.Hub, b)
	if err == nil || errors.Is(err, ban.ErrNotSaved) {
		c.logChange("added a ban", r, b, "until", b.Until, "removed", removed)
	}
	if err != nil {
		fail(w, err)
		return
	}
	writeJSON(w, struct {
		ban.Ban
		Removed int `json:"removed"`
	}{b, removed})
}

func (c Config) liftBan(w http.ResponseWriter, r *http.Request) {
	b, err := subjectOf(r)
	if err != nil {
		fail(w, err)
		return
	}
	lifted, err := c.Bans.Lift(b)
	if lifted {
		c.logChange("lifted a ban", r, b)
	}
	switch {
	case err != nil:
		fail(w, err)
	case !lifted:
		http.Error(w, "there is no such ban: give its addr or identity exactly as /bans lists it", http.StatusNotFound)
	default:
		fmt.Fprintln(w, "lifted")
	}
}

// subjectOf reads whom a request names. One IPv6 subscriber has a whole /64.
func subjectOf(r *http.Request) (b ban.Ban, err error) {
	b.Identity = r.FormValue("identity")
	if len(r.Form["addr"]) > 1 || len(r.Form["identity"]) > 1 {
		return b, errors.New("a request may have only one addr or identity")
	}
	if addr := strings.TrimSpace(r.FormValue("addr")); addr != "" {
		b.Addr, err = network.ParsePrefix(addr, 64)
	}
	return b, err
}

func (c Config) logChange(message string, r *http.Request, b ban.Ban, more ...any) {
	subject := []any{"identity", b.Identity}
	if b.Addr.IsValid() {
		subject = []any{"addr", b.Addr}
	}
	c.Logger.With(subject...).Info(message, append(more, "by", r.RemoteAddr)...)
}

func fail(w http.ResponseWriter, err error) {
	status := http.StatusBadRequest
	if errors.Is(err, ban.ErrNotSaved) {
		status = http.StatusInternalServerError
	}
	http.Error(w, err.Error(), status)
}
