// Package web serves the browser client: a page that asks for a name and a room, and the
// ES modules behind it. The files are embedded, so there is nothing to build or to deploy
// beside the program.
//
// A page of any origin may import index.js (the whole client), connect.js (the part that
// needs no DOM) and replay.js (the replay player). Their types are in api.js. A game may also
// import the modules in kit/. All other modules are private, and any release may change or
// remove them.
//
// docs/guides/browser.md describes the page, and docs/reference/javascript.md the JavaScript API.
package web

import (
	"cmp"
	"net/http"
	"strings"
)

// Handler returns a handler that serves the page at "/" and the client's files beside it.
// All links are relative, so the handler works under any prefix that [http.StripPrefix]
// removes. It is safe for concurrent use.
//
// If [Config.Validate] returns an error, the handler answers every request with status 500
// and that error. Call Validate first when the config comes from flags.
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
