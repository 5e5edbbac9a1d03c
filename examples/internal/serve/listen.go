package serve

import (
	"cmp"
	"crypto/tls"
	"log"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/tinyfps/tinyfps/transport"
)

// listen serves h at addr, over TLS if there is a certificate, and returns the
// server with its URL. The error that ends it goes to failed.
func listen(addr string, cert *certificate, h http.Handler, writeTimeout time.Duration, failed chan<- error) (*http.Server, string, error) {
	l, err := net.Listen("tcp", addr)
	if err != nil {
		return nil, "", err
	}
	server := &http.Server{
		Handler:        h,
		ReadTimeout:    10 * time.Second,
		WriteTimeout:   writeTimeout,
		IdleTimeout:    time.Minute,
		MaxHeaderBytes: 32 << 10,
		ErrorLog:       log.New(new(serverLog), "", 0),
	}
	scheme, anyHost := "http://", "localhost"
	if cert == nil {
		go func() { failed <- server.Serve(l) }()
	} else {
		scheme, anyHost = "https://", cmp.Or(cert.hostName(), anyHost)
		server.TLSConfig = &tls.Config{GetCertificate: cert.get}
		go func() { failed <- server.ServeTLS(transport.Listener(l), "", "") }()
	}
	at := l.Addr().(*net.TCPAddr)
	host := at.IP.String()
	if at.IP.IsUnspecified() {
		host = anyHost
	}
	return server, scheme + net.JoinHostPort(host, strconv.Itoa(at.Port)) + "/", nil
}
