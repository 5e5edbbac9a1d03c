//go:build linux

package main

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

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

// nginxConfig is that of docs/hosting.md, in one process that keeps to its folder.
const nginxConfig = `
daemon off;
master_process off;
pid nginx.pid;
events { worker_connections 16384; }
http {
    access_log off;
    client_body_temp_path .;
    proxy_temp_path .;
    fastcgi_temp_path .;
    uwsgi_temp_path .;
    scgi_temp_path .;
    server {
        listen 127.0.0.1:%d ssl sndbuf=16k;
        ssl_protocols TLSv1.2 TLSv1.3;
        ssl_certificate %s;
        ssl_certificate_key %s;
        location / {
            proxy_pass http://127.0.0.1:%d;
            proxy_http_version 1.1;
            proxy_set_header Upgrade $http_upgrade;
            proxy_set_header Connection upgrade;
            proxy_set_header Host $http_host;
        }
    }
}
`

// configureNginx returns the command for an nginx that ends TLS on port, with the
// certificate in dir, and passes players on to the port upstream.
func configureNginx(dir string, port, upstream int) (command string, err error) {
	config := fmt.Appendf(nil, nginxConfig, port, certFile, keyFile, upstream)
	return fmt.Sprintf("nginx -e stderr -p %q -c nginx.conf", dir), os.WriteFile(filepath.Join(dir, "nginx.conf"), config, 0o600)
}
