package cert

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"

	"github.com/tinyfps/tinyfps/transport/internal/durable"
	"github.com/tinyfps/tinyfps/transport/internal/gate"
)

// ACME configures certificates from an ACME authority.
type ACME struct {
	// Domains are the server's public host names, in ASCII. The authority validates each name by connecting to
	// its port 443, which must reach a listener that uses this Source. Port 80 is not used.
	Domains []string
	// Dir keeps the account key and the certificates across restarts. It is created if necessary, and servers
	// may share it.
	Dir string
	// URL is the authority's directory URL. Empty means Let's Encrypt.
	URL string
	// Logger records new certificates and failures. Nil means [slog.Default].
	Logger *slog.Logger
}

var domainName = regexp.MustCompile(`^([a-z0-9]([a-z0-9-]*[a-z0-9])?\.)+[a-z0-9]([a-z0-9-]*[a-z0-9])?$`)

// FromACME obtains a domain's certificate at the first handshake that needs it, and
// renews it in the background. It accepts the authority's terms of service for you.
func FromACME(cfg ACME) (*Source, error) {
	if len(cfg.Domains) == 0 || cfg.Dir == "" {
		return nil, errors.New("ACME needs a domain, and a folder for its certificate")
	}
	c := &client{log: cmp.Or(cfg.Logger, slog.Default()), limited: gate.LimitLog(cfg.Logger, 1), served: map[string]*x509.Certificate{}}
	for _, domain := range cfg.Domains {
		name := canonical(domain)
		if _, err := netip.ParseAddr(name); err == nil || !domainName.MatchString(name) {
			return nil, fmt.Errorf("%q is not a domain name in ASCII, such as game.example.com", domain)
		}
		c.domains = append(c.domains, name)
	}
	// With a folder for each authority, a trial's certificate is never served for the real one.
	url := cmp.Or(cfg.URL, autocert.DefaultACMEDirectory)
	dir := filepath.Join(cfg.Dir, regexp.MustCompile(`[^\w.-]+`).ReplaceAllString(strings.TrimPrefix(url, "https://"), "_"))
	// Otherwise each restart would order a certificate, until the authority refuses.
	if err := durable.Write(filepath.Join(dir, "directory-url"), []byte(url+"\n")); err != nil {
		return nil, fmt.Errorf("certificates cannot be saved: %w", err)
	}
	c.manager = &autocert.Manager{
		Prompt:     autocert.AcceptTOS,
		HostPolicy: autocert.HostWhitelist(c.domains...),
		Cache:      cache{autocert.DirCache(dir), c.log},
		Client:     &acme.Client{DirectoryURL: url},
	}
	config := c.manager.TLSConfig()
	config.GetCertificate = c.get
	return &Source{config: config, leaf: c.firstToExpire}, nil
}

func canonical(domain string) string {
	return strings.ToLower(strings.TrimSuffix(strings.TrimSpace(domain), "."))
}

// A client adds to autocert what an operator needs to hear from it.
type client struct {
	manager      *autocert.Manager
	domains      []string
	log, limited *slog.Logger // The second is for what any handshake can cause.

	mu     sync.Mutex
	served map[string]*x509.Certificate // by domain
}

// get is [tls.Config.GetCertificate].
func (c *client) get(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
	if slices.Equal(hello.SupportedProtos, []string{acme.ALPNProto}) { // The authority is checking the domain.
		return c.manager.GetCertificate(hello)
	}
	domain := cmp.Or(canonical(hello.ServerName), c.domains[0]) // A health check may dial an address.
	if !slices.Contains(c.domains, domain) {
		return nil, fmt.Errorf("this server has no certificate for %q", domain)
	}
	// autocert orders a second, RSA certificate for a client that lists no ECDSA suite
	// of TLS 1.2, and a QUIC client lists none.
	cert, err := c.manager.GetCertificate(&tls.ClientHelloInfo{ServerName: domain, CipherSuites: []uint16{tls.TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256}})
	if err != nil {
		c.limited.Warn("cannot obtain a certificate; the domain's port 443 must reach this server", "domain", domain, "err", err)
		return nil, err
	}
	c.note(domain, cert.Leaf)
	return cert, nil
}

// note logs a new certificate, and one that autocert is failing to renew in silence.
func (c *client) note(domain string, leaf *x509.Certificate) {
	c.mu.Lock()
	isNew := !leaf.Equal(c.served[domain])
	c.served[domain] = leaf
	c.mu.Unlock()
	if isNew {
		c.log.Info("serving a new certificate", "domain", domain, "expires", leaf.NotAfter)
	}
	renewBefore := min(leaf.NotAfter.Sub(leaf.NotBefore)/3, 30*24*time.Hour) // as autocert has it
	if time.Until(leaf.NotAfter) < renewBefore*3/4 {
		c.limited.Warn("a certificate is overdue for renewal; the domain's port 443 must reach this server", "domain", domain, "expires", leaf.NotAfter)
	}
}

func (c *client) firstToExpire() (first *x509.Certificate) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, leaf := range c.served {
		if first == nil || leaf.NotAfter.Before(first.NotAfter) {
			first = leaf
		}
	}
	return first
}

// A cache is autocert's own, but its writes survive a power cut.
type cache struct {
	autocert.DirCache
	log *slog.Logger
}

// Put logs an error instead of returning it, since autocert would throw away a
// renewed certificate that it cannot save.
func (c cache) Put(_ context.Context, name string, data []byte) error {
	if err := durable.Write(filepath.Join(string(c.DirCache), name), data); err != nil {
		c.log.Error("cannot save a certificate or key, so a restart will ask for another", "err", err)
	}
	return nil
}
