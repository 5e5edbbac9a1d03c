package transport

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// An origin has no port where it is the scheme's own.
type origin struct{ scheme, host string }

func parseOrigin(s string) (origin, bool) {
	u, err := url.Parse(strings.ToLower(s))
	if err != nil || u.Scheme == "" || u.Host == "" || strings.Contains(u.Host, "*") ||
		u.User != nil || strings.TrimPrefix(u.Path, "/")+u.RawQuery+u.Fragment != "" {
		return origin{}, false
	}
	usual := ":80"
	if u.Scheme == "https" {
		usual = ":443"
	}
	return origin{u.Scheme, strings.TrimSuffix(u.Host, usual)}, true
}

// allowsOrigin takes the page's scheme for the request's own, which a proxy that
// ends TLS would hide.
func allowsOrigin(origins []string, r *http.Request) bool {
	header := r.Header.Get("Origin")
	if header == "" || slices.Contains(origins, "*") {
		return true
	}
	page, ok := parseOrigin(header)
	matches := func(s string) bool {
		o, _ := parseOrigin(s)
		return o == page
	}
	return ok && (matches(page.scheme+"://"+r.Host) || slices.ContainsFunc(origins, matches))
}
