package host

import (
	"cmp"
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/transport/client"
)

// TestMain lets the test binary stand in for a program.
func TestMain(m *testing.M) {
	if os.Getenv("RUN_AS_HOST") != "" {
		new(Server).Main(nil)
		return
	}
	os.Exit(m.Run())
}

// A transcript is a log that can be read while it is written.
type transcript struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *transcript) Write(b []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(b)
}

func (l *transcript) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// A rig is a server that runs on loopback until stop, or the end of the test.
type rig struct {
	*is.I
	t          *testing.T
	url, admin string
	log        transcript
	stop       func()
}

func start(t *testing.T, s *Server) *rig {
	r := &rig{I: is.New(t), t: t}
	s.Addr, s.Admin, s.State = "127.0.0.1:0", "127.0.0.1:0", cmp.Or(s.State, t.TempDir())
	s.Hub.Logger = slog.New(slog.NewTextHandler(&r.log, nil))
	ready, ended := make(chan string), make(chan error, 1)
	s.Ready = func(url string) { ready <- url }
	ctx, cancel := context.WithCancel(context.Background())
	go func() { ended <- s.Run(ctx) }()
	select {
	case r.url = <-ready:
	case err := <-ended:
		cancel()
		t.Fatal(err)
	}
	r.admin = regexp.MustCompile(`http://\S+/`).FindString(r.log.String())
	r.stop = sync.OnceFunc(func() {
		cancel()
		r.NoErr(<-ended)
	})
	t.Cleanup(r.stop)
	return r
}

// ask sends a request with no body.
func (r *rig) ask(method, url string) (status int, body string) {
	request, err := http.NewRequest(method, url, nil)
	r.NoErr(err)
	answer, err := http.DefaultClient.Do(request)
	r.NoErr(err)
	defer answer.Body.Close()
	text, err := io.ReadAll(answer.Body)
	r.NoErr(err)
	return answer.StatusCode, string(text)
}

func (r *rig) status(method, url string) int {
	status, _ := r.ask(method, url)
	return status
}

func (r *rig) hasMetric(sample string) bool {
	_, metrics := r.ask(http.MethodGet, r.admin+"metrics")
	return strings.Contains(metrics, "\n"+sample+"\n")
}

// dial joins a room, as if through a proxy if from is not empty.
func (r *rig) dial(room, name, from string) (*client.Client, error) {
	cfg := client.Config{Name: name}
	if from != "" {
		cfg.Header = http.Header{"X-Forwarded-For": {from}}
	}
	c, err := client.Dial(r.t.Context(), "ws"+strings.TrimPrefix(r.url, "http")+room, cfg)
	if err == nil {
		r.t.Cleanup(c.Close)
	}
	return c, err
}

func (r *rig) join(room, name, from string) *client.Client {
	r.t.Helper()
	c, err := r.dial(room, name, from)
	r.NoErr(err)
	return c
}

// end waits for the error that ends a client.
func (r *rig) end(c *client.Client) (err error) {
	until(r.t, func() bool { _, err = c.Update(0); return err != nil })
	return err
}

func isBanned(_ *client.Client, err error) bool {
	refused, ok := errors.AsType[*client.RefusedError](err)
	return ok && refused.Status == http.StatusForbidden && strings.Contains(refused.Text, "banned")
}

// until polls for what happens across a socket.
func until(t *testing.T, done func() bool) {
	t.Helper()
	for start := time.Now(); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatal("gave up waiting")
		}
	}
}

// selfSigned writes a certificate for loopback and the given names.
func selfSigned(t *testing.T, names ...string) (certFile, keyFile string, trust *x509.CertPool) {
	is, dir := is.New(t), t.TempDir()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	is.NoErr(err)
	template := &x509.Certificate{DNSNames: names, IPAddresses: []net.IP{{127, 0, 0, 1}}, NotAfter: time.Now().Add(time.Hour)}
	certDER, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	is.NoErr(err)
	keyDER, err := x509.MarshalPKCS8PrivateKey(key)
	is.NoErr(err)
	certFile, keyFile = filepath.Join(dir, "cert.pem"), filepath.Join(dir, "key.pem")
	certPEM := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certDER})
	is.NoErr(os.WriteFile(certFile, certPEM, 0o600))
	is.NoErr(os.WriteFile(keyFile, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyDER}), 0o600))
	trust = x509.NewCertPool()
	trust.AppendCertsFromPEM(certPEM)
	return certFile, keyFile, trust
}
