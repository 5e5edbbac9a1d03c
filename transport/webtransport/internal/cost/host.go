//go:build linux

package main

import (
	"bufio"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"syscall"
	"time"
)

// A host is the example, running with a certificate.
type host struct {
	cmd   *exec.Cmd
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

// sum adds up one column of the files that match pattern in the host's folder under /proc.
func (h *host) sum(pattern string, column int) (total int64) {
	files, _ := filepath.Glob(fmt.Sprintf("/proc/%d/%s", h.cmd.Process.Pid, pattern))
	for _, f := range files {
		var columns [2]int64
		b, _ := os.ReadFile(f) // A thread may have ended since the listing.
		_, _ = fmt.Sscan(string(b), &columns[0], &columns[1])
		total += columns[column]
	}
	return total
}

func (h *host) cpuTime() time.Duration { return time.Duration(h.sum("task/*/schedstat", 0)) }

func (h *host) residentKiB() float64 {
	return float64(h.sum("statm", 1)*int64(os.Getpagesize())) / 1024
}
