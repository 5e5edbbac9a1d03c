package client

import (
	"bufio"
	"cmp"
	"crypto/tls"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
)

// maxHandshake is the longest answer that a proxy or a host may give.
const maxHandshake = 64 << 10

var usualPorts = map[string]string{"ws": "80", "http": "80", "wss": "443", "https": "443", "socks5": "1080", "socks5h": "1080"}

func hostPort(u *url.URL) string {
	return net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), usualPorts[u.Scheme]))
}

// proxyFor returns the proxy that the environment names for a room, if any.
func proxyFor(room *url.URL) (*url.URL, error) {
	like := &url.URL{Scheme: "http", Host: room.Host}
	if room.Scheme == "wss" {
		like.Scheme = "https"
	}
	return http.ProxyFromEnvironment(&http.Request{URL: like})
}

// tunnel has the proxy at the other end of conn connect it to addr. Plain ws needs
// a tunnel too, since few proxies pass an upgrade on.
func tunnel(conn net.Conn, proxy *url.URL, addr string, trust *tls.Config) (net.Conn, error) {
	switch proxy.Scheme {
	case "socks5", "socks5h":
		return conn, askSOCKS(conn, proxy.User, addr)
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
	reply, err := http.ReadResponse(bufio.NewReader(io.LimitReader(conn, maxHandshake)), request) //nolint:bodyclose // The body is the tunnel.
	if err == nil && reply.StatusCode/100 != 2 {
		err = fmt.Errorf("it answered HTTP %d %s", reply.StatusCode, http.StatusText(reply.StatusCode))
	}
	return err
}

// SOCKS 5 is RFC 1928, and its passwords RFC 1929.
const (
	socksVersion, socksPasswordVersion = 5, 1
	socksAnonymous, socksPassword      = 0, 2 // ways to sign in
	socksConnect                       = 1
	socksIPv4, socksName, socksIPv6    = 1, 3, 4 // kinds of address
)

func askSOCKS(conn net.Conn, user *url.Userinfo, addr string) error {
	host, portText, _ := net.SplitHostPort(addr)
	port, err := strconv.ParseUint(portText, 10, 16)
	if err != nil {
		return err
	}
	password, _ := user.Password()
	if max(len(host), len(user.Username()), len(password)) > math.MaxUint8 {
		return errors.New("a host, user or password is too long for SOCKS")
	}
	if err := signInToSOCKS(conn, user.Username(), password); err != nil {
		return err
	}
	request := []byte{socksVersion, socksConnect, 0}
	switch ip, _ := netip.ParseAddr(host); {
	case ip.Is4():
		request = append(append(request, socksIPv4), ip.AsSlice()...)
	case ip.Is6():
		request = append(append(request, socksIPv6), ip.AsSlice()...)
	default:
		request = appendCounted(append(request, socksName), host)
	}
	// This reads up to the first byte of the proxy's own address, which may be a length.
	reply, err := exchange(conn, binary.BigEndian.AppendUint16(request, uint16(port)), 5)
	if err != nil {
		return err
	}
	if reply[1] != 0 {
		return fmt.Errorf("it answered with SOCKS error %d", reply[1])
	}
	const portSize = 2
	left := map[byte]int{socksIPv4: net.IPv4len - 1, socksIPv6: net.IPv6len - 1, socksName: int(reply[4])}[reply[3]]
	_, err = io.ReadFull(conn, make([]byte, left+portSize))
	return err
}

func signInToSOCKS(conn net.Conn, user, password string) error {
	offer := []byte{socksVersion, 1, socksAnonymous}
	if user != "" {
		offer = []byte{socksVersion, 2, socksAnonymous, socksPassword}
	}
	reply, err := exchange(conn, offer, 2)
	if err == nil && reply[1] == socksPassword {
		reply, err = exchange(conn, appendCounted(appendCounted([]byte{socksPasswordVersion}, user), password), 2)
	}
	if err == nil && reply[1] != 0 {
		err = errors.New("it wants another user or password")
	}
	return err
}

func appendCounted(dst []byte, s string) []byte { return append(append(dst, byte(len(s))), s...) }

func exchange(conn net.Conn, request []byte, replySize int) ([]byte, error) {
	if _, err := conn.Write(request); err != nil {
		return nil, err
	}
	reply := make([]byte, replySize)
	_, err := io.ReadFull(conn, reply)
	return reply, err
}
