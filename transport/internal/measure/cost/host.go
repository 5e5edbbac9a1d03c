//go:build linux

package main

import (
	"crypto/tls"
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"github.com/tinyfps/tinyfps/transport/internal/measure/child"
)

// A host is the example, running with a certificate.
type host struct {
	child.Processes
	url   string
	trust *tls.Config
}

func startHost(program string) (*host, error) {
	dir, err := os.MkdirTemp("", "cost-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	trust, err := child.WriteCertificate(dir)
	if err != nil {
		return nil, err
	}
	cmd := child.Pinned("0", program, "-addr", "127.0.0.1:0",
		"-tls-cert", filepath.Join(dir, child.CertFile), "-tls-key", filepath.Join(dir, child.KeyFile))
	cmd.Stderr = os.Stderr
	line, err := child.FirstLine(cmd)
	if err != nil {
		return nil, fmt.Errorf("%s did not start: %w", program, err)
	}
	h := &host{Processes: child.Processes{cmd}, trust: trust}
	found := regexp.MustCompile(`https(://\S+)`).FindStringSubmatch(line)
	if found == nil {
		h.Stop()
		return nil, fmt.Errorf("%s printed no URL", program)
	}
	h.url = "wss" + found[1]
	return h, nil
}
