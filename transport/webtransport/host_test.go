package webtransport

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/matryer/is"
	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"

	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/client"
	"github.com/tinyfps/tinyfps/transport/host"
	"github.com/tinyfps/tinyfps/transport/host/proxy"
)

// runHost returns the URL of a server's page.
func runHost(t *testing.T, s *host.Server) string {
	ready, ended := make(chan string), make(chan error, 1)
	s.Addr, s.State, s.Ready = "127.0.0.1:0", t.TempDir(), func(url string) { ready <- url }
	ctx, stop := context.WithCancel(context.Background())
	t.Cleanup(func() { stop(); is.New(t).NoErr(<-ended) })
	go func() { ended <- s.Run(ctx); close(ready) }()
	return <-ready
}

// certificateFiles writes out the one that package httptest has for loopback.
func certificateFiles(t *testing.T) (certFile, keyFile string, trust *tls.Config) {
	is, dir, source := is.New(t), t.TempDir(), httptest.NewTLSServer(nil)
	defer source.Close()
	key, err := x509.MarshalPKCS8PrivateKey(source.TLS.Certificates[0].PrivateKey)
	is.NoErr(err)
	certFile, keyFile = filepath.Join(dir, "cert.pem"), filepath.Join(dir, "key.pem")
	is.NoErr(os.WriteFile(certFile, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: source.Certificate().Raw}), 0o600))
	is.NoErr(os.WriteFile(keyFile, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}), 0o600))
	return certFile, keyFile, source.Client().Transport.(*http.Transport).TLSClientConfig
}

func TestAHostServesItWithItsOwnCertificateAndAddresses(t *testing.T) {
	is, seen := is.New(t), make(chan netip.Addr, 1)
	certFile, keyFile, trust := certificateFiles(t)
	url := runHost(t, &host.Server{
		WebTransport: Config{}, CertFile: certFile, KeyFile: keyFile, Proxy: proxy.Trust{Header: "Client-Address"},
		Hub: transport.Config{Admit: func(_ *http.Request, a *transport.Admission) error { seen <- a.Addr; return nil }},
	})
	web := http.Client{Transport: &http.Transport{TLSClientConfig: trust.Clone(), DisableKeepAlives: true}}
	answer, err := web.Get(url + "?" + offerQuery)
	is.NoErr(err)
	defer answer.Body.Close()
	var o offer
	is.NoErr(json.NewDecoder(answer.Body).Decode(&o))
	is.True(o.Port == portOf(answer.Request.URL.Host) && o.Hash == nil)

	// The header comes in the request over TCP, where a proxy would have written it.
	c, err := Dial(t.Context(), "ws"+strings.TrimPrefix(url, "http"), client.Config{TLS: trust, Header: http.Header{"Client-Address": {"192.0.2.9"}}})
	is.NoErr(err)
	defer c.Close()
	view, err := c.Update(0)
	is.NoErr(err)
	is.Equal(view.Transport, "WebTransport")
	is.Equal(<-seen, netip.MustParseAddr("192.0.2.9"))
}

func TestAHostsPageMayReachAForwardedPort(t *testing.T) {
	for public, source := range map[string]string{":4433": "https://*:4433", "udp.test:1": "https://udp.test:1", "[::1]:2": "https://*:2"} {
		answer, err := http.Get(runHost(t, &host.Server{WebTransport: Config{Public: public}}))
		is.New(t).NoErr(err)
		answer.Body.Close()
		is.New(t).True(strings.Contains(answer.Header.Get("Content-Security-Policy"), source))
	}
}

func TestAListenerResetsTheSessionsOfOneThatCrashed(t *testing.T) {
	cfg := Config{Secret: []byte("the same in both processes")}
	g := newRig(t).start(transport.Config{}, cfg)
	conn, err := quic.DialAddr(t.Context(), g.listener.Addr().String(), &tls.Config{InsecureSkipVerify: true, NextProtos: []string{http3.NextProtoH3}}, quicConfig(startWindow))
	g.NoErr(err)
	_, _, err = openSession(t.Context(), conn, "https://"+g.listener.Addr().String()+"/?"+offerQuery)
	g.NoErr(err)
	g.NoErr(g.listener.udp.Conn.Close()) // No goodbye gets out.

	next, err := Listen(g.listener.Addr().String(), cfg)
	g.NoErr(err)
	defer next.Close()
	g.until("the session has ended", func() bool { return conn.SendDatagram(make([]byte, 40)) != nil })
	<-conn.Context().Done()
	_, wasReset := errors.AsType[*quic.StatelessResetError](context.Cause(conn.Context()))
	g.True(wasReset)
}
