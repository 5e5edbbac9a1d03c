package ban

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/host/internal/network"
	"github.com/tinyfps/tinyfps/transport/host/proxy"
)

// ErrNotSaved is wrapped by the error for a change that has taken effect but could not be saved.
var ErrNotSaved = errors.New("the change has taken effect, but will not survive a restart")

// A List holds the bans in force. Its methods are safe for concurrent use.
type List struct {
	proxy *proxy.Trust

	changing sync.Mutex // held for a whole change, so that no Admit waits for the disk
	folder   folder

	mu       sync.Mutex
	bans     map[string]Ban // by subject
	arriving map[*arrival]struct{}
}

// An arrival has been admitted, but the hub may not list it until its request ends.
type arrival struct {
	addr     netip.Addr
	identity string
	request  context.Context
}

// Open reads the bans that are saved in dir, one JSON file for each. The folder is created when the first ban
// is added. If dir is empty, bans cannot be saved. If behind is not nil, the list refuses to ban its proxies.
func Open(dir string, behind *proxy.Trust) (*List, error) {
	l := &List{proxy: behind, folder: folder{dir: dir, files: map[string]string{}}, arriving: map[*arrival]struct{}{}}
	var err error
	if l.bans, err = l.folder.load(); err != nil {
		return nil, err
	}
	return l, nil
}

// Admit refuses a banned client with 403. Use it as [transport.Config.Admit], or call it last in your own
// Admit, after the address and the identity have been set.
func (l *List) Admit(r *http.Request, a *transport.Admission) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	var longest Ban
	for _, b := range l.bans {
		if b.covers(a.Addr.Unmap().WithZone(""), a.Identity.ID) && b.Until.After(longest.Until) {
			longest = b
		}
	}
	if !longest.expired() {
		return transport.Refusal{Status: http.StatusForbidden, Text: longest.text()}
	}
	client := &arrival{a.Addr, a.Identity.ID, r.Context()}
	l.arriving[client] = struct{}{}
	context.AfterFunc(r.Context(), func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		delete(l.arriving, client)
	})
	return nil
}

// Add puts a ban in force, replacing any ban of the same prefix or identity. It kicks the hub's clients that
// the ban covers, including those with held seats, and returns their number.
func (l *List) Add(hub *transport.Hub, b Ban) (removed int, err error) {
	b.Addr = network.Canonical(b.Addr)
	if err := b.check(); err != nil {
		return 0, err
	}
	if b.expired() {
		return 0, fmt.Errorf("the ban ends at %v, which is in the past", b.Until)
	}
	if l.proxy != nil && l.proxy.Within(b.Addr) {
		return 0, fmt.Errorf("%v contains the proxy's own address, so the ban could block every client behind the proxy", b.Addr)
	}
	l.changing.Lock()
	defer l.changing.Unlock()

	l.mu.Lock()
	maps.DeleteFunc(l.bans, func(_ string, old Ban) bool { return old.expired() })
	l.bans[b.subject()] = b
	for client := range l.arriving {
		if b.covers(client.addr, client.identity) {
			context.AfterFunc(client.request, func() { b.removeFrom(hub) })
		}
	}
	l.mu.Unlock()
	removed = b.removeFrom(hub)
	return removed, notSaved(l.folder.save(b))
}

func (b Ban) removeFrom(hub *transport.Hub) (removed int) {
	covered := func(c transport.ClientInfo) bool { return b.covers(c.Addr, c.Identity.ID) }
	return hub.KickIf(covered, proto.Reason{Code: proto.Kicked.Code, Text: b.text()})
}

// Lift removes the ban with exactly b's prefix or identity, and reports whether that ban existed.
func (l *List) Lift(b Ban) (bool, error) {
	if err := b.check(); err != nil {
		return false, err
	}
	l.changing.Lock()
	defer l.changing.Unlock()
	l.mu.Lock()
	old := l.bans[b.subject()]
	delete(l.bans, b.subject())
	l.mu.Unlock()
	return !old.expired(), notSaved(l.folder.remove(b))
}

func notSaved(err error) error {
	if err != nil {
		return fmt.Errorf("%w: %w", ErrNotSaved, err)
	}
	return nil
}

// All returns the bans in force, sorted by expiry.
func (l *List) All() []Ban {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.DeleteFunc(slices.SortedFunc(maps.Values(l.bans), func(a, b Ban) int {
		return cmp.Or(a.Until.Compare(b.Until), strings.Compare(a.subject(), b.subject()))
	}), Ban.expired)
}
