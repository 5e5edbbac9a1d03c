package web

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"
)

const maxListed = 200

// The list is kept for listLife, or for listShare times as long as it took to make.
// Players can fill a folder with short recordings, and anyone may ask for the list.
const (
	listLife  = time.Second
	listShare = 50
)

// A shelf serves Config.Replays: a list at "", and each file by its name. Unlike a
// folder it keeps no file in memory, since they are many and large.
type shelf struct {
	files fs.FS

	mu      sync.Mutex
	list    *file
	staleAt time.Time
}

type listedReplay struct {
	Name  string    `json:"name"`
	Bytes int64     `json:"bytes"`
	Ended time.Time `json:"ended"`
}

// unfinished is package record's error for a replay whose room is still running.
type unfinished interface{ Unfinished() }

// privateSuffix ends the name of a replay that is served, but never listed.
const privateSuffix = ".private.replay"

func isReplay(name string) bool {
	return strings.HasSuffix(name, ".replay") && !strings.HasPrefix(name, ".") && !strings.ContainsAny(name, `/\`)
}

func (s *shelf) serve(w http.ResponseWriter, r *http.Request, name string) {
	if name == "" {
		s.latestList().ServeHTTP(w, r)
		return
	}
	if !isReplay(name) {
		http.NotFound(w, r)
		return
	}
	info, err := fs.Stat(s.files, name)
	if errors.As(err, new(unfinished)) {
		w.Header().Set("Retry-After", "60") // By this the page tells it from one that is gone.
		w.Header().Set("Cache-Control", "no-store")
		http.Error(w, "this replay is not finished yet", http.StatusNotFound)
		return
	}
	if err != nil || !info.Mode().IsRegular() {
		http.NotFound(w, r)
		return
	}
	f, err := s.files.Open(name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	defer f.Close()
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	if seeker, ok := f.(io.ReadSeeker); ok {
		http.ServeContent(w, r, "", info.ModTime(), seeker)
	} else {
		_, _ = io.Copy(w, f) // A client that gets a part plays that part.
	}
}

func (s *shelf) latestList() *file {
	s.mu.Lock()
	defer s.mu.Unlock()
	if start := time.Now(); start.After(s.staleAt) {
		body, _ := json.Marshal(map[string][]listedReplay{"replays": s.newest()})
		s.list, s.staleAt = newFile("list.json", body), start.Add(max(listLife, listShare*time.Since(start)))
	}
	return s.list
}

func (s *shelf) newest() []listedReplay {
	found := []listedReplay{}
	entries, _ := fs.ReadDir(s.files, ".") // A folder that is not there yet holds none.
	for _, e := range entries {
		if !isReplay(e.Name()) || strings.HasSuffix(e.Name(), privateSuffix) {
			continue
		}
		if info, err := e.Info(); err == nil && info.Mode().IsRegular() {
			found = append(found, listedReplay{e.Name(), info.Size(), info.ModTime().UTC().Truncate(time.Second)})
		}
	}
	slices.SortFunc(found, func(a, b listedReplay) int { return cmp.Or(b.Ended.Compare(a.Ended), cmp.Compare(b.Name, a.Name)) })
	return found[:min(len(found), maxListed)]
}
