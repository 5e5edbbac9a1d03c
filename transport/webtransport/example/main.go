// Example serves rooms and their page over WebTransport and WebSocket, on one port number. Browsers allow
// WebTransport only on secure pages: pages on localhost, and pages served over https (with -domain, -tls-cert
// or a proxy). Run it with -h to list its flags. Press N in a room to see which transport is in use.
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
