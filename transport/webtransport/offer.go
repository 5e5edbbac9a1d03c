package webtransport

import (
	"net/url"
	"strconv"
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

// portOf returns 0 for a server with no port.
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
