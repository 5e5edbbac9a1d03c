package webtransport

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"sync"
	"time"
)

// Browsers take a certificate by its hash only if it lasts under 14 days. The
// margins at both ends are for clients whose clocks are wrong.
const (
	day        = 24 * time.Hour
	validSince = 3 * day
	validFor   = 10 * day
	renewAfter = 7 * day
)

// An ownCertificate is self-signed, and never leaves memory. Sessions outlive its
// renewal, since only a handshake looks at it.
type ownCertificate struct {
	mu   sync.Mutex
	cert *tls.Certificate
	made time.Time
}

// at returns the certificate to use at a time.
func (c *ownCertificate) at(now time.Time) (*tls.Certificate, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	now = now.Round(0) // by the wall clock, which goes on while a machine sleeps
	if c.cert != nil && now.Sub(c.made) < renewAfter && now.Sub(c.made) > -day {
		return c.cert, nil
	}
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	template := &x509.Certificate{
		Subject:     pkix.Name{CommonName: "tinyfps"}, // Chromium refuses one with no subject.
		NotBefore:   now.Add(-validSince),
		NotAfter:    now.Add(validFor),
		KeyUsage:    x509.KeyUsageDigitalSignature,
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, &key.PublicKey, key)
	if err != nil {
		return nil, err
	}
	c.cert, c.made = &tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key}, now
	return c.cert, nil
}
