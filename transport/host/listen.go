package host

import (
	"cmp"
	"fmt"
	"io"
	"log"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/host/admin"
	"github.com/tinyfps/tinyfps/transport/host/metrics"
	"github.com/tinyfps/tinyfps/transport/internal/gate"
)

// servePlayers starts the public listeners, and returns the page's URL.
func (r *running) servePlayers(h http.Handler) (url string, err error) {
	port := "8787"
	if len(r.Domains) > 0 {
		port = "443"
	}
	tcp, err := net.Listen("tcp", cmp.Or(r.Addr, ":"+cmp.Or(os.Getenv("PORT"), port)))
	if err != nil {
		return "", fmt.Errorf("%w (choose another with -addr or $PORT)", err)
	}
	if r.WebTransport != nil {
		var udp io.Closer
		if h, udp, err = r.WebTransport.ListenBeside(tcp.Addr().String(), r.tlsConfig(), r.lastingSecret(), h); err != nil {
			tcp.Close()
			return "", err
		}
		r.listeners = append(r.listeners, udp)
	}
	server := r.newServer(h)
	r.public = server
	server.WriteTimeout, server.TLSConfig = stallTime, r.tlsConfig()
	server.ConnState = r.newCrowd().track
	if r.cert == nil {
		go func() { r.failed <- server.Serve(tcp) }()
		return urlOf("http", "", tcp), nil
	}
	go func() { r.failed <- server.ServeTLS(transport.Listener(tcp), "", "") }()
	return urlOf("https", r.certifiedName(), tcp), nil
}

// serveOperators starts the admin listener, if there is to be one.
func (r *running) serveOperators() error {
	if r.Admin == "" {
		return nil
	}
	l, err := net.Listen("tcp", r.Admin)
	if err != nil {
		return err
	}
	name, _, _ := net.SplitHostPort(r.Admin)
	routes := admin.Handler(admin.Config{Hub: r.hub, Bans: r.bans, Metrics: metrics.Handler(r.hub, r.report), Name: name, Logger: r.log})
	// A profile takes as long as its reader asks, so there is no write timeout.
	server := r.newServer(routes)
	go func() { r.failed <- server.Serve(l) }()
	r.log.Info("serving the admin routes", "url", urlOf("http", "", l))
	return nil
}

func (r *running) newServer(h http.Handler) *http.Server {
	server := &http.Server{
		Handler:        h,
		ReadTimeout:    10 * time.Second,
		IdleTimeout:    time.Minute,
		MaxHeaderBytes: 32 << 10,
		ErrorLog:       log.New(serverLog{gate.LimitLog(r.log, 1)}, "", 0),
	}
	r.listeners = append(r.listeners, server)
	return server
}

// urlOf calls a listener by name, if there is one, and otherwise by its address.
func urlOf(scheme, name string, l net.Listener) string {
	at := l.Addr().(*net.TCPAddr)
	host := at.IP.String()
	if at.IP.IsUnspecified() {
		host = cmp.Or(name, "localhost")
	}
	return scheme + "://" + net.JoinHostPort(host, strconv.Itoa(at.Port)) + "/"
}

func (r *running) announce(url string) {
	shared := sharedURL(url, ownAddresses())
	if r.Ready != nil {
		r.Ready(cmp.Or(shared, url))
		return
	}
	fmt.Println("Play at", url)
	if shared != "" {
		fmt.Println("Others on your network can join at", shared)
	}
}

// A serverLog takes what an [http.Server] has to say. Every scanner fails a TLS
// handshake, so those have a budget of their own, and hide nothing else.
type serverLog struct{ *slog.Logger }

func (l serverLog) Write(b []byte) (int, error) {
	if text := strings.TrimSpace(string(b)); strings.HasPrefix(text, "http: TLS handshake error") {
		l.Warn("a TLS handshake failed", "err", text)
	} else {
		l.Warn("serving HTTP failed", "err", text)
	}
	return len(b), nil
}
