package gate

import (
	"net/netip"
	"testing"

	"github.com/matryer/is"
)

func TestACrowdForgetsANetworkWithItsLastMember(t *testing.T) {
	is := is.New(t)
	var c Crowd[int, string]
	small, large := netip.MustParsePrefix("192.0.2.0/24"), netip.MustParsePrefix("2001:db8::/48")
	c.Add(1, small, "alone")
	c.Add(2, large, "older")
	c.Add(3, large, "newer")
	is.Equal(c.Evict(), "older")
	_, again := c.Remove(2)
	is.True(!again)
	is.Equal(c.Evict(), "alone")
	is.True(c.Len() == 1 && len(c.places) == 1)
}
