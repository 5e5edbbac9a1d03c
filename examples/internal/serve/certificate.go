package serve

import (
	"bytes"
	"cmp"
	"crypto/tls"
	"encoding/pem"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// recheck is the least time between two looks at a certificate's files.
const recheck = time.Second

// A certificate follows a pair of files. It goes by what they hold rather than by
// their times, which renewals by copy or by symbolic link may not change.
type certificate struct {
	certFile, keyFile string
	current           atomic.Pointer[tls.Certificate]

	mu              sync.Mutex // held by the handshake that looks at the files
	checked         time.Time
	certPEM, keyPEM []byte // of current
	unusable        Warning
}

// openCertificate returns nil if neither file is named.
func openCertificate(certFile, keyFile string) (*certificate, error) {
	if certFile == "" && keyFile == "" {
		return nil, nil
	}
	if certFile == "" || keyFile == "" {
		return nil, errors.New("-tls-cert and -tls-key go together")
	}
	c := &certificate{certFile: certFile, keyFile: keyFile}
	if _, err := c.load(); err != nil {
		return nil, fmt.Errorf("-tls-cert and -tls-key: %w", err)
	}
	return c, nil
}

// get is [tls.Config.GetCertificate]. A slow disk holds up one handshake only.
func (c *certificate) get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	if c.mu.TryLock() {
		defer c.mu.Unlock()
		if time.Since(c.checked) >= recheck {
			c.renew()
		}
	}
	return c.current.Load(), nil
}

func (c *certificate) renew() {
	changed, err := c.load()
	expires := c.current.Load().Leaf.NotAfter
	if err != nil {
		c.unusable.Log("cannot use -tls-cert and -tls-key as they are now, so the old certificate stays", "err", err, "expires", expires)
	} else if changed {
		slog.Info("serving a new certificate", "expires", expires)
	}
}

// load makes the files current, if they have changed and make a whole pair.
func (c *certificate) load() (changed bool, err error) {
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

// hostName returns a name that the certificate is good for, if it has one.
func (c *certificate) hostName() string {
	for _, name := range c.current.Load().Leaf.DNSNames {
		if !strings.Contains(name, "*") {
			return name
		}
	}
	return ""
}
