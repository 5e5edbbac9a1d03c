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

// offerQuery, as the whole query of a room's URL, asks for the offer.
const offerQuery = "_webtransport"

// An offer tells a client where the listener is. The zero value is none.
type offer struct {
	Host string `json:"host,omitempty"` // empty for the rooms' own
	Port uint16 `json:"port,omitempty"`
	Hash []byte `json:"hash,omitempty"` // SHA-256 of a certificate that the client would not trust
}

// Offer wraps the handler that has the rooms. It answers a GET whose query is
// "_webtransport" with where the listener is, and passes every other request on.
func (l *Listener) Offer(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.RawQuery != offerQuery || r.Method != http.MethodGet {
			next.ServeHTTP(w, r)
			return
		}
		l.pagePorts.Store(portOf(r.Host), true)
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Cache-Control", "no-store")
		// It is no secret, and the hub checks the origin. A page asks with its cookies,
		// for which "*" will not do.
		w.Header().Set("Access-Control-Allow-Origin", cmp.Or(r.Header.Get("Origin"), "*"))
		w.Header().Set("Access-Control-Allow-Credentials", "true")
		_ = json.NewEncoder(w).Encode(l.offerFor(r)) // Only a reader that has left can fail it.
	})
}

func (l *Listener) offerFor(r *http.Request) offer {
	// A Go client sets its own headers, and says so.
	wouldLose := r.Header.Get(keepsHeaders) == "" && (r.Header.Get("Cookie") != "" || r.Header.Get("Authorization") != "")
	if l.open.Err() != nil || wouldLose && !l.cfg.IgnoreCookies {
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

const keepsHeaders = "Tinyfps-Keeps-Headers"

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
