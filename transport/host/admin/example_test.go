package admin_test

import (
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"

	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/host/admin"
	"github.com/tinyfps/tinyfps/transport/host/metrics"
)

func ExampleHandler() {
	hub, err := transport.NewHub(transport.Config{})
	if err != nil {
		log.Fatal(err)
	}
	private := httptest.NewServer(admin.Handler(admin.Config{Hub: hub, Metrics: metrics.Handler(hub)}))
	defer private.Close()

	answer, err := http.Get(private.URL + "/rooms")
	if err != nil {
		log.Print(err)
		return
	}
	defer answer.Body.Close()
	_, _ = io.Copy(os.Stdout, answer.Body)
	// Output: []
}
