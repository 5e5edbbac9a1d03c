package webtransport

import (
	"crypto/tls"
	"crypto/x509"
	"net"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"

	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/client"
)

// quic connects to the listener, and asks for nothing yet.
func (g *rig) quic() *quic.Conn {
	trust := &tls.Config{InsecureSkipVerify: true, NextProtos: []string{http3.NextProtoH3}}
	conn, err := quic.DialAddr(g.t.Context(), g.listener.Addr().String(), trust, quicConfig(startWindow))
	g.NoErr(err)
	g.t.Cleanup(func() { cut(conn) })
	return conn
}

func TestTheListenerAnnouncesTheLimitsThatSafariNeeds(t *testing.T) {
	t.Parallel()
	g := newRig(t).start(transport.Config{}, Config{})
	h3 := new(http3.Transport).NewClientConn(g.quic())
	<-h3.ReceivedSettings()
	const maxData, maxStreamsUni, maxStreamsBidi = 0x2b61, 0x2b64, 0x2b65 // SETTINGS_WT_INITIAL_…
	for _, setting := range []uint64{maxData, maxStreamsUni, maxStreamsBidi} {
		g.True(h3.Settings().Other[setting] >= 1<<50) // more than any session uses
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

// crowd enters strangers from the addresses that from gives, and counts those let in.
func crowd(s *strangers, from func(i int) netip.Addr) (n int) {
	for i := range 4 * maxStrangers {
		if _, ok := s.enter(from(i)); ok {
			n++
		}
	}
	return n
}

func always(addr string) func(int) netip.Addr {
	return func(int) netip.Addr { return netip.MustParseAddr(addr) }
}

func TestOnlyTheAddressThatCrowdsTheListenerIsLeftWithWebSocket(t *testing.T) {
	t.Parallel()
	g := newRig(t).start(transport.Config{}, Config{})
	held := crowd(&g.listener.strangers, always("192.0.2.1"))
	g.Equal(g.see(g.dial("/r", client.Config{}), 0, "it plays", playing).Transport, "WebTransport")
	g.until("it is no stranger", func() bool { return g.listener.strangers.count() == held })
	crowd(&g.listener.strangers, always("127.0.0.1"))
	g.Equal(g.see(g.dial("/r", client.Config{}), 0, "it plays", playing).Transport, "WebSocket")
}

func TestNoAddressOrPrefixShutsOtherStrangersOut(t *testing.T) {
	for name, c := range map[string]struct {
		from     func(int) netip.Addr
		newcomer string
	}{
		"an address": {always("::ffff:192.0.2.1"), "192.0.2.2"},
		"a /16":      {func(i int) netip.Addr { return netip.AddrFrom4([4]byte{198, 18, byte(i), byte(i >> 8)}) }, "198.19.0.1"},
		"a /64": {func(i int) netip.Addr {
			return netip.AddrFrom16([16]byte{0x20, 1, 0xd, 0xb8, 14: byte(i >> 8), byte(i)})
		}, "2001:db8:0:1::"},
		"a /48": {func(i int) netip.Addr {
			return netip.AddrFrom16([16]byte{0x20, 1, 0xd, 0xb8, 6: byte(i), byte(i >> 8)})
		}, "2001:db8:1::"},
	} {
		t.Run(name, func(t *testing.T) {
			is := is.New(t)
			var s strangers
			is.True(crowd(&s, c.from) >= 300) // a school that joins all at once
			is.True(crowd(&s, always(c.newcomer)) >= 50)
			is.True(s.count() <= maxStrangers)
		})
	}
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
