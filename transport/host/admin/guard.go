package admin

import (
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"github.com/tinyfps/tinyfps/transport/host/internal/network"
)

// notFromOtherOrigins refuses what a page of another origin makes a browser send.
func notFromOtherOrigins(next http.Handler) http.Handler {
	var protection http.CrossOriginProtection
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		// The check lets any GET pass, but here a GET can start a profile.
		asPost := *r
		asPost.Method = http.MethodPost
		if protection.Check(&asPost) != nil {
			http.Error(w, "a web page may not use the admin routes", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// operatorsOnly refuses the open internet, which an address such as ":9090" lets in.
// It also refuses a Host that a stranger could own: a page whose name is made to
// resolve to this address would pass for the same origin.
func operatorsOnly(ownName string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		peer, _ := network.Parse(r.RemoteAddr)
		name := (&url.URL{Host: r.Host}).Hostname()
		_, notAnAddress := netip.ParseAddr(name)
		switch {
		case !network.Private(peer):
			http.Error(w, "the admin routes answer only this machine and private networks", http.StatusForbidden)
		case notAnAddress != nil && strings.Contains(name, ".") && !strings.EqualFold(name, ownName):
			http.Error(w, "the admin routes do not accept that host name: use their IP address", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}
