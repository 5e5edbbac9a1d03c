//go:build linux

package child

import (
	"crypto/tls"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"time"
)

// A Server is a running server under test, with its proxy if it has one.
type Server struct {
	Processes
	Port int         // of 127.0.0.1, where the players connect
	TLS  *tls.Config // that trusts the server; nil for ws

	dir string // for the certificate, and nginx's files
}

// StartServer runs a shell command on CPU 0, and waits until it listens on $PORT. In the
// mode "wss" it must serve with $TLS_CERT and $TLS_KEY. In the mode "nginx" it serves ws, as
// with no mode, behind an nginx that ends TLS.
func StartServer(command, mode string) (s *Server, err error) {
	if mode != "" && mode != "wss" && mode != "nginx" {
		return nil, fmt.Errorf("unknown mode %q, want wss or nginx", mode)
	}
	s = new(Server)
	if s.dir, err = os.MkdirTemp("", "tinyfps-measure-"); err != nil {
		return nil, err
	}
	if mode != "" {
		s.TLS, err = writeCertificate(s.dir)
	}
	if err == nil {
		err = s.start(func() (string, error) { return command, nil })
	}
	if upstream := s.Port; err == nil && mode == "nginx" {
		err = s.start(func() (string, error) { return configureNginx(s.dir, s.Port, upstream) })
	}
	if err != nil {
		s.Stop()
		return nil, err
	}
	return s, nil
}

// start moves s.Port to a free port, asks for the command that will listen there,
// and runs it.
func (s *Server) start(prepare func() (command string, err error)) error {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	s.Port = l.Addr().(*net.TCPAddr).Port
	l.Close()
	command, err := prepare()
	if err != nil {
		return err
	}

	cmd := Pinned("0", "sh", "-c", "exec "+command)
	cmd.Env = append(os.Environ(), "PORT="+strconv.Itoa(s.Port),
		"TLS_CERT="+filepath.Join(s.dir, certFile), "TLS_KEY="+filepath.Join(s.dir, keyFile))
	if err := cmd.Start(); err != nil {
		return err
	}
	s.Processes = append(s.Processes, cmd)
	for range 200 {
		time.Sleep(50 * time.Millisecond)
		if c, err := net.Dial("tcp", l.Addr().String()); err == nil {
			c.Close()
			return nil
		}
	}
	return fmt.Errorf("nothing listens on $PORT 10 s after %s", command)
}

// Stop ends its processes, and removes its files.
func (s *Server) Stop() {
	s.Processes.Stop()
	os.RemoveAll(s.dir)
}
