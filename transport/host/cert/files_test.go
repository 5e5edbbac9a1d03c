package cert

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/matryer/is"
)

func newPair(t *testing.T, names ...string) (certPEM, keyPEM []byte) {
	is := is.New(t)
	public, private, err := ed25519.GenerateKey(nil)
	is.NoErr(err)
	template := &x509.Certificate{DNSNames: names, NotAfter: time.Now().Add(time.Hour)}
	cert, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	is.NoErr(err)
	key, err := x509.MarshalPKCS8PrivateKey(private)
	is.NoErr(err)
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cert}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})
}

// writePair removes a file whose content is nil.
func writePair(t *testing.T, dir string, certPEM, keyPEM []byte) (certFile, keyFile string) {
	certFile, keyFile = filepath.Join(dir, "cert.pem"), filepath.Join(dir, "key.pem")
	for file, content := range map[string][]byte{certFile: certPEM, keyFile: keyPEM} {
		os.Remove(file)
		if content != nil {
			is.New(t).NoErr(os.WriteFile(file, content, 0o600))
		}
	}
	return certFile, keyFile
}

func captureLog(t *testing.T) *strings.Builder {
	out := new(strings.Builder)
	log.SetOutput(out)
	t.Cleanup(func() { log.SetOutput(os.Stderr) })
	return out
}

func TestOnlyAWholePairReplacesACertificate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		is, dir, logged := is.New(t), t.TempDir(), captureLog(t)
		oldCert, oldKey := newPair(t, "old.test")
		newCert, newKey := newPair(t, "new.test")
		certFile, keyFile := writePair(t, dir, oldCert, oldKey)
		source, err := FromFiles(certFile, keyFile, nil)
		is.NoErr(err)
		served := func() string {
			time.Sleep(recheck)
			cert, err := source.TLSConfig().GetCertificate(nil)
			is.NoErr(err)
			return cert.Leaf.DNSNames[0]
		}
		is.Equal(served(), "old.test")
		is.Equal(logged.String(), "")

		for _, bad := range []struct {
			cert, key []byte
			says      string
		}{
			{newCert, oldKey, "does not match"},
			{newCert[:100], newKey, "cut short"},
			{slices.Concat(newCert, oldCert[:100]), newKey, "cut short"},
			{newCert, newKey[:50], "key input"},
			{[]byte{}, []byte{}, "certificate input"},
			{newCert, nil, "key.pem"},
		} {
			logged.Reset()
			time.Sleep(time.Minute)
			writePair(t, dir, bad.cert, bad.key)
			for range 3 {
				is.Equal(served(), "old.test")
			}
			is.Equal(strings.Count(logged.String(), "\n"), 1)
			is.True(strings.Contains(logged.String(), bad.says))
		}
		writePair(t, dir, newCert, newKey)
		is.Equal(served(), "new.test")
		is.True(strings.Contains(logged.String(), "serving a new certificate"))
	})
}
