package host

import (
	"net/netip"
	"strings"
	"testing"

	"github.com/matryer/is"
)

func TestTheAddressForOthers(t *testing.T) {
	is := is.New(t)
	for _, c := range []struct{ page, own, want string }{
		{"http://localhost:80/", "127.0.0.1 fe80::1 2001:db8::1 172.17.0.1 192.168.1.5 10.0.0.2", "http://192.168.1.5:80/"},
		{"http://localhost:80/", "2001:db8::1 172.20.1.2", "http://172.20.1.2:80/"},
		{"https://localhost:80/", "::1 2001:db8::1", "https://[2001:db8::1]:80/"},
		{"http://localhost:80/", "127.0.0.1 169.254.0.9", ""},
		{"http://127.0.0.1:80/", "192.168.1.5", ""}, // It listens there alone.
		{"https://game.example:443/", "192.168.1.5", ""},
	} {
		var own []netip.Addr
		for ip := range strings.FieldsSeq(c.own) {
			own = append(own, netip.MustParseAddr(ip))
		}
		is.Equal(sharedURL(c.page, own), c.want)
	}
}
