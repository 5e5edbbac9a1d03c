package ws

import (
	"net/http"
	"net/url"
	"strings"
)

// Our clients may end the query that they were given with these, in this order.
const (
	// roomMark names the room that quick play chose for an earlier connection.
	roomMark = "_room="
	// explainMark asks to be refused inside the WebSocket, since a browser tells a
	// page nothing of an upgrade that failed.
	explainMark = "_explain"
)

// Unmarked returns the request without the marks that our clients add to its query, so that a signature over
// the query stays valid. It also returns the room that the marks name, if any.
func Unmarked(r *http.Request) (_ *http.Request, room string) {
	whole := "&" + r.URL.RawQuery
	query := strings.TrimSuffix(whole, "&"+explainMark)
	if last := strings.LastIndexByte(query, '&'); last >= 0 {
		if escaped, ok := strings.CutPrefix(query[last+1:], roomMark); ok {
			query = query[:last]
			room, _ = url.QueryUnescape(escaped) // What cannot be read names no room.
		}
	}
	if query == whole {
		return r, ""
	}
	r = r.Clone(r.Context())
	r.URL.RawQuery = strings.TrimPrefix(query, "&")
	if uri, ok := strings.CutSuffix(r.RequestURI, whole[len(query)+1:]); ok {
		r.RequestURI = uri[:len(uri)-1] // and the & or ? before them
	}
	return r, room
}
