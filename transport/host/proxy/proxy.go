// Package proxy finds a client's address behind a reverse proxy, for a hub's limits
// and for bans.
package proxy

import (
	"log/slog"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"

	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/host/internal/network"
	"github.com/tinyfps/tinyfps/transport/internal/gate"
)

// maxSeen bounds the addresses that are remembered as proxies'.
const maxSeen = 4096

// usualHeaders give a proxy away when no header has been named.
var usualHeaders = []string{"Forwarded", "X-Forwarded-For", "X-Forwarded-Proto", "X-Forwarded-Host", "X-Real-Ip", "Cf-Connecting-Ip", "True-Client-Ip", "Fly-Client-Ip"}

// A Trust configures which proxies are trusted to report a client's address. The zero value trusts none. Set
// its fields before the first call. Its methods are safe for concurrent use.
type Trust struct {
	// Header is the header in which the proxy reports the client's address, such as X-Forwarded-For, X-Real-IP
	// or Forwarded. Repeated lines of the header form one list. Ports, brackets and zones are ignored. A
	// request with no address in the expected entry keeps the proxy's address, and this is logged once a
	// minute.
	Header string
	// Hops is the number of entries that your own proxies append to Header. The first of those entries is the
	// client. Zero means 1.
	Hops int
	// From lists the addresses that the nearest proxy connects from. Header is ignored in requests from any
	// other address. Empty means this machine and private networks.
	From []netip.Prefix
	// Logger records headers that were ignored or unusable. Nil means [slog.Default].
	Logger *slog.Logger

	once sync.Once
	log  *slog.Logger // Logger, limited to once a minute for each message

	mu   sync.Mutex
	seen map[netip.Addr]struct{} // that have acted as proxies
}

// Admit sets a.Addr to the client's address, and always returns nil. Use it as [transport.Config.Admit], or
// call it first in your own Admit.
func (t *Trust) Admit(r *http.Request, a *transport.Admission) error {
	t.once.Do(func() { t.log = gate.LimitLog(t.Logger, 1) })
	peer, _ := network.Parse(r.RemoteAddr)
	list := strings.Join(r.Header.Values(t.Header), ",")
	switch {
	case !t.trusts(peer):
		if list != "" {
			t.log.Warn("ignored a client's address from a sender that is not a trusted proxy", "header", t.Header, "sender", peer)
		}
	case t.Header != "":
		entries := lastEntries(list, max(t.Hops, 1))
		if entries[0].IsValid() {
			a.Addr = entries[0]
			t.remember(append(entries[1:], peer)...)
			break
		}
		t.log.Warn("found no address in the proxy's header, so the client gets the proxy's address",
			"header", t.Header, "hops", len(entries), "ends_with", list[max(0, len(list)-200):], "sender", peer)
		t.forwarded(r, peer)
	case t.forwarded(r, peer):
		t.log.Warn("a proxy hides its clients' addresses; name its header with -ip-header or proxy.Trust.Header", "proxy", peer)
	}
	return nil
}

func (t *Trust) trusts(peer netip.Addr) bool {
	if len(t.From) == 0 {
		return network.Private(peer)
	}
	return slices.ContainsFunc(t.From, func(from netip.Prefix) bool { return from.Contains(peer) })
}

// forwarded reports whether a request looks like a proxy's, and if so remembers its sender.
func (t *Trust) forwarded(r *http.Request, peer netip.Addr) bool {
	found := slices.ContainsFunc(usualHeaders, func(name string) bool { return r.Header[name] != nil })
	if found {
		t.remember(peer)
	}
	return found
}

func (t *Trust) remember(proxies ...netip.Addr) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.seen == nil {
		t.seen = map[netip.Addr]struct{}{}
	}
	for _, proxy := range proxies {
		if len(t.seen) < maxSeen {
			t.seen[proxy] = struct{}{}
		}
	}
}

// Within reports whether a prefix contains a known proxy, so that banning the prefix could block every client.
// The known proxies are the addresses in From, and each trusted address from which Admit has seen a forwarding
// header. If Header is set and From is empty, loopback also counts.
func (t *Trust) Within(prefix netip.Prefix) bool {
	if len(t.From) == 0 && t.Header != "" && (prefix.Contains(netip.AddrFrom4([4]byte{127, 0, 0, 1})) || prefix.Contains(netip.IPv6Loopback())) {
		return true
	}
	if slices.ContainsFunc(t.From, func(from netip.Prefix) bool { return prefix.Bits() <= from.Bits() && prefix.Overlaps(from) }) {
		return true
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	for proxy := range t.seen {
		if prefix.Contains(proxy) {
			return true
		}
	}
	return false
}
