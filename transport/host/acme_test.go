//go:build linux

// Only on Linux does SSL_CERT_FILE make the host trust Pebble.

package host

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/binary"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/matryer/is"
	"golang.org/x/net/dns/dnsmessage"

	"github.com/tinyfps/tinyfps/transport/client"
)

// A certificate lasts so many seconds, and is renewed after about two thirds of them.
const validity = 24

func TestACertificateIsObtainedRenewedAndKeptWithPebble(t *testing.T) {
	if _, err := exec.LookPath("pebble"); err != nil {
		t.Skip("this needs Pebble on PATH: go install github.com/letsencrypt/pebble/v2/cmd/pebble@v2.10.3")
	}
	t.Parallel()
	is, addr, state := is.New(t), freeAddr(t), t.TempDir()
	ca := startPebble(t, addr.Port)
	startHost := func() (*transcript, func()) {
		log, stop := launch(t, []string{"RUN_AS_HOST=1", "SSL_CERT_FILE=" + ca.certFile},
			os.Args[0], "-domain", "Game.Test", "-acme-url", ca.directory, "-state", state, "-addr", addr.String())
		until(t, func() bool {
			return strings.Contains(log.String(), "a new certificate") || strings.Contains(log.String(), "cannot")
		})
		return log, stop
	}
	trust := &tls.Config{ServerName: "game.test", RootCAs: ca.roots}
	served := func(config *tls.Config) *x509.Certificate {
		conn, err := tls.Dial("tcp", addr.String(), config)
		is.NoErr(err)
		defer conn.Close()
		return conn.ConnectionState().PeerCertificates[0]
	}

	log, stop := startHost() // It asks before any player does.
	first := served(trust)
	onlyTLS13 := trust.Clone() // as QUIC is
	onlyTLS13.MinVersion = tls.VersionTLS13
	is.True(served(onlyTLS13).Equal(first))
	_, err := tls.Dial("tcp", addr.String(), &tls.Config{ServerName: "other.test", RootCAs: ca.roots})
	is.True(err != nil)
	player, err := client.Dial(t.Context(), "wss://"+addr.String()+"/room", client.Config{TLS: trust})
	is.NoErr(err)
	defer player.Close()

	var second *x509.Certificate
	until(t, func() bool {
		view, err := player.Update(0)
		is.NoErr(err) // The renewal drops nobody.
		is.NoErr(view.Reconnecting)
		second = served(trust)
		return !second.Equal(first)
	})
	is.True(second.NotAfter.After(first.NotAfter))
	is.Equal(strings.Count(ca.log.String(), "Issued certificate"), 2)
	is.True(!strings.Contains(log.String(), "cannot"))

	stop()
	ca.stop()
	startHost()
	is.True(served(trust).Equal(second))
}

// An authority is a running Pebble.
type authority struct {
	directory string
	certFile  string         // of Pebble's own https
	roots     *x509.CertPool // of what it issues
	log       *transcript
	stop      func()
}

// startPebble has it check each domain for real, at a port of loopback.
func startPebble(t *testing.T, hostPort int) authority {
	is, acme, management := is.New(t), freeAddr(t).String(), freeAddr(t).String()
	certFile, keyFile, trust := selfSigned(t)
	config, err := json.Marshal(map[string]any{"pebble": map[string]any{
		"listenAddress": acme, "managementListenAddress": management, "tlsPort": hostPort,
		"certificate": certFile, "privateKey": keyFile, "keyAlgorithm": "ecdsa",
		"profiles": map[string]any{"default": map[string]any{"validityPeriod": validity}},
	}})
	is.NoErr(err)
	configFile := filepath.Join(t.TempDir(), "pebble.json")
	is.NoErr(os.WriteFile(configFile, config, 0o600))
	ca := authority{directory: "https://" + acme + "/dir", certFile: certFile, roots: x509.NewCertPool()}
	ca.log, ca.stop = launch(t, []string{"PEBBLE_VA_NOSLEEP=1", "PEBBLE_WFE_NONCEREJECT=0", "PEBBLE_AUTHZREUSE=0"},
		"pebble", "-config", configFile, "-dnsserver", startDNS(t))

	web := http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: trust}, DisableKeepAlives: true}}
	for _, url := range []string{ca.directory, "https://" + management + "/roots/0"} {
		until(t, func() bool {
			answer, err := web.Get(url)
			if err != nil {
				return false
			}
			defer answer.Body.Close()
			body, err := io.ReadAll(answer.Body)
			ca.roots.AppendCertsFromPEM(body) // Only the second has any.
			return err == nil
		})
	}
	return ca
}

// startDNS serves over TCP, as Pebble asks, and gives every name the address 127.0.0.1.
func startDNS(t *testing.T) string {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	is.New(t).NoErr(err)
	t.Cleanup(func() { l.Close() })
	go func() {
		for conn, err := l.Accept(); err == nil; conn, err = l.Accept() {
			_ = answerDNS(conn) // Pebble reports a failure.
			conn.Close()
		}
	}()
	return l.Addr().String()
}

func answerDNS(conn net.Conn) error {
	var size uint16
	if err := binary.Read(conn, binary.BigEndian, &size); err != nil {
		return err
	}
	query, err := io.ReadAll(io.LimitReader(conn, int64(size)))
	if err != nil {
		return err
	}
	var m dnsmessage.Message
	if err := m.Unpack(query); err != nil {
		return err
	}
	m.Response = true
	if q := m.Questions[0]; q.Type == dnsmessage.TypeA {
		m.Answers = []dnsmessage.Resource{{Header: dnsmessage.ResourceHeader{Name: q.Name, Class: q.Class}, Body: &dnsmessage.AResource{A: [4]byte{127, 0, 0, 1}}}}
	}
	answer, err := m.Pack()
	if err == nil {
		_, err = conn.Write(append(binary.BigEndian.AppendUint16(nil, uint16(len(answer))), answer...))
	}
	return err
}

// freeAddr is for a program that must be told another's port before that one starts.
func freeAddr(t *testing.T) *net.TCPAddr {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	is.New(t).NoErr(err)
	defer l.Close()
	return l.Addr().(*net.TCPAddr)
}

// launch runs a program until stop kills it, or the test ends. A test that fails shows its output.
func launch(t *testing.T, env []string, program string, args ...string) (output *transcript, stop func()) {
	output = new(transcript)
	cmd := exec.Command(program, args...)
	cmd.Env, cmd.Stdout, cmd.Stderr = append(cmd.Environ(), env...), output, output
	is.New(t).NoErr(cmd.Start())
	stop = sync.OnceFunc(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	t.Cleanup(func() {
		if stop(); t.Failed() {
			t.Logf("%s:\n%s", filepath.Base(program), output)
		}
	})
	return output, stop
}
