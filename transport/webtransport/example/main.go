// Example hosts rooms and their page over WebTransport and WebSocket, on one port
// number. Browsers keep WebTransport to secure pages: those on localhost, and those
// served over https, with -domain, -tls-cert or a proxy. Run it with -h for its flags,
// and press N in a room to see the transport.
package main

import (
	"flag"

	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/host"
	"github.com/tinyfps/tinyfps/transport/web"
	"github.com/tinyfps/tinyfps/transport/webtransport"
)

// pool names the rooms of quick play.
const pool = "quick"

func main() {
	var udp webtransport.Config
	flag.StringVar(&udp.Public, "public", "", "`host:port` or :port at which clients reach the UDP port, if it is forwarded")
	server := host.Server{
		Hub:          transport.Config{Origins: []string{"*"}, Pools: []string{pool}},
		Page:         web.Config{Pool: pool},
		WebTransport: &udp,
	}
	server.Main(nil)
}
