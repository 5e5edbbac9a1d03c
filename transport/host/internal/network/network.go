// Package network reads and classifies addresses.
package network

import (
	"fmt"
	"net/netip"
	"strings"
)

// Parse takes an address with or without quotes, brackets, a zone or a port.
func Parse(s string) (netip.Addr, bool) {
	s = strings.Trim(s, `"`)
	if inside, ok := strings.CutPrefix(s, "["); ok {
		s, _, _ = strings.Cut(inside, "]")
	}
	ip, err := netip.ParseAddr(s)
	if colon := strings.LastIndexByte(s, ':'); err != nil && colon >= 0 {
		ip, err = netip.ParseAddr(s[:colon])
	}
	return ip.WithZone("").Unmap(), err == nil
}

// ParsePrefix takes a prefix or a lone address. A lone IPv6 address stands for
// the prefix of its first bits6 bits.
func ParsePrefix(s string, bits6 int) (netip.Prefix, error) {
	if ip, err := netip.ParseAddr(s); err == nil {
		ip = ip.Unmap()
		return ip.Prefix(min(ip.BitLen(), bits6))
	}
	prefix, err := netip.ParsePrefix(s)
	if err != nil {
		return prefix, fmt.Errorf("%q is neither an address nor a prefix such as 192.0.2.0/24", s)
	}
	return Canonical(prefix), nil
}

// Canonical masks a prefix, and turns IPv4 that is written as IPv6 into IPv4, as
// clients' addresses are.
func Canonical(p netip.Prefix) netip.Prefix {
	if p = p.Masked(); p.Addr().Is4In6() {
		return netip.PrefixFrom(p.Addr().Unmap(), p.Bits()-96)
	}
	return p
}

// Overlay networks and some clusters number their machines from this range (RFC 6598).
var shared = netip.MustParsePrefix("100.64.0.0/10")

// Private reports whether a peer is on this machine or a private network. A peer
// with no address is on a Unix socket.
func Private(peer netip.Addr) bool {
	return !peer.IsValid() || peer.IsLoopback() || peer.IsPrivate() || peer.IsLinkLocalUnicast() || shared.Contains(peer)
}
