package ban_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http/httptest"
	"net/netip"
	"os"
	"time"

	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/client"
	"github.com/tinyfps/tinyfps/transport/host/ban"
)

func Example() {
	dir, err := os.MkdirTemp("", "bans")
	if err != nil {
		log.Fatal(err)
	}
	bans, err := ban.Open(dir, nil)
	if err != nil {
		log.Fatal(err)
	}
	hub, err := transport.NewHub(transport.Config{Admit: bans.Admit})
	if err != nil {
		log.Fatal(err)
	}
	until := time.Date(2999, time.January, 1, 0, 0, 0, 0, time.UTC)
	if _, err := bans.Add(hub, ban.Ban{Addr: netip.MustParsePrefix("127.0.0.0/8"), Until: until}); err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)

	server := httptest.NewServer(hub)
	defer server.Close()
	_, err = client.Dial(context.Background(), "ws://"+server.Listener.Addr().String(), client.Config{})
	if refused, ok := errors.AsType[*client.RefusedError](err); ok {
		fmt.Println(refused.Text)
	}
	// Output: you are banned from this server until 2999-01-01 00:00 UTC
}
