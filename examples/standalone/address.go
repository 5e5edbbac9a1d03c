package main

import (
	"net/http"
	"net/netip"
	"strings"

	"github.com/tinyfps/tinyfps/transport"
)

// keyByAddress groups connections by the client's address, which is taken from
// header if the operator has named one and the proxy has filled it.
func keyByAddress(header string) func(*http.Request, *transport.Admission) error {
	return func(r *http.Request, a *transport.Admission) error {
		// The proxy's own entry is the last. Those before it are the client's word.
		list := strings.Join(r.Header.Values(header), ",")
		ip, ok := parseAddress(list[strings.LastIndex(list, ",")+1:])
		if !ok {
			ip, _ = parseAddress(r.RemoteAddr)
		}
		a.Key = ip.String()
		if ip.Is6() { // One subscriber has a whole /64.
			a.Key = netip.PrefixFrom(ip, 64).Masked().String()
		}
		return nil
	}
}

// parseAddress takes an address with or without a port.
func parseAddress(s string) (netip.Addr, bool) {
	s = strings.TrimSpace(s)
	if withPort, err := netip.ParseAddrPort(s); err == nil {
		return withPort.Addr().Unmap(), true
	}
	ip, err := netip.ParseAddr(s)
	return ip.Unmap(), err == nil
}
