package host_test

import (
	"context"
	"log"
	"net/http"
	"time"

	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/host"
	"github.com/tinyfps/tinyfps/transport/host/admin"
	"github.com/tinyfps/tinyfps/transport/host/ban"
	"github.com/tinyfps/tinyfps/transport/host/metrics"
	"github.com/tinyfps/tinyfps/transport/host/proxy"
)

// A program with a mux of its own takes the parts that it wants.
func Example_parts() {
	trust := &proxy.Trust{Header: "X-Forwarded-For"}
	bans, err := ban.Open("state/bans", trust)
	if err != nil {
		log.Fatal(err)
	}
	hub, err := transport.NewHub(transport.Config{
		Admit: func(r *http.Request, a *transport.Admission) error {
			_ = trust.Admit(r, a) // It never fails.
			return bans.Admit(r, a)
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	mux := http.NewServeMux()
	mux.Handle("/rooms/", http.StripPrefix("/rooms", hub))
	go serve("127.0.0.1:8787", host.Health(hub, mux))
	go serve("127.0.0.1:9090", admin.Handler(admin.Config{Hub: hub, Bans: bans, Metrics: metrics.Handler(hub)}))
	if err := host.DrainOnSignal(context.Background(), hub, 5*time.Minute); err != nil {
		log.Print(err)
	}
}

func serve(addr string, h http.Handler) {
	server := &http.Server{Addr: addr, Handler: h, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute}
	log.Fatal(server.ListenAndServe())
}
