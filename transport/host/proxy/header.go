package proxy

import (
	"net/netip"
	"strings"

	"github.com/tinyfps/tinyfps/transport/host/internal/network"
)

// lastEntries reads the last n entries of a list, in their order. An entry that is
// missing or has no address is the zero Addr.
func lastEntries(list string, n int) []netip.Addr {
	addrs := make([]netip.Addr, n)
	for i := n - 1; i >= 0; i-- {
		var entry string
		list, entry = cutLast(list, ',')
		addrs[i], _ = network.Parse(addressIn(entry))
	}
	return addrs
}

// addressIn takes an address, or an element of Forwarded (RFC 7239) such as
// `for="[2001:db8::1]:80";proto=https`.
func addressIn(entry string) string {
	for rest := entry; rest != ""; {
		var pair string
		rest, pair = cutLast(rest, ';')
		if name, value, _ := strings.Cut(pair, "="); strings.EqualFold(name, "for") {
			return value
		}
	}
	return entry
}

// cutLast cuts s at the last separator outside quotes. It reads from the end, so a
// quote that a client leaves open cannot swallow what a proxy has added.
func cutLast(s string, separator byte) (before, last string) {
	quoted := false
	for i := len(s) - 1; i >= 0; i-- {
		if s[i] == '"' && (!quoted || !strings.HasSuffix(s[:i], `\`)) {
			quoted = !quoted
		} else if s[i] == separator && !quoted {
			return s[:i], strings.TrimSpace(s[i+1:])
		}
	}
	return "", strings.TrimSpace(s)
}
