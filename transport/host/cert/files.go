package cert

import (
	"bytes"
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tinyfps/tinyfps/transport/internal/gate"
)

// recheck is the least time between two looks at a certificate's files.
const recheck = time.Second

// files follows a certificate and its key on disk. It goes by what they hold rather than by
// their times, which renewals by copy or by symbolic link may not change.
type files struct {
	certFile, keyFile string
	log, limited      *slog.Logger // The second is for what any handshake can cause.
	current           atomic.Pointer[tls.Certificate]

	mu              sync.Mutex // held by the handshake that looks at the files
	checked         time.Time
	certPEM, keyPEM []byte // of current
}

// FromFiles serves the certificate chain and the key from two PEM files. It reads the files again during a
// handshake, at most once a second. If the files are missing, half written or mismatched, it keeps the old
// certificate and logs the reason. A nil log means [slog.Default].
func FromFiles(certFile, keyFile string, log *slog.Logger) (*Source, error) {
	c := &files{certFile: certFile, keyFile: keyFile, log: cmp.Or(log, slog.Default()), limited: gate.LimitLog(log, 1)}
	if _, err := c.load(); err != nil {
		return nil, err
	}
	return &Source{config: &tls.Config{GetCertificate: c.get}, leaf: func() *x509.Certificate { return c.current.Load().Leaf }}, nil
}

// get is [tls.Config.GetCertificate]. A slow disk holds up one handshake only.
func (c *files) get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	if c.mu.TryLock() {
		defer c.mu.Unlock()
		if time.Since(c.checked) >= recheck {
			c.renew()
		}
	}
	return c.current.Load(), nil
}

func (c *files) renew() {
	changed, err := c.load()
	expires := c.current.Load().Leaf.NotAfter
	if err != nil {
		c.limited.Warn("cannot load the certificate files, so the old certificate stays in use", "err", err, "expires", expires)
	} else if changed {
		c.log.Info("serving a new certificate", "expires", expires)
	}
}

// load makes the files current, if they have changed and make a whole pair.
func (c *files) load() (changed bool, err error) {
	c.checked = time.Now()
	certPEM, certErr := os.ReadFile(c.certFile)
	keyPEM, keyErr := os.ReadFile(c.keyFile)
	if err := cmp.Or(certErr, keyErr); err != nil {
		return false, err
	}
	if c.current.Load() != nil && bytes.Equal(certPEM, c.certPEM) && bytes.Equal(keyPEM, c.keyPEM) {
		return false, nil
	}
	if endsInABlock(certPEM) { // crypto/tls would serve the part of the chain before it.
		return false, fmt.Errorf("%s is cut short", c.certFile)
	}
	pair, err := tls.X509KeyPair(certPEM, keyPEM)
	if err != nil {
		return false, err
	}
	c.certPEM, c.keyPEM = certPEM, keyPEM
	c.current.Store(&pair)
	return true, nil
}

func endsInABlock(rest []byte) bool {
	for {
		var block *pem.Block
		if block, rest = pem.Decode(rest); block == nil {
			return bytes.Contains(rest, []byte("-----BEGIN"))
		}
	}
}
