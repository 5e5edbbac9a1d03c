package cluster

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"errors"
)

var errWrongKey = errors.New("the other node's key does not match its record in the bucket")

// keys secure the hops to one process, by TLS in which both ends show a certificate.
// Its record has the public half of the key that it shows, and the secret from which
// callers derive theirs. So the bucket is the only authority, and the process can tell
// a node from an outsider even while NATS is away. Only a certificate's key is looked
// at: it has no name and never expires.
type keys struct {
	own    tls.Certificate
	secret string
}

func newKeys() keys { return keys{own: certificateFrom(rand.Text()), secret: rand.Text()} }

// public also names the process, through all of its terms.
func (k keys) public() string { return publicKey(k.own) }

// serverTLS takes only callers who know the secret.
func (k keys) serverTLS() *tls.Config {
	return &tls.Config{
		MinVersion:             tls.VersionTLS13,
		Certificates:           []tls.Certificate{k.own},
		ClientAuth:             tls.RequireAnyClientCert,
		VerifyConnection:       wantKey(publicKey(certificateFrom(k.secret))),
		SessionTicketsDisabled: true,
	}
}

// clientTLS takes only the process that wrote a record.
func clientTLS(r record) *tls.Config {
	return &tls.Config{
		MinVersion:         tls.VersionTLS13,
		Certificates:       []tls.Certificate{certificateFrom(r.Secret)},
		InsecureSkipVerify: true, // There is no chain to check, only the key.
		VerifyConnection:   wantKey(r.Key),
	}
}

func wantKey(want string) func(tls.ConnectionState) error {
	return func(state tls.ConnectionState) error {
		if key, ok := state.PeerCertificates[0].PublicKey.(ed25519.PublicKey); !ok || keyText(key) != want {
			return errWrongKey
		}
		return nil
	}
}

// certificateFrom returns a self-signed certificate, with the same key for the same secret.
func certificateFrom(secret string) tls.Certificate {
	seed := sha256.Sum256([]byte(secret))
	key, template := ed25519.NewKeyFromSeed(seed[:]), new(x509.Certificate)
	der, _ := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key) // It takes an empty template and this kind of key.
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key}
}

func publicKey(c tls.Certificate) string {
	return keyText(c.PrivateKey.(ed25519.PrivateKey).Public().(ed25519.PublicKey))
}

func keyText(key ed25519.PublicKey) string { return base64.RawURLEncoding.EncodeToString(key) }
