package webtransport_test

import (
	"context"
	"fmt"
	"log"
	"net"
	"net/http"

	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/client"
	"github.com/tinyfps/tinyfps/transport/webtransport"
)

func Example() {
	hub, err := transport.NewHub(transport.Config{})
	if err != nil {
		log.Fatal(err)
	}
	tcp, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	udp, err := webtransport.Listen("127.0.0.1:0", webtransport.Config{})
	if err != nil {
		log.Fatal(err)
	}
	server := &http.Server{Handler: udp.Offer(hub)}
	go func() { log.Fatal(server.Serve(tcp)) }()

	player, err := webtransport.Dial(context.Background(), "ws://"+tcp.Addr().String()+"/lobby", client.Config{Name: "Ann"})
	if err != nil {
		log.Fatal(err)
	}
	defer player.Close()
	view, _ := player.Update(0)
	fmt.Println(view.Roster.Players[0].Name, "plays over", view.Transport)
	// Output: Ann plays over WebTransport
}
