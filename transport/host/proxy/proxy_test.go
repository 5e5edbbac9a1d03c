package proxy

import (
	"log"
	"net"
	"net/http"
	"net/netip"
	"os"
	"strings"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/transport"
)

func TestReadingTheHeader(t *testing.T) {
	const sender, client, client6 = "10.9.9.9", "192.0.2.9", "2001:db8::1"
	var logged strings.Builder
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	for _, c := range []struct {
		header  string
		proxies int
		lines   string
		want    string
	}{
		{"", 1, "192.0.2.9", sender},
		{"X-Forwarded-For", 1, "forged, 192.0.2.8, 192.0.2.9", client},
		{"X-Forwarded-For", 1, "192.0.2.8\n192.0.2.9:4711", client},
		{"X-Forwarded-For", 1, "[::ffff:192.0.2.9]:4711", client},
		{"x-forwarded-for", 1, "2001:db8::1", client6},
		{"X-Forwarded-For", 1, "[2001:db8::1]", client6},
		{"X-Forwarded-For", 1, "[2001:db8::1%eth0]:80", client6},
		{"X-Forwarded-For", 1, "2001:db8:0:0:0:0:0:1:46532", client6},
		{"X-Forwarded-For", 2, "192.0.2.8,192.0.2.9,10.0.0.1", client},
		{"X-Forwarded-For", 3, "192.0.2.8, 192.0.2.9\n10.0.0.1\n10.0.0.2", client},
		{"Forwarded", 1, "for=192.0.2.9", client},
		{"Forwarded", 1, `for=192.0.2.8, by=10.0.0.1; For="192.0.2.9:_hidden";proto=https`, client},
		{"Forwarded", 2, "for=\"[2001:db8::1]:4711\"\nfor=10.0.0.1", client6},
		{"Forwarded", 1, `for="192.0.2.8, for=192.0.2.9`, client},
		{"Forwarded", 1, `for=192.0.2.9;host="a\",for=192.0.2.8;for=192.0.2.8;"`, client},

		{"X-Forwarded-For", 1, "", sender},
		{"X-Forwarded-For", 1, "192.0.2.8, unknown", sender},
		{"X-Forwarded-For", 2, "192.0.2.8", sender},
		{"Forwarded", 1, "for=192.0.2.8, for=_hidden", sender},
		{"Forwarded", 1, "for=192.0.2.8, by=10.0.0.1", sender},
	} {
		t.Run(c.lines, func(t *testing.T) {
			is := is.New(t)
			logged.Reset()
			lines := strings.Split(c.lines, "\n")
			r := &http.Request{RemoteAddr: sender + ":99", Header: http.Header{"X-Forwarded-For": lines, "Forwarded": lines}}
			trust := Trust{Header: c.header, Hops: c.proxies}
			for range 3 {
				a := transport.Admission{Addr: netip.MustParseAddr(sender)}
				is.NoErr(trust.Admit(r, &a))
				is.Equal(a.Addr.String(), c.want)
			}
			warnings := 0
			if c.header != "" && c.want == sender {
				warnings = 1
			}
			is.Equal(strings.Count(logged.String(), "found no address"), warnings)
		})
	}
}

// addrOf returns the address of a client for whom sender forwards a list.
func addrOf(t *testing.T, trust *Trust, sender, list string) string {
	r := &http.Request{RemoteAddr: net.JoinHostPort(sender, "99"), Header: http.Header{"X-Forwarded-For": {list}}}
	a := transport.Admission{Addr: netip.MustParseAddr(sender)}
	is.New(t).NoErr(trust.Admit(r, &a))
	return a.Addr.String()
}

func TestAClientThatComesDirectlyIsNotBelieved(t *testing.T) {
	is, claimed := is.New(t), "192.0.2.9"
	usual := &Trust{Header: "X-Forwarded-For"}
	for _, proxy := range []string{"127.0.0.1", "::1", "10.0.0.1", "172.17.0.1", "fd00::1", "100.64.0.1"} {
		is.Equal(addrOf(t, usual, proxy, claimed), claimed)
	}
	for _, direct := range []string{"203.0.113.5", "2001:db8::5"} {
		is.Equal(addrOf(t, usual, direct, claimed), direct)
	}
	named := &Trust{Header: "X-Forwarded-For", From: []netip.Prefix{netip.MustParsePrefix("203.0.113.0/24")}}
	is.Equal(addrOf(t, named, "203.0.113.5", claimed), claimed)
	is.Equal(addrOf(t, named, "10.0.0.1", claimed), "10.0.0.1")
}

func TestWhichPrefixesHoldAProxy(t *testing.T) {
	twoHops, unnamed := &Trust{Header: "X-Forwarded-For", Hops: 2}, new(Trust)
	listed := &Trust{Header: "X-Forwarded-For", From: []netip.Prefix{netip.MustParsePrefix("198.51.100.0/24")}}
	for _, trust := range []*Trust{twoHops, unnamed, listed} {
		addrOf(t, trust, "10.0.0.1", "10.0.0.7, 192.0.2.1")
		addrOf(t, trust, "198.51.100.1", "192.0.2.9")
		addrOf(t, trust, "203.0.113.5", "192.0.2.9") // A rude client cannot pass for a proxy.
	}
	for prefix, want := range map[string][3]bool{
		"127.0.0.1/32":    {true, false, false},
		"10.0.0.0/8":      {true, true, false},
		"10.0.0.7/32":     {false, false, false},
		"192.0.2.1/32":    {true, false, false},
		"198.51.100.1/32": {false, false, true},
		"198.51.0.0/16":   {false, false, true},
		"203.0.113.5/32":  {false, false, false},
	} {
		p := netip.MustParsePrefix(prefix)
		if got := [3]bool{twoHops.Within(p), unnamed.Within(p), listed.Within(p)}; got != want {
			t.Errorf("%s gave %v, want %v", prefix, got, want)
		}
	}
}
