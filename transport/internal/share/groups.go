// Package share decides who gets what when a host runs short. It goes by groups: a
// client belongs to that of its address, to those of the networks around it, and to
// that of its account. No group has a cap, since a school or a proxy is one address.
// Anyone may use what is spare, and the largest groups give way first.
//
// A [Survey] chooses what to take back, a [Pace] spreads arrivals over time, and a
// [Ration] does the same for the bytes of maps. docs/reference/limits.md states the rules.
package share

import "net/netip"

// The lengths of the prefixes that make groups. The first is one subscriber's, and
// the rest are the sizes in which addresses are commonly handed out.
var (
	prefixes4 = []int{32, 24, 16}
	prefixes6 = []int{64, 56, 48, 40, 32}
)

// Groups names the groups of a client, narrowest first. The first stands for the
// client itself: its key if it has one, and otherwise its address.
func Groups(addr netip.Addr, key string) []string {
	var groups []string
	if key != "" {
		groups = append(groups, "key "+key)
	}
	if !addr.IsValid() {
		return append(groups, "no address")
	}
	lengths := prefixes6
	if addr = addr.Unmap(); addr.Is4() {
		lengths = prefixes4
	}
	for _, bits := range lengths {
		groups = append(groups, netip.PrefixFrom(addr, bits).Masked().String())
	}
	return groups
}
