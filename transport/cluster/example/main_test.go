//go:build unix

package main

import (
	"net/http"
	"strings"
	"syscall"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/transport/cluster/internal/nodetest"
)

func TestASecondNodeJoinsTheFirstOnesEmbeddedNATS(t *testing.T) {
	t.Parallel()
	is := is.New(t)
	first := spawn(t, "node", "-drain", "1h")
	a := node{process: first, url: first.says("Play at")}
	b := startNode(t, first.says("-nats"), longLease)

	status, page := get(a.url)
	is.Equal(status, http.StatusOK)
	is.True(strings.Contains(page, "<script"))
	a.awaitReadyz(http.StatusOK)
	status, _ = get(b.admin + "owner?room=a//b")
	is.Equal(status, http.StatusNotFound)

	p := nodetest.Play(t, a.url+"a//b", stock)
	is.Equal(len(nodetest.Play(t, b.url+"a//b", stock).Seen().Roster.Players), 2)
	_, owner := get(b.admin + "owner?room=a//b")
	is.Equal(owner, a.url+"\n")
	_, public := get(b.url + "rooms")
	is.True(!strings.Contains(public, "a//b"))

	a.signal(syscall.SIGTERM)
	a.awaitReadyz(http.StatusServiceUnavailable)
	status, _ = get(a.url + "healthz")
	is.Equal(status, http.StatusOK)
	p.StillPlays(t)
	a.signal(syscall.SIGINT)
	is.Equal(p.Closed(t), proto.Suspended.Code)
	is.Equal(a.exitCode(), 0)
}

func TestANodeOffersQuickPlayAndListsItsRooms(t *testing.T) {
	t.Parallel()
	is := is.New(t)
	url := spawn(t, "node").says("Play at")
	_, page := get(url)
	is.True(strings.Contains(page, `data-pool="quick"`))

	nodetest.Play(t, url+"secret", stock)
	name := nodetest.Play(t, url+"?pool=quick", proto.Join{Version: proto.Version}).Seen().Room
	is.True(strings.HasPrefix(name, "quick~"))
	var list string
	nodetest.Until(t, "the room is listed", func() bool {
		_, list = get(url + "?list=quick")
		return strings.Contains(list, `"name":"`+name+`","players":1`)
	})
	is.True(!strings.Contains(list, "secret"))
}

func TestABadFlagIsNamed(t *testing.T) {
	t.Parallel()
	is := is.New(t)
	for want, args := range map[string][]string{
		"LeaseTime is 5ms":    {"-lease", "5ms"},
		"Replicas is 9":       {"-replicas", "9"},
		`Domain is "a.b"`:     {"-domain", "a.b"},
		"-drain":              {"-drain", "-1s"},
		"-addr":               {"-addr", "127.0.0.1"},
		"unexpected argument": {"stray"},
	} {
		p := spawn(t, "node", args...)
		is.Equal(p.exitCode(), 1)
		is.True(strings.Contains(p.out.String(), want))
	}
}
