// Package cert keeps a server's TLS certificate current without a restart. The certificate comes from files
// that another program renews, or from an ACME authority such as Let's Encrypt.
package cert

import (
	"crypto/tls"
	"crypto/x509"
)

// A Source supplies the current certificate to each TLS handshake. Its methods are safe for concurrent use.
type Source struct {
	config *tls.Config
	leaf   func() *x509.Certificate
}

// TLSConfig returns a new config for an [net/http.Server], or for a WebTransport listener.
func (s *Source) TLSConfig() *tls.Config { return s.config.Clone() }

// Leaf returns the most recently served certificate, or nil if there is none yet. With several domains, it
// returns the certificate that expires first.
func (s *Source) Leaf() *x509.Certificate { return s.leaf() }
