package main

import (
	"net/http"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/transport"
)

func TestKeyByAddress(t *testing.T) {
	is := is.New(t)
	for _, c := range []struct{ trusted, sent, want string }{
		{"", "192.0.2.9", "192.0.2.1"},
		{"X-Forwarded-For", "", "192.0.2.1"},
		{"X-Forwarded-For", "forged, 192.0.2.8, 192.0.2.9", "192.0.2.9"},
		{"X-Forwarded-For", "[::ffff:192.0.2.9]:4711", "192.0.2.9"},
		{"x-forwarded-for", "2001:db8::1:2", "2001:db8::/64"},
	} {
		var a transport.Admission
		is.NoErr(keyByAddress(c.trusted)(&http.Request{RemoteAddr: "192.0.2.1:99", Header: http.Header{"X-Forwarded-For": {c.sent}}}, &a))
		is.Equal(a.Key, c.want)
	}
}
