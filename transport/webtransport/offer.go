package webtransport

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"time"
)

// offerQuery, as the whole query of a room's URL, asks for the offer. At the end of a
// WebSocket's query it asks for a pass too, and it is the query of every session.
const offerQuery = "_webtransport"

// An offer tells a client where the listener is. The zero value is none.
type offer struct {
	Host string `json:"host,omitempty"` // empty for the rooms' own
	Port uint16 `json:"port,omitempty"`
	Hash []byte `json:"hash,omitempty"` // SHA-256 of a certificate that the client would not trust
	Pass []byte `json:"pass,omitempty"` // only in the answer to a WebSocket
}

// Offer wraps the handler that has the rooms. It answers a GET whose query is
// "_webtransport" with where the listener is. It holds a WebSocket request whose query
// ends so until the client has opened a session, and then passes it on, with the
// header "Via: 3 webtransport" and the session for its connection. It passes every
// other request on at once.
func (l *Listener) Offer(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if asksToMove(r) {
			l.move(w, r, next)
			return
		}
		if r.URL.RawQuery != offerQuery || r.Method != http.MethodGet {
			next.ServeHTTP(w, r)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Cache-Control", "no-store")
		// It is no secret, and the hub checks the origin. A page asks with its cookies,
		// for which "*" will not do.
		w.Header().Set("Access-Control-Allow-Origin", cmp.Or(r.Header.Get("Origin"), "*"))
		w.Header().Set("Access-Control-Allow-Credentials", "true")
		_ = json.NewEncoder(w).Encode(l.offer()) // Only a reader that has left can fail it.
	})
}

func (l *Listener) offer() offer {
	if l.open.Err() != nil {
		return offer{}
	}
	o := offer{Port: portOf(cmp.Or(l.cfg.Public, l.Addr().String()))}
	o.Host, _, _ = net.SplitHostPort(l.cfg.Public)
	if l.own != nil {
		cert, err := l.own.at(time.Now())
		if err != nil {
			return offer{}
		}
		hash := sha256.Sum256(cert.Certificate[0])
		o.Hash = hash[:]
	}
	return o
}

// portOf returns 0 for a host with no port.
func portOf(host string) uint16 {
	port, err := strconv.ParseUint((&url.URL{Host: host}).Port(), 10, 16)
	if err != nil {
		return 0
	}
	return uint16(port)
}

func validAddress(address string) bool {
	u, err := url.Parse("https://" + address)
	return err == nil && u.Host == address && portOf(address) != 0
}
