package metrics_test

import (
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"

	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/host/metrics"
)

func ExampleHandler() {
	hub, err := transport.NewHub(transport.Config{})
	if err != nil {
		log.Fatal(err)
	}
	handler := metrics.Handler(hub, func(m *metrics.Report) {
		m.Counter("ctf_captures_total", "Flags brought home.", 3, "team", "red")
		m.Counter("ctf_captures_total", "Flags brought home.", 5, "team", "blue")
	})

	scrape := httptest.NewRecorder()
	handler.ServeHTTP(scrape, httptest.NewRequest(http.MethodGet, "/metrics", nil))
	for line := range strings.Lines(scrape.Body.String()) {
		if strings.Contains(line, "ctf_") || strings.HasPrefix(line, "tinyfps_rooms") {
			fmt.Print(line)
		}
	}
	// Output:
	// # HELP ctf_captures_total Flags brought home.
	// # TYPE ctf_captures_total counter
	// ctf_captures_total{team="blue"} 5
	// ctf_captures_total{team="red"} 3
	// tinyfps_rooms 0
}
