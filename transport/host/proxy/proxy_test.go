package proxy

import (
	"log"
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
