package admin

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"runtime"
	"runtime/pprof"
	"runtime/trace"
	"strconv"
	"time"
)

// addProfiles serves what "go tool pprof" and "go tool trace" read. Importing
// net/http/pprof would also put them on [http.DefaultServeMux], which a program
// may serve to the public.
func addProfiles(mux *http.ServeMux) {
	mux.HandleFunc("GET /debug/pprof/{$}", listProfiles)
	mux.HandleFunc("GET /debug/pprof/{name}", serveProfile)
	mux.Handle("GET /debug/pprof/profile", timed("30", pprof.StartCPUProfile, pprof.StopCPUProfile))
	mux.Handle("GET /debug/pprof/trace", timed("1", trace.Start, trace.Stop))
}

func listProfiles(w http.ResponseWriter, _ *http.Request) {
	fmt.Fprintln(w, "profile?seconds=30\ntrace?seconds=1")
	for _, p := range pprof.Profiles() {
		fmt.Fprintln(w, p.Name())
	}
}

func serveProfile(w http.ResponseWriter, r *http.Request) {
	profile := pprof.Lookup(r.PathValue("name"))
	if profile == nil {
		http.NotFound(w, r)
		return
	}
	if r.FormValue("seconds") != "" {
		http.Error(w, "this profile has no duration: take two, and compare them with pprof's -base", http.StatusBadRequest)
		return
	}
	if r.FormValue("gc") != "" {
		runtime.GC()
	}
	debug, _ := strconv.Atoi(r.FormValue("debug")) // Anything else asks for the binary form.
	_ = profile.WriteTo(w, debug)                  // Only a reader that has left can fail it.
}

// timed serves a profile that runs for the request's "seconds".
func timed(defaultSeconds string, start func(io.Writer) error, stop func()) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		length, err := time.ParseDuration(cmp.Or(r.FormValue("seconds"), defaultSeconds) + "s")
		if err != nil || length <= 0 {
			http.Error(w, "seconds must be a number above 0", http.StatusBadRequest)
			return
		}
		w.Header().Set("Content-Type", "application/octet-stream")
		if err := start(w); err != nil {
			http.Error(w, err.Error(), http.StatusConflict)
			return
		}
		defer stop()
		select {
		case <-time.After(length):
		case <-r.Context().Done():
		}
	}
}
