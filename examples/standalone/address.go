package main

import (
	"net/http"
	"net/netip"
	"strings"

	"github.com/tinyfps/tinyfps/examples/internal/serve"
	"github.com/tinyfps/tinyfps/transport"
)

// An addressReader groups connections by the client's address.
type addressReader struct {
	header     string // that proxies write the address in; empty without a proxy
	proxies    int    // entries at its end that are theirs, and not the client's word
	unreadable serve.Warning
}

// admit is [transport.Config.Admit].
func (ar *addressReader) admit(r *http.Request, a *transport.Admission) error {
	ip, _ := parseAddress(r.RemoteAddr)
	if ar.header != "" {
		list := strings.Join(r.Header.Values(ar.header), ",")
		if client, ok := clientIn(list, ar.proxies); ok {
			ip = client
		} else {
			ar.unreadable.Log("found no address in -ip-header, so the connection counts as its sender's",
				"header", ar.header, "trusted_proxies", ar.proxies, "ends_with", list[max(0, len(list)-200):], "sender", ip)
		}
	}
	a.Key = ip.String()
	if ip.Is6() { // One subscriber has a whole /64.
		a.Key = netip.PrefixFrom(ip, 64).Masked().String()
	}
	return nil
}

// clientIn reads the nth entry from the end of a list. An entry is an address, or
// an element of Forwarded (RFC 7239) such as `for="[2001:db8::1]:80";proto=https`.
func clientIn(list string, n int) (netip.Addr, bool) {
	var entry string
	for range n {
		list, entry = cutLast(list, ',')
	}
	for rest := entry; rest != ""; {
		var pair string
		rest, pair = cutLast(rest, ';')
		if name, value, _ := strings.Cut(pair, "="); strings.EqualFold(name, "for") {
			return parseAddress(value)
		}
	}
	return parseAddress(entry)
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

// parseAddress takes an address with or without quotes, brackets, a zone or a port.
func parseAddress(s string) (netip.Addr, bool) {
	s = strings.Trim(s, `"`)
	if inside, ok := strings.CutPrefix(s, "["); ok {
		s, _, _ = strings.Cut(inside, "]")
	}
	ip, err := netip.ParseAddr(s)
	if err != nil {
		host, _ := cutLast(s, ':')
		ip, err = netip.ParseAddr(host)
	}
	return ip.WithZone("").Unmap(), err == nil
}
