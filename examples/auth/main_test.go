package main

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/client"
)

func TestOnlyAGoodTicketAdmits(t *testing.T) {
	is := is.New(t)
	key := signer("a key for this test")
	hub, err := transport.NewHub(transport.Config{Admit: admit(key, func() time.Time { return time.Unix(100, 0) }), NewRoom: newRoom})
	is.NoErr(err)
	server := httptest.NewServer(hub)
	defer server.Close()
	defer func() { is.NoErr(hub.Shutdown(context.Background())) }()
	dial := func(ticket string) (*client.Client, error) {
		return client.Dial(t.Context(), "ws://"+server.Listener.Addr().String()+"/elsewhere?ticket="+ticket, client.Config{Name: "Admin"})
	}

	good := ticket{Account: "1", Name: "Ann", Room: "private", Expires: 101}
	c, err := dial(key.sign(good))
	is.NoErr(err)
	defer c.Close()
	view, err := c.Update(0)
	is.NoErr(err)
	is.Equal(view.Roster.Players[0].Name, "Ann")
	is.Equal(hub.Rooms()[0].Name, "private")
	is.True(hub.Room("private").Saves())

	_, mac, _ := strings.Cut(key.sign(good), ".")
	altered, _, _ := strings.Cut(key.sign(ticket{Name: "Admin", Expires: 101}), ".")
	for signed, says := range map[string]string{
		"":                             "needs a join link",
		"junk":                         "not valid",
		altered + "." + mac:            "not valid",
		signer("other").sign(good):     "not valid",
		key.sign(ticket{Expires: 100}): "expired",
	} {
		_, err := dial(signed)
		var refused *client.RefusedError
		is.True(errors.As(err, &refused) && refused.Status == http.StatusUnauthorized && strings.Contains(refused.Text, says))
	}
}
