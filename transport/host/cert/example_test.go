package cert_test

import (
	"fmt"
	"log"
	"net"
	"net/http"
	"time"

	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/host/cert"
)

func ExampleFromACME() {
	source, err := cert.FromACME(cert.ACME{Domains: []string{"game.example.com"}, Dir: "state/acme"})
	if err != nil {
		log.Fatal(err)
	}
	l, err := net.Listen("tcp", ":443")
	if err != nil {
		log.Fatal(err)
	}
	server := &http.Server{TLSConfig: source.TLSConfig(), ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute}
	log.Fatal(server.ServeTLS(transport.Listener(l), "", ""))
}

// Files that are of no use are an error at the start, and only a warning later.
func ExampleFromFiles() {
	_, err := cert.FromFiles("cert.go", "cert.go", nil)
	fmt.Println(err)
	// Output: tls: failed to find any PEM data in certificate input
}
