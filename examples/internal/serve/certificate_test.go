package serve

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/client"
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
		c, err := openCertificate(writePair(t, dir, oldCert, oldKey))
		is.NoErr(err)
		served := func() string {
			time.Sleep(recheck)
			cert, err := c.get(nil)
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

func TestPlayingOverTLS(t *testing.T) {
	is := is.New(t)
	certPEM, keyPEM := newPair(t, "*.game.test", "game.test")
	cert, err := openCertificate(writePair(t, t.TempDir(), certPEM, keyPEM))
	is.NoErr(err)
	is.Equal(cert.hostName(), "game.test")
	hub, err := transport.NewHub(transport.Config{})
	is.NoErr(err)
	defer func() { is.NoErr(hub.Shutdown(context.Background())) }()
	server, url, err := listen("127.0.0.1:0", cert, publicRoutes(hub, nil), 0, make(chan error, 1))
	is.NoErr(err)
	defer server.Close()
	addr, ok := strings.CutPrefix(strings.TrimSuffix(url, "/"), "https://")
	is.True(ok)

	trust := &tls.Config{ServerName: "game.test", RootCAs: x509.NewCertPool()}
	trust.RootCAs.AppendCertsFromPEM(certPEM)
	c, err := client.Dial(t.Context(), "wss://"+addr, client.Config{TLS: trust})
	is.NoErr(err)
	defer c.Close()
	browser := http.Client{Transport: &http.Transport{TLSClientConfig: trust.Clone(), ForceAttemptHTTP2: true}}
	defer browser.CloseIdleConnections()
	ready, err := browser.Get(url + "readyz")
	is.NoErr(err)
	ready.Body.Close()
	is.Equal(ready.StatusCode, http.StatusOK)

	logged := captureLog(t)
	for range 5 {
		conn, err := net.Dial("tcp", addr)
		is.NoErr(err)
		_, _ = io.WriteString(conn, "not TLS")
		_, _ = io.ReadAll(conn) // The server logs before it closes.
		conn.Close()
	}
	log.SetOutput(os.Stderr) // also waits for a line that is being written
	is.Equal(strings.Count(logged.String(), "a TLS handshake failed"), 1)
}
