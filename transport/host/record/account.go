package record

import (
	"hash/crc32"
	"net/netip"
)

// An account is who pays for a replay's space. An address has two, so that someone
// who sits in many rooms cannot use up the share of the matches played from there.
type account struct {
	place    uint32
	together bool // two people have been seen playing at once
}

// networkOf stands for an IPv4 address or an IPv6 /48. It is stored on disk, so it has
// too few bits to give the address away.
func networkOf(addr netip.Addr) uint32 {
	if addr = addr.Unmap(); addr.Is6() {
		addr = netip.PrefixFrom(addr, 48).Masked().Addr()
	}
	return crc32.ChecksumIEEE(addr.AsSlice()) >> 8
}

// share is how much an account may hold, of the space that other accounts leave it.
// Since none may hold it all, there is always some left for the next.
func (a account) share(space int64) int64 {
	if a.together {
		return space / 4 * 3
	}
	return space / 4
}
