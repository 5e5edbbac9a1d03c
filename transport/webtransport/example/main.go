// Example hosts rooms and their page over WebTransport and WebSocket, on one port
// number. Browsers keep WebTransport to secure pages: those on localhost, and those
// served over https, with -tls-cert or by a proxy. Run it with -h for its flags.
package main

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/web"
	"github.com/tinyfps/tinyfps/transport/webtransport"
)

// pool names the rooms of quick play.
const pool = "quick"

var (
	addr     = flag.String("addr", ":"+cmp.Or(os.Getenv("PORT"), "8787"), "TCP and UDP `address` to listen on; the default follows $PORT")
	public   = flag.String("public", "", "`host:port` or :port at which clients reach the UDP port, if it is forwarded")
	certFile = flag.String("tls-cert", "", "PEM `file` with the certificate chain, for https, wss and WebTransport")
	keyFile  = flag.String("tls-key", "", "PEM `file` with the private key of -tls-cert")
)

func main() {
	flag.Parse()
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "example:", err)
		os.Exit(1)
	}
}

func run() error {
	if flag.NArg() > 0 {
		return fmt.Errorf("unexpected argument %q (-h lists the flags)", flag.Arg(0))
	}
	secure, err := loadCertificate()
	if err != nil {
		return err
	}
	hub, err := transport.NewHub(transport.Config{Origins: []string{"*"}, Pools: []string{pool}})
	if err != nil {
		return err
	}
	tcp, err := net.Listen("tcp", *addr)
	if err != nil {
		return fmt.Errorf("%w (choose another with -addr or $PORT)", err)
	}
	udp, err := webtransport.Listen(tcp.Addr().String(), webtransport.Config{TLS: secure, Public: *public, IgnoreCookies: true})
	if err != nil {
		return err
	}
	page := web.Handler(web.Config{WebTransport: true, Pool: pool, Policy: policyFor(*public)})
	server := &http.Server{
		Handler:        udp.Offer(route(hub, page)),
		TLSConfig:      secure,
		ReadTimeout:    10 * time.Second,
		WriteTimeout:   30 * time.Second,
		IdleTimeout:    time.Minute,
		MaxHeaderBytes: 32 << 10,
	}

	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	failed := make(chan error, 2)
	go func() { failed <- server.Serve(udp) }()
	if secure == nil {
		go func() { failed <- server.Serve(tcp) }()
	} else {
		go func() { failed <- server.ServeTLS(transport.Listener(tcp), "", "") }()
	}
	fmt.Println("Play at", pageURL(tcp.Addr().(*net.TCPAddr), secure), "and press N to see the transport")
	select {
	case err = <-failed:
	case <-interrupted.Done():
	}

	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	return errors.Join(err, hub.Shutdown(ctx), server.Close())
}

func loadCertificate() (*tls.Config, error) {
	if (*certFile == "") != (*keyFile == "") {
		return nil, errors.New("-tls-cert and -tls-key go together")
	}
	if *certFile == "" {
		return nil, nil
	}
	cert, err := tls.LoadX509KeyPair(*certFile, *keyFile)
	if err != nil {
		return nil, fmt.Errorf("-tls-cert and -tls-key: %w", err)
	}
	return &tls.Config{Certificates: []tls.Certificate{cert}, NextProtos: []string{"h2", "http/1.1"}}, nil
}

// policyFor lets the page reach a UDP address that is not its own.
func policyFor(public string) string {
	host, port, err := net.SplitHostPort(public)
	if err != nil {
		return ""
	}
	if host == "" || strings.Contains(host, ":") { // A policy cannot name an IPv6 address.
		host = "*"
	}
	return "connect-src https://" + host + ":" + port
}

// route takes a WebSocket upgrade at any path as the room of that name.
func route(rooms, page http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.EqualFold(r.Header.Get("Upgrade"), "websocket") || r.URL.Path == "/" && r.URL.Query().Has("list") {
			rooms.ServeHTTP(w, r)
		} else {
			page.ServeHTTP(w, r)
		}
	})
}

func pageURL(at *net.TCPAddr, secure *tls.Config) string {
	scheme, host := "http://", "localhost"
	if secure != nil {
		scheme = "https://"
		if names := secure.Certificates[0].Leaf.DNSNames; len(names) > 0 && !strings.Contains(names[0], "*") {
			host = names[0]
		}
	}
	if !at.IP.IsUnspecified() {
		host = at.IP.String()
	}
	return scheme + net.JoinHostPort(host, strconv.Itoa(at.Port)) + "/"
}
