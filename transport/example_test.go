package transport_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"time"

	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
)

type userKey struct{}

// Admit sees what the site's own middleware has put in the request's context.
func ExampleConfig_admit() {
	hub, err := transport.NewHub(transport.Config{
		Admit: func(r *http.Request, a *transport.Admission) error {
			user, ok := r.Context().Value(userKey{}).(string)
			if !ok {
				return transport.Refusal{Status: http.StatusUnauthorized, Text: "sign in first"}
			}
			a.Name, a.Identity.ID = user, user
			return nil
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	r := httptest.NewRequest(http.MethodGet, "/demo", nil)
	r.Header = http.Header{"Connection": {"Upgrade"}, "Upgrade": {"websocket"}, "Sec-Websocket-Version": {"13"}, "Sec-Websocket-Key": {"k"}}
	a, ok := hub.Admit(httptest.NewRecorder(), r.WithContext(context.WithValue(r.Context(), userKey{}, "Ann")))
	fmt.Println(ok, a.Room, a.Name)
	// Output: true demo Ann
}

func Example() {
	hub, err := transport.NewHub(transport.Config{
		NewRoom: func(name string) (room.Config, error) {
			if name != "duel" {
				return room.Config{}, transport.Refusal{Status: http.StatusNotFound, Text: "no such room"}
			}
			return room.Config{MaxPlayers: 2}, nil
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	mux := http.NewServeMux()
	mux.Handle("/rooms/", http.StripPrefix("/rooms", hub))
	// Serve mux. When it is time to stop:

	drain, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	defer cancel()
	_ = hub.Drain(drain) // An error means that some rooms are still running.
	stop, cancel := context.WithTimeout(context.Background(), 4*time.Second)
	defer cancel()
	err = hub.Shutdown(stop)

	fmt.Println(err)
	// Output: <nil>
}
