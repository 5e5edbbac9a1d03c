package webtransport

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/tinyfps/tinyfps/transport/internal/ws"
)

// offerWait bounds each of a client's two requests over TCP, as in the browser client.
// It is a variable so that tests can hold on a loaded machine.
var offerWait = 3 * time.Second

const maxOffer = 1 << 10

var (
	errProxy  = errors.New("webtransport: UDP cannot go through the client's proxy")
	errNoPass = errors.New("webtransport: the server's offer has no pass")
)

// askForOffer leaves the room's query out, since it may hold a ticket that works once,
// and a server that makes no offer would pass it to its handler.
func (d *dialer) askForOffer(ctx context.Context, room *url.URL) offer {
	return d.ask(ctx, room, offerQuery, nil, http.StatusOK)
}

// askForPass makes the room's request. The result has a pass, or is no offer.
func (d *dialer) askForPass(ctx context.Context, room *url.URL) offer {
	query := strings.TrimPrefix(room.RawQuery+"&"+offerQuery, "&")
	if o := d.ask(ctx, room, query, ws.Request(ws.NewKey()), http.StatusSwitchingProtocols); len(o.Pass) == len(pass{}) {
		return o
	}
	return offer{}
}

// ask returns no offer for an answer of another status, or for anything that is not one.
func (d *dialer) ask(ctx context.Context, room *url.URL, query string, header http.Header, status int) (o offer) {
	ctx, cancel := context.WithTimeout(ctx, offerWait)
	defer cancel()
	answer, err := d.get(ctx, room, query, header)
	if err != nil {
		return offer{}
	}
	defer answer.Body.Close()
	defer context.AfterFunc(ctx, func() { answer.Body.Close() })()
	body := bufio.NewReader(answer.Body)
	if answer.StatusCode == http.StatusSwitchingProtocols { // The offer is in a frame.
		_, head, _ := ws.PeekHeader(body) // Reading the offer meets any error again.
		_, _ = body.Discard(len(head))
	}
	if answer.StatusCode != status || json.NewDecoder(io.LimitReader(body, maxOffer)).Decode(&o) != nil {
		return offer{}
	}
	return o
}

// get asks the room's path over TCP, with the client's own headers and then these.
func (d *dialer) get(ctx context.Context, room *url.URL, query string, header http.Header) (*http.Response, error) {
	at := *room
	at.Scheme, at.RawQuery = strings.Replace(room.Scheme, "ws", "http", 1), query
	r, err := http.NewRequestWithContext(ctx, http.MethodGet, at.String(), nil)
	if err != nil {
		return nil, err
	}
	if proxy, _ := http.ProxyFromEnvironment(r); proxy != nil {
		return nil, errProxy
	}
	maps.Copy(r.Header, ws.WithCredentials(d.header, room.User))
	maps.Copy(r.Header, header)
	r.Host = cmp.Or(r.Header.Get("Host"), r.Host)
	trust := cmp.Or(d.trust.Clone(), &tls.Config{})
	trust.NextProtos = nil
	return (&http.Transport{TLSClientConfig: trust, DisableKeepAlives: true}).RoundTrip(r)
}
