package host

import (
	"crypto/tls"
	"fmt"
	"strings"

	"github.com/tinyfps/tinyfps/transport/host/cert"
)

func (r *running) openCertificate() (err error) {
	if r.CertFile != "" {
		if r.cert, err = cert.FromFiles(r.CertFile, r.KeyFile, r.log); err != nil {
			return fmt.Errorf("-tls-cert and -tls-key: %w", err)
		}
	}
	if len(r.Domains) > 0 {
		dir, err := r.stateDir("acme")
		if err == nil {
			r.cert, err = cert.FromACME(cert.ACME{Domains: r.Domains, Dir: dir, URL: r.ACMEURL, Logger: r.log})
		}
		if err != nil {
			return fmt.Errorf("-domain: %w", err)
		}
	}
	return nil
}

// obtainCertificates spares the first player the wait, and tells the operator of a
// failure at once. It also starts the renewal of certificates that were saved.
func (r *running) obtainCertificates() {
	for _, domain := range r.Domains {
		_, _ = r.cert.TLSConfig().GetCertificate(&tls.ClientHelloInfo{ServerName: domain}) // It logs the outcome.
	}
}

// tlsConfig returns nil without TLS.
func (r *running) tlsConfig() *tls.Config {
	if r.cert == nil {
		return nil
	}
	return r.cert.TLSConfig()
}

// certifiedName returns a name that the certificate is good for, if there is one.
func (r *running) certifiedName() string {
	names := r.Domains
	if r.CertFile != "" {
		names = r.cert.Leaf().DNSNames
	}
	for _, name := range names {
		if !strings.Contains(name, "*") {
			return name
		}
	}
	return ""
}
