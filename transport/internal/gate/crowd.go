package gate

import "net/netip"

// A Crowd holds what waits outside a hub's caps, by the network that it comes from, and
// says which gives way when there are too many. The zero value is empty. It has no lock.
type Crowd[K comparable, V any] struct {
	members  map[K]*member[V]
	places   map[netip.Prefix]*place
	arrivals uint64
}

type place struct {
	prefix  netip.Prefix
	members int
}

type member[V any] struct {
	*place
	value   V
	idle    bool
	arrival uint64
}

// Len counts the members.
func (c *Crowd[K, V]) Len() int { return len(c.members) }

// Add takes a key that is not a member yet.
func (c *Crowd[K, V]) Add(key K, from netip.Prefix, value V) {
	if c.members == nil {
		c.members, c.places = map[K]*member[V]{}, map[netip.Prefix]*place{}
	}
	if c.places[from] == nil {
		c.places[from] = &place{prefix: from}
	}
	c.places[from].members++
	c.arrivals++
	c.members[key] = &member[V]{place: c.places[from], value: value, arrival: c.arrivals}
}

// Remove reports whether the key was a member.
func (c *Crowd[K, V]) Remove(key K) (value V, ok bool) {
	m := c.members[key]
	if m == nil {
		return value, false
	}
	delete(c.members, key)
	if m.members--; m.members == 0 {
		delete(c.places, m.prefix)
	}
	return m.value, true
}

// SetIdle does nothing to a key that is no member.
func (c *Crowd[K, V]) SetIdle(key K, idle bool) {
	if m := c.members[key]; m != nil {
		m.idle = idle
	}
}

// Evict removes a member of the network that has the most: an idle one if it can, and
// then the oldest.
func (c *Crowd[K, V]) Evict() V {
	var key K
	var first *member[V]
	for candidate, m := range c.members {
		if first == nil || m.goesBefore(first) {
			key, first = candidate, m
		}
	}
	c.Remove(key)
	return first.value
}

func (m *member[V]) goesBefore(other *member[V]) bool {
	if m.members != other.members {
		return m.members > other.members
	}
	if m.idle != other.idle {
		return m.idle
	}
	return m.arrival < other.arrival
}
