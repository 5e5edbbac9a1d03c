package client

import (
	"bufio"
	"cmp"
	"crypto/tls"
	"encoding/base64"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"

	socks "golang.org/x/net/proxy"
)

// maxHandshake is the longest answer that a proxy or a host may give.
const maxHandshake = 64 << 10

var usualPorts = map[string]string{"ws": "80", "http": "80", "wss": "443", "https": "443", "socks5": "1080", "socks5h": "1080"}

func hostPort(u *url.URL) string {
	return net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), usualPorts[u.Scheme]))
}

// proxyFor returns the proxy that the environment names for a room, if any.
func proxyFor(room *url.URL) (*url.URL, error) {
	like := &url.URL{Scheme: strings.Replace(room.Scheme, "ws", "http", 1), Host: room.Host}
	return http.ProxyFromEnvironment(&http.Request{URL: like})
}

// tunnel has the proxy at the other end of conn connect it to addr. Plain ws needs
// a tunnel too, since few proxies pass an upgrade on.
func tunnel(conn net.Conn, proxy *url.URL, addr string, trust *tls.Config) (net.Conn, error) {
	switch proxy.Scheme {
	case "socks5", "socks5h":
		return conn, askSOCKS(conn, proxy, addr)
	case "https":
		config := cmp.Or(trust.Clone(), &tls.Config{})
		config.ServerName, config.NextProtos = proxy.Hostname(), nil
		conn = tls.Client(conn, config)
		fallthrough
	case "http":
		return conn, askHTTP(conn, proxy.User, addr)
	}
	return nil, fmt.Errorf("its scheme is %q, want http, https or socks5", proxy.Scheme)
}

func askHTTP(conn net.Conn, user *url.Userinfo, addr string) error {
	request := &http.Request{Method: http.MethodConnect, URL: &url.URL{Opaque: addr}, Host: addr, Header: http.Header{}}
	if user != nil {
		password, _ := user.Password()
		request.Header.Set("Proxy-Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(user.Username()+":"+password)))
	}
	if err := request.Write(conn); err != nil {
		return err
	}
	// The reader cannot take what is the host's, since a host never speaks first.
	reply, err := http.ReadResponse(bufio.NewReader(io.LimitReader(conn, maxHandshake)), request) // The body is the tunnel.
	if err == nil && reply.StatusCode/100 != 2 {
		err = fmt.Errorf("it answered HTTP %d %s", reply.StatusCode, http.StatusText(reply.StatusCode))
	}
	return err
}

func askSOCKS(conn net.Conn, proxy *url.URL, addr string) error {
	dialer, err := socks.FromURL(proxy, dialled{conn})
	if err == nil {
		_, err = dialer.Dial("tcp", addr)
	}
	return err
}

// dialled gives the SOCKS client the connection to the proxy that is already open.
type dialled struct{ conn net.Conn }

func (d dialled) Dial(string, string) (net.Conn, error) { return d.conn, nil }
