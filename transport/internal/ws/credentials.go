package ws

import (
	"maps"
	"net/http"
	"net/url"
	"strings"
)

// WithCredentials returns header with a URL's user and password added as Basic authentication, as net/http
// sends them. An existing Authorization header takes precedence. The argument is not modified.
func WithCredentials(header http.Header, user *url.Userinfo) http.Header {
	if user == nil {
		return header
	}
	for name, values := range header {
		if strings.EqualFold(name, "Authorization") && len(values) > 0 {
			return header
		}
	}
	r := http.Request{Header: http.Header{}}
	maps.Copy(r.Header, header)
	password, _ := user.Password()
	r.SetBasicAuth(user.Username(), password)
	return r.Header
}
