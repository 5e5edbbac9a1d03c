package client_test

import (
	"context"
	"fmt"
	"log"
	"net/http/httptest"
	"strings"
	"time"

	"github.com/tinyfps/tinyfps/proto"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/client"
)

// firstFrame joins a room and runs until there is something to draw.
func firstFrame(ctx context.Context, url string) error {
	c, err := client.Dial(ctx, url, client.Config{Name: "Ann"})
	if err != nil {
		return err
	}
	defer c.Close()
	for range time.Tick(time.Second / 60) {
		c.Turn(0.01, 0)
		view, err := c.Update(proto.Forward)
		if err != nil {
			return err
		}
		if view.Playing { // draw view.Level and view.Others from view.Self
			fmt.Println(view.Roster.Players[0].Name, "sees", len(view.Others), "others")
			break
		}
	}
	return nil
}

func Example() {
	hub, err := transport.NewHub(transport.Config{})
	if err != nil {
		log.Fatal(err)
	}
	server := httptest.NewServer(hub)
	defer server.Close()
	ctx := context.Background()
	if err := firstFrame(ctx, "ws"+strings.TrimPrefix(server.URL, "http")+"/lobby"); err != nil {
		fmt.Println(err)
	}
	if err := hub.Shutdown(ctx); err != nil {
		fmt.Println(err)
	}
	// Output: Ann sees 0 others
}
