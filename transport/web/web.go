// Package web serves the browser client: a page that asks for a name and a
// room, and the ES modules behind it. The files are embedded, so there is
// nothing to build or deploy beside the program.
//
// Pages of any origin may import index.js, connect.js for the part that needs no
// DOM, and replay.js to play a recording. Their types are in api.js. A game may
// also import the modules in kit/, which docs/reference/javascript.md describes. The other
// modules are private, and any release may change or remove them. docs/guides/browser.md
// describes the page, and docs/reference/javascript.md the JavaScript API.
package web

import (
	"cmp"
	"net/http"
	"strings"
)

// Handler serves the page at "/" and the client's files beside it. Every link
// in them is relative, so it works under any prefix that is stripped first.
// It is safe for concurrent use.
//
// If [Config.Validate] fails, every request gets a 500 with that error; call it
// first when the config comes from flags.
func Handler(c Config) http.Handler {
	c.Title = cmp.Or(c.Title, "tinyfps")
	if !strings.HasSuffix(c.Rooms, "/") {
		c.Rooms += "/"
	}
	s, err := newSite(c)
	if err != nil {
		return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, err.Error(), http.StatusInternalServerError)
		})
	}
	return s
}
