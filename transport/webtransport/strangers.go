package webtransport

import (
	"net/netip"
	"sync"
	"time"
)

const (
	maxStrangers = 1024
	// Past this many, a client must first show that its address is its own. So forged
	// addresses can use up nobody's share.
	trustedStrangers = 128
	// strangerTime is how long a connection and a request wait for each other.
	strangerTime = 10 * time.Second
)

// strangers counts the connections that have shown no pass, and so are under none of
// the hub's caps. Clients that find no room among them use WebSocket.
//
// A handshake cannot be taken back, so some room is always kept free. An address gets
// another place only while it has fewer than are free, which stops it at half. Each
// wider prefix may have twice as many times what is free, so that an address cannot
// shut out its neighbours, nor a prefix the world.
type strangers struct {
	mu       sync.Mutex
	all      int
	byPrefix map[netip.Prefix]int
}

// siteLevel is the place in prefixesOf of the most that one site usually has.
const siteLevel = 2

// prefixesOf begins with what counts as one address, and widens.
func prefixesOf(addr netip.Addr) (prefixes [4]netip.Prefix) {
	addr = addr.Unmap()
	lengths := [...]int{64, 56, 48, 32}
	if addr.Is4() {
		lengths = [...]int{32, 28, 24, 16}
	}
	for i, bits := range lengths {
		prefixes[i], _ = addr.Prefix(bits) // The length suits the address, if there is one.
	}
	return prefixes
}

// enter takes a place, if the address may have one. Only the first call of leave counts.
func (s *strangers) enter(addr netip.Addr) (leave func(), ok bool) {
	prefixes := prefixesOf(addr)
	s.mu.Lock()
	defer s.mu.Unlock()
	free := maxStrangers - s.all
	for i, prefix := range prefixes {
		if s.byPrefix[prefix] >= free<<i {
			return nil, false
		}
	}
	s.add(prefixes, 1)
	return sync.OnceFunc(func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.add(prefixes, -1)
	}), true
}

// add needs s.mu.
func (s *strangers) add(prefixes [4]netip.Prefix, n int) {
	if s.byPrefix == nil {
		s.byPrefix = map[netip.Prefix]int{}
	}
	s.all += n
	for _, prefix := range prefixes {
		if s.byPrefix[prefix] += n; s.byPrefix[prefix] == 0 {
			delete(s.byPrefix, prefix)
		}
	}
}

func (s *strangers) count() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.all
}
