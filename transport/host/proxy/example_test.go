package proxy_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/netip"

	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/host/proxy"
)

func Example() {
	trust := &proxy.Trust{Header: "X-Forwarded-For"}
	cfg := transport.Config{Admit: trust.Admit}

	// The same header, from a proxy on this machine and then straight from the internet.
	for _, sender := range []string{"127.0.0.1", "203.0.113.5"} {
		r := httptest.NewRequest(http.MethodGet, "/", nil)
		r.RemoteAddr = sender + ":4711"
		r.Header.Set("X-Forwarded-For", "192.0.2.9")
		a := transport.Admission{Addr: netip.MustParseAddr(sender)}
		if err := cfg.Admit(r, &a); err == nil {
			fmt.Println(a.Addr)
		}
	}
	// Output:
	// 192.0.2.9
	// 203.0.113.5
}
