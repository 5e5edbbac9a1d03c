package cert

import (
	"crypto/tls"
	"crypto/x509"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/matryer/is"
)

// Package host tests obtaining and renewing, against Pebble.

func TestHandshakesDoNotHammerAnAuthorityThatFails(t *testing.T) {
	is, logged := is.New(t), captureLog(t)
	var asked atomic.Int32
	authority := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked.Add(1)
		http.NotFound(w, r)
	}))
	defer authority.Close()
	source, err := FromACME(ACME{Domains: []string{"game.test"}, Dir: t.TempDir(), URL: authority.URL})
	is.NoErr(err)
	for _, name := range []string{"other.test", "game.test", "GAME.test.", "", "a.game.test"} {
		_, err := source.TLSConfig().GetCertificate(&tls.ClientHelloInfo{ServerName: name})
		is.True(err != nil)
	}
	is.Equal(asked.Load(), int32(1))
	is.Equal(strings.Count(logged.String(), "cannot obtain a certificate"), 1)
	is.True(source.Leaf() == nil)
}

func TestAnOverdueRenewalIsLogged(t *testing.T) {
	const day = 24 * time.Hour
	for left, overdue := range map[time.Duration]bool{29 * day: false, 20 * day: true} {
		var log strings.Builder
		to := slog.New(slog.NewTextHandler(&log, nil))
		c := &client{log: to, limited: to, served: map[string]*x509.Certificate{}}
		end := time.Now().Add(left)
		c.note("game.test", &x509.Certificate{NotBefore: end.Add(-90 * day), NotAfter: end})
		is.New(t).Equal(strings.Contains(log.String(), "overdue"), overdue)
	}
}
