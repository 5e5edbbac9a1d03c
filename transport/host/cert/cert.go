// Package cert keeps a server's TLS certificate current with no restart: from files
// that something else renews, or from an ACME authority such as Let's Encrypt.
package cert

import (
	"crypto/tls"
	"crypto/x509"
)

// A Source gives each handshake the current certificate. Its methods are safe for
// concurrent use.
type Source struct {
	config *tls.Config
	leaf   func() *x509.Certificate
}

// TLSConfig returns a new config for an [net/http.Server], or for a WebTransport listener.
func (s *Source) TLSConfig() *tls.Config { return s.config.Clone() }

// Leaf returns the certificate that was served last, or nil while there is none. Of
// several domains' certificates, it returns the one that expires first.
func (s *Source) Leaf() *x509.Certificate { return s.leaf() }
