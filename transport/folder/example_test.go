package folder_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/folder"
)

func Example() {
	dir, err := os.MkdirTemp("", "rooms")
	if err != nil {
		log.Fatal(err)
	}
	store, err := folder.Open(dir, nil)
	if err != nil {
		log.Fatal(err)
	}
	hub, err := transport.NewHub(transport.Config{Store: store})
	if err != nil {
		log.Fatal(err)
	}

	// Serve the hub, and restore the rooms that the last process left.
	ctx := context.Background()
	fmt.Println(hub.Restore(ctx), hub.Stats().Restored)

	// Shutting down saves them for the next.
	fmt.Println(hub.Shutdown(ctx), store.Close(), os.RemoveAll(dir))
	// Output:
	// <nil> 0
	// <nil> <nil> <nil>
}
