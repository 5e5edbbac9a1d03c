//go:build linux

package child

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"os"
	"path/filepath"
	"time"
)

// The files that writeCertificate makes.
const certFile, keyFile = "cert.pem", "key.pem"

// writeCertificate makes a certificate and its key in dir, and returns the config
// of a client that trusts it.
func writeCertificate(dir string) (*tls.Config, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	template := &x509.Certificate{DNSNames: []string{"localhost"}, NotAfter: time.Now().Add(24 * time.Hour)}
	certDER, certErr := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	keyDER, keyErr := x509.MarshalPKCS8PrivateKey(key)
	certPEM := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certDER})
	keyPEM := pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyDER})
	client := &tls.Config{ServerName: "localhost", RootCAs: x509.NewCertPool()}
	client.RootCAs.AppendCertsFromPEM(certPEM)
	return client, errors.Join(certErr, keyErr,
		os.WriteFile(filepath.Join(dir, certFile), certPEM, 0o600),
		os.WriteFile(filepath.Join(dir, keyFile), keyPEM, 0o600))
}
