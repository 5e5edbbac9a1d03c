package host

import (
	"net"
	"net/netip"
	"net/url"
)

// sharedURL returns the URL at which other machines reach a page that is served on
// every interface, or "" if there is no better one than page.
func sharedURL(page string, own []netip.Addr) string {
	u, err := url.Parse(page)
	if err != nil || u.Hostname() != "localhost" {
		return ""
	}
	var best netip.Addr
	for _, ip := range own {
		if ip.IsGlobalUnicast() && (!best.IsValid() || reach(ip) > reach(best)) {
			best = ip
		}
	}
	if !best.IsValid() {
		return ""
	}
	u.Host = net.JoinHostPort(best.String(), u.Port())
	return u.String()
}

// Docker numbers its bridges from this range, and they lead to no other machine.
var bridges = netip.MustParsePrefix("172.16.0.0/12")

// reach ranks an address by how likely it is that a friend nearby can use it.
func reach(ip netip.Addr) int {
	switch {
	case ip.Is6():
		return 0
	case bridges.Contains(ip):
		return 1
	}
	return 2
}

// ownAddresses lists those of the interfaces that are running, but not a VPN's. It
// leaves out whatever the system will not tell.
func ownAddresses() (own []netip.Addr) {
	interfaces, _ := net.Interfaces()
	for _, i := range interfaces {
		if i.Flags&net.FlagRunning == 0 || i.Flags&net.FlagPointToPoint != 0 {
			continue
		}
		addrs, _ := i.Addrs()
		for _, a := range addrs {
			if prefix, err := netip.ParsePrefix(a.String()); err == nil {
				own = append(own, prefix.Addr())
			}
		}
	}
	return own
}
