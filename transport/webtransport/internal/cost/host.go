//go:build linux

package main

import (
	"bufio"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"syscall"

	"github.com/tinyfps/tinyfps/transport/internal/usage"
)

// A host is the example, running with a certificate.
type host struct {
	cmd   *exec.Cmd
	usage usage.Processes
	url   string
	roots *x509.CertPool
}

func startHost(program string) (*host, error) {
	dir, err := os.MkdirTemp("", "cost-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	h, file := &host{roots: x509.NewCertPool()}, filepath.Join(dir, "both.pem")
	if err := writeCertificate(file, h.roots); err != nil {
		return nil, err
	}
	h.cmd = exec.Command("taskset", "-c", "0", program, "-addr", "127.0.0.1:0", "-tls-cert", file, "-tls-key", file)
	h.cmd.Stderr, h.cmd.SysProcAttr = os.Stderr, &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	out, err := h.cmd.StdoutPipe()
	if err == nil {
		err = h.cmd.Start()
	}
	if err != nil {
		return nil, err
	}
	h.usage = usage.Processes{h.cmd.Process.Pid}
	line, _ := bufio.NewReader(out).ReadString('\n') // An error leaves no URL.
	found := regexp.MustCompile(`https(://\S+)`).FindStringSubmatch(line)
	if found == nil {
		h.stop()
		return nil, errors.New(program + " printed no URL")
	}
	h.url = "wss" + found[1]
	return h, nil
}

// writeCertificate borrows httptest's certificate for loopback, with its key.
func writeCertificate(file string, roots *x509.CertPool) error {
	lender := httptest.NewTLSServer(nil)
	defer lender.Close()
	roots.AddCert(lender.Certificate())
	key, err := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	if err != nil {
		return err
	}
	cert := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw})
	return os.WriteFile(file, append(cert, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...), 0o600)
}

func (h *host) stop() {
	_ = h.cmd.Process.Kill()
	_ = h.cmd.Wait()
}
