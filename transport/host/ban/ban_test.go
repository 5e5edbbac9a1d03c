package ban

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/matryer/is"
	"golang.org/x/text/encoding/unicode"

	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
)

func open(t *testing.T, dir string) (*List, *transport.Hub) {
	l, err := Open(dir, nil)
	is.New(t).NoErr(err)
	hub, err := transport.NewHub(transport.Config{})
	is.New(t).NoErr(err)
	return l, hub
}

func admits(l *List, addr, identity string) bool {
	a := transport.Admission{Addr: netip.MustParseAddr(addr), Identity: room.Identity{ID: identity}}
	return l.Admit(httptest.NewRequest(http.MethodGet, "/", nil), &a) == nil
}

func TestABanEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		is, dir := is.New(t), t.TempDir()
		l, hub := open(t, dir)
		for _, length := range []time.Duration{time.Minute, time.Hour} { // The second replaces the first.
			_, err := l.Add(hub, Ban{Identity: "../a\n", Until: time.Now().Add(length)})
			is.NoErr(err)
		}
		time.Sleep(time.Hour - time.Second)
		is.True(!admits(l, "192.0.2.1", "../a\n") && admits(l, "192.0.2.1", ""))
		is.Equal(len(l.All()), 1)
		time.Sleep(time.Second)
		is.True(admits(l, "192.0.2.1", "../a\n"))
		is.Equal(len(l.All()), 0)

		open(t, dir)
		left, err := os.ReadDir(dir)
		is.NoErr(err)
		is.Equal(len(left), 0)
	})
}

func TestTwoHostsOnOneFolderLoseNoBan(t *testing.T) {
	is, dir := is.New(t), filepath.Join(t.TempDir(), "not/made/yet")
	old, hub := open(t, dir)
	next, _ := open(t, dir)
	for identity, l := range map[string]*List{"a": old, "b": next} {
		_, err := l.Add(hub, Ban{Identity: identity, Until: time.Now().Add(time.Hour)})
		is.NoErr(err)
	}
	third, _ := open(t, dir)
	is.Equal(len(third.All()), 2)
}

func TestABanThatCannotBeSavedHoldsAndSaysSo(t *testing.T) {
	is, blocked := is.New(t), filepath.Join(t.TempDir(), "bans")
	for _, dir := range []string{"", blocked} {
		l, hub := open(t, dir)
		if dir == blocked {
			is.NoErr(os.WriteFile(blocked, nil, 0o600))
		}
		_, err := l.Add(hub, Ban{Identity: "a", Until: time.Now().Add(time.Hour)})
		is.True(errors.Is(err, ErrNotSaved))
		is.True(!admits(l, "192.0.2.1", "a"))
	}
}

func TestFilesThatAPersonWrote(t *testing.T) {
	is, dir := is.New(t), t.TempDir()
	file := filepath.Join(dir, "cheat.json")
	is.NoErr(os.WriteFile(filepath.Join(dir, ".new123"), []byte(`{"addr":`), 0o600)) // as a crash leaves it
	is.NoErr(os.WriteFile(file, []byte("\uFEFF{\r\n\"addr\": \"192.0.2.9/24\", \"until\": \"2999-01-01T00:00:00Z\"}\r\n"), 0o600))
	l, _ := open(t, dir)
	is.True(!admits(l, "192.0.2.1", ""))
	lifted, err := l.Lift(Ban{Addr: netip.MustParsePrefix("192.0.2.0/24")})
	is.True(lifted && err == nil)
	l, _ = open(t, dir)
	is.True(admits(l, "192.0.2.1", ""))

	fromPowerShell, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(`{"identity": "Zoë", "until": "2999-01-01T00:00:00Z"}`)
	is.NoErr(err)
	is.NoErr(os.WriteFile(file, []byte(fromPowerShell), 0o600))
	l, _ = open(t, dir)
	is.True(!admits(l, "192.0.2.1", "Zoë"))

	for _, bad := range []string{"", `{"identity": "a"}`, `{"until": "2999-01-01T00:00:00Z"}`} {
		is.NoErr(os.WriteFile(file, []byte(bad), 0o600))
		_, err := Open(dir, nil)
		is.True(err != nil && strings.Contains(err.Error(), file))
		_, err = os.Stat(file)
		is.NoErr(err)
	}
}
