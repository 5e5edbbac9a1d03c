package webtransport

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/client"
)

func TestMiddlewareSeesTheRequestButNoForgedAddress(t *testing.T) {
	t.Parallel()
	seen := make(chan *http.Request, 1)
	g := newRig(t)
	g.wrap = func(hub http.Handler) http.Handler { return http.StripPrefix("/rooms", hub) }
	g.start(transport.Config{Admit: func(r *http.Request, _ *transport.Admission) error { seen <- r; return nil }}, Config{})
	g.dial("/rooms/a%20b?ticket=x%26y", client.Config{Header: http.Header{
		"Authorization": {"Bearer z"}, "X-Forwarded-For": {"192.0.2.1"}, "Forwarded": {"for=192.0.2.1"}, "X-Real-Ip": {"192.0.2.1"},
	}})
	r := <-seen
	g.Equal([]string{r.URL.Path, r.URL.Query().Get("ticket"), r.Header.Get("Authorization"), r.Header.Get("Via")}, []string{"/a b", "x&y", "Bearer z", "3 webtransport"})
	g.Equal(r.Header.Get("X-Forwarded-For")+r.Header.Get("Forwarded")+r.Header.Get("X-Real-Ip"), "")
	g.True(strings.HasPrefix(r.RemoteAddr, "127.0.0.1:"))
	g.True(g.hub.Room("a b") != nil)
}

func (g *rig) offerTo(host string, header http.Header) (o offer) {
	r, w := httptest.NewRequest(http.MethodGet, "http://"+host+"/r?"+offerQuery, nil), httptest.NewRecorder()
	r.Header = header
	g.listener.Offer(nil).ServeHTTP(w, r)
	g.NoErr(json.Unmarshal(w.Body.Bytes(), &o))
	return o
}

func TestOnlyThePageThatHadTheOfferIsOfTheHostsOwnOrigin(t *testing.T) {
	t.Parallel()
	g := newRig(t).start(transport.Config{}, Config{})
	g.offerTo("example.com:8080", http.Header{})
	for origin, want := range map[string]string{
		"https://example.com:8080": "example.com:8080",
		"https://example.com:9090": "example.com:4433",
		"https://example.com":      "example.com:4433",
		"https://example.org:8080": "example.com:4433",
		"":                         "example.com:4433",
	} {
		g.Equal(g.listener.host(&http.Request{Host: "example.com:4433", Header: http.Header{"Origin": {origin}}}), want)
	}
}

func TestAPageThatWouldLoseItsCookiesGetsNoOffer(t *testing.T) {
	t.Parallel()
	careful, open := newRig(t).start(transport.Config{}, Config{}), newRig(t).start(transport.Config{}, Config{IgnoreCookies: true, Public: "udp.example:443"})
	for _, name := range []string{"Cookie", "Authorization"} {
		careful.Equal(careful.offerTo("h", http.Header{name: {"x"}}), offer{})
		o := open.offerTo("h", http.Header{name: {"x"}})
		open.Equal([]any{o.Host, o.Port, len(o.Hash)}, []any{"udp.example", uint16(443), 32})
	}
}

func TestPlayersOutliveCloseAndThenThePortIsFreed(t *testing.T) {
	t.Parallel()
	g := newRig(t).start(transport.Config{}, Config{})
	c := g.dial("/r", client.Config{})
	g.listener.Close()
	g.dial("/r", client.Config{})
	g.Equal(g.see(c, 0, "it sees the newcomer", func(v client.View) bool { return len(v.Others) == 1 }).Transport, "WebTransport")
	c.Close()
	g.until("the port is free", func() bool {
		socket, err := net.ListenPacket("udp", g.listener.Addr().String())
		return err == nil && socket.Close() == nil
	})
}

func TestPastTheCapOnStrangersClientsUseWebSocket(t *testing.T) {
	t.Parallel()
	g := newRig(t).start(transport.Config{}, Config{})
	g.listener.strangers.Add(maxStrangers - 1)
	g.Equal(g.see(g.dial("/r", client.Config{}), 0, "it plays", playing).Transport, "WebTransport")
	g.until("it is no stranger", func() bool { return g.listener.strangers.Load() == maxStrangers-1 })
	g.listener.strangers.Add(1)
	g.Equal(g.see(g.dial("/r", client.Config{}), 0, "it plays", playing).Transport, "WebSocket")
}

func TestTheOwnCertificateIsAlwaysOneThatBrowsersTake(t *testing.T) {
	is := is.New(t)
	var own ownCertificate
	made := map[*tls.Certificate]bool{}
	for now, hours := time.Now(), 0; hours < 30*24; now, hours = now.Add(time.Hour), hours+1 {
		cert, err := own.at(now)
		is.NoErr(err)
		made[cert] = true
		leaf, err := x509.ParseCertificate(cert.Certificate[0])
		is.NoErr(err)
		is.True(leaf.NotAfter.Sub(leaf.NotBefore) < 14*day && leaf.Subject.CommonName != "" && leaf.PublicKeyAlgorithm == x509.ECDSA)
		is.True(leaf.NotBefore.Before(now.Add(-2*day)) && leaf.NotAfter.After(now.Add(2*day)))
	}
	is.Equal(len(made), 5)
}

func TestConfigErrorsNameTheField(t *testing.T) {
	for _, c := range []struct {
		field string
		cfg   Config
	}{
		{"Public", Config{Public: "example.com"}},
		{"Public", Config{Public: "https://example.com:443"}},
		{"Public", Config{Public: ":70000"}},
		{"TLS", Config{TLS: new(tls.Config)}},
	} {
		_, err := Listen("127.0.0.1:0", c.cfg)
		is.New(t).True(err != nil && strings.Contains(err.Error(), "Config."+c.field))
	}
}
