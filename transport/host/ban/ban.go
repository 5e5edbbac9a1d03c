// Package ban keeps banned identities and addresses out of a hub. Bans expire, and survive restarts.
package ban

import (
	"errors"
	"net/netip"
	"time"
	"unicode/utf8"

	"github.com/tinyfps/tinyfps/transport/host/internal/network"
)

// A Ban applies to either an address prefix or an identity.
type Ban struct {
	// Addr is the banned prefix. An IPv6 subscriber usually has a whole /64.
	Addr netip.Prefix `json:"addr,omitzero"`
	// Identity is the ID of a [room.Identity].
	Identity string    `json:"identity,omitzero"`
	Until    time.Time `json:"until"`
	// Note is for operators, and is not shown to the client.
	Note string `json:"note,omitzero"`
}

// subject is the same for two bans if one replaces the other.
func (b Ban) subject() string {
	if b.Identity != "" {
		return "identity " + b.Identity
	}
	return "addr " + network.Canonical(b.Addr).String()
}

func (b Ban) check() error {
	if b.Addr.IsValid() == (b.Identity != "") {
		return errors.New("a ban needs either an address or an identity")
	}
	if !utf8.ValidString(b.Identity) { // JSON would save another.
		return errors.New("the identity is not valid UTF-8")
	}
	return nil
}

func (b Ban) covers(addr netip.Addr, identity string) bool {
	return b.Addr.Contains(addr) || b.Identity != "" && b.Identity == identity
}

func (b Ban) expired() bool { return !time.Now().Before(b.Until) }

// text is what the banned client is told.
func (b Ban) text() string {
	return "you are banned from this server until " + b.Until.UTC().Format("2006-01-02 15:04 UTC")
}
