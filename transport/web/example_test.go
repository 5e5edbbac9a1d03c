package web_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"

	"github.com/tinyfps/tinyfps/transport/web"
)

func Example() {
	// The page is at /play/, and joins the rooms that a hub serves under /rooms/.
	mux := http.NewServeMux()
	mux.Handle("/play/", http.StripPrefix("/play", web.Handler(web.Config{Rooms: "/rooms/"})))

	w := httptest.NewRecorder()
	mux.ServeHTTP(w, httptest.NewRequest(http.MethodGet, "/play/?room=demo", nil))
	fmt.Println(w.Code, w.Header().Get("Content-Type"))
	// Output: 200 text/html; charset=utf-8
}
