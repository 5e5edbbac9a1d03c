package ws

import (
	"bufio"
	"bytes"
	"crypto/rand"
	"encoding/base64"
	"io"
	"net/http"
	"strings"

	"github.com/tinyfps/tinyfps/transport/internal/gate"
)

// Check returns a [gate.Refusal] that says what is wrong with a handshake, or nil. It adds the refusal's
// response headers to answer. gws would reject every bad handshake with a bare 400.
func Check(answer http.Header, r *http.Request) error {
	refusal := func(status int, text string) error { return gate.Refusal{Status: status, Text: text} }
	switch {
	case r.Method != http.MethodGet:
		answer.Set("Allow", http.MethodGet)
		return refusal(http.StatusMethodNotAllowed, "a room accepts only a WebSocket GET")
	case r.ProtoMajor != 1 || r.ProtoMinor < 1:
		return refusal(http.StatusHTTPVersionNotSupported, "a room accepts only WebSocket over HTTP/1.1")
	case !Wanted(r) || !lists(r.Header, "Connection", "upgrade"):
		answer.Set("Upgrade", "websocket")
		return refusal(http.StatusUpgradeRequired, "a room accepts only WebSocket; a proxy must forward the Upgrade and Connection headers")
	case r.Header.Get("Sec-WebSocket-Version") != "13":
		answer.Set("Sec-WebSocket-Version", "13")
		return refusal(http.StatusUpgradeRequired, "Sec-WebSocket-Version must be 13")
	case Key(r) == "":
		return refusal(http.StatusBadRequest, "Sec-WebSocket-Key is missing")
	}
	return nil
}

// Wanted reports whether a request asks for an upgrade to WebSocket.
func Wanted(r *http.Request) bool { return lists(r.Header, "Upgrade", "websocket") }

// lists reports whether a header has a token, on any of its lines.
func lists(header http.Header, name, token string) bool {
	for _, line := range header.Values(name) {
		for listed := range strings.SplitSeq(line, ",") {
			if strings.EqualFold(strings.TrimSpace(listed), token) {
				return true
			}
		}
	}
	return false
}

// Key returns a handshake's Sec-WebSocket-Key, the only part that the response depends on.
func Key(r *http.Request) string { return r.Header.Get("Sec-WebSocket-Key") }

// NewKey returns a key for a client's handshake.
func NewKey() string {
	var key [16]byte
	_, _ = rand.Read(key[:]) // It never fails.
	return base64.StdEncoding.EncodeToString(key[:])
}

// CheckKey refuses a malformed key. It is separate from [Check] so that tests of a server's admission can use
// any key.
func CheckKey(r *http.Request) error {
	key, err := base64.StdEncoding.DecodeString(Key(r))
	if err != nil || len(key) != 16 || len(r.Header.Values("Sec-WebSocket-Key")) > 1 {
		return gate.Refusal{Status: http.StatusBadRequest, Text: "Sec-WebSocket-Key must be one key of 16 bytes in base64"}
	}
	return nil
}

var replier = newUpgrader(0)

// Reply returns the response that accepts a handshake that has passed [Check]. The response includes the
// headers that middleware has set in header, such as a cookie.
func Reply(key string, header http.Header) []byte {
	var p pipe
	_, _ = p.upgrade(replier, key) // gws takes any key that is not empty.
	skip := map[string]bool{"Connection": true, "Upgrade": true, "Transfer-Encoding": true}
	for name := range header {
		if strings.HasPrefix(name, "Content-") || strings.HasPrefix(name, "Sec-Websocket-") {
			skip[name] = true
		}
	}
	b := bytes.NewBuffer(bytes.TrimSuffix(p.output, []byte("\r\n")))
	_ = header.WriteSubset(b, skip) // A Buffer takes everything.
	return append(b.Bytes(), "\r\n"...)
}

// Ask sends a GET in one write, and reads the response's status and headers. The bytes after the headers stay
// in from.
func Ask(to io.Writer, from *bufio.Reader, host, path string, header http.Header) (*http.Response, error) {
	request := bytes.NewBufferString("GET " + path + " HTTP/1.1\r\nHost: " + host + "\r\n")
	_ = header.Write(request) // A Buffer takes everything.
	if _, err := to.Write(append(request.Bytes(), "\r\n"...)); err != nil {
		return nil, err
	}
	return http.ReadResponse(from, nil)
}
