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

	"github.com/tinyfps/tinyfps/room/replay"
)

const maxListed = 200

// The list is kept for listLife, or for listShare times as long as it took to make.
// Players can fill a folder with short recordings, and anyone may ask for the list.
const (
	listLife  = time.Second
	listShare = 50
	// summaryTime is the most that one list spends on reading files. Later lists read the rest.
	summaryTime = time.Second / 2
)

// A replayServer serves Config.Replays: a list at "", each file by its name, and its row of a
// list at that name with "?summary". Unlike a folder it keeps no file in memory, since
// they are many and large.
type replayServer struct {
	files fs.FS

	mu      sync.Mutex
	list    *file
	rows    map[string]listedReplay // of that list, by name
	staleAt time.Time
}

type listedReplay struct {
	Name  string    `json:"name"`
	Bytes int64     `json:"bytes"`
	Ended time.Time `json:"ended"`
	// The summary is nil for a file that cannot be read.
	*replay.Summary
}

func rowOf(info fs.FileInfo) listedReplay {
	return listedReplay{Name: info.Name(), Bytes: info.Size(), Ended: info.ModTime().UTC().Truncate(time.Second)}
}

// unfinished is package record's error for a replay whose room is still running.
type unfinished interface{ Unfinished() }

// privateSuffix ends the name of a replay that is served, but never listed.
const privateSuffix = ".private.replay"

func isReplay(name string) bool {
	return strings.HasSuffix(name, ".replay") && !strings.HasPrefix(name, ".") && !strings.ContainsAny(name, `/\`)
}

func (s *replayServer) serve(w http.ResponseWriter, r *http.Request, name string) {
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
	if r.URL.Query().Has("summary") {
		body, _ := json.Marshal(s.summarized(rowOf(info)))
		newFile("summary.json", body).ServeHTTP(w, r)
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

func (s *replayServer) latestList() *file {
	s.mu.Lock()
	defer s.mu.Unlock()
	if start := time.Now(); start.After(s.staleAt) {
		rows := s.newest()
		s.staleAt = start.Add(max(listLife, listShare*time.Since(start)))
		s.summarizeNew(rows)
		body, _ := json.Marshal(map[string][]listedReplay{"replays": rows})
		s.list = newFile("list.json", body)
	}
	return s.list
}

// summarizeNew reads only the files that the last list did not have as they are now.
func (s *replayServer) summarizeNew(rows []listedReplay) {
	last := s.rows
	s.rows = map[string]listedReplay{}
	deadline := time.Now().Add(summaryTime)
	for i, row := range rows {
		known, ok := last[row.Name]
		if !ok || known.Bytes != row.Bytes || !known.Ended.Equal(row.Ended) {
			if time.Now().After(deadline) {
				continue
			}
			known = s.summarized(row)
		}
		rows[i], s.rows[row.Name] = known, known
	}
}

func (s *replayServer) summarized(row listedReplay) listedReplay {
	f, err := s.files.Open(row.Name)
	if err != nil {
		return row
	}
	defer f.Close()
	if file, ok := f.(io.ReaderAt); ok {
		if summary, err := replay.Summarize(file, row.Bytes); err == nil {
			row.Summary = &summary
		}
	}
	return row
}

func (s *replayServer) newest() []listedReplay {
	found := []listedReplay{}
	entries, _ := fs.ReadDir(s.files, ".") // A folder that is not there yet holds none.
	for _, e := range entries {
		if !isReplay(e.Name()) || strings.HasSuffix(e.Name(), privateSuffix) {
			continue
		}
		if info, err := e.Info(); err == nil && info.Mode().IsRegular() {
			found = append(found, rowOf(info))
		}
	}
	slices.SortFunc(found, func(a, b listedReplay) int { return cmp.Or(b.Ended.Compare(a.Ended), cmp.Compare(b.Name, a.Name)) })
	return found[:min(len(found), maxListed)]
}
