package web_test

import (
	"io/fs"
	"net/http"
	"os"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/transport/web"
)

func TestReplaysAreServedAndNothingElseInTheirFolder(t *testing.T) {
	is := is.New(t)
	noon := time.Date(2026, 1, 2, 12, 0, 0, 0, time.UTC)
	h := web.Handler(web.Config{Replays: fstest.MapFS{
		"old.replay":         {Data: []byte("<html>"), ModTime: noon},
		"new.replay":         {Data: []byte("abc"), ModTime: noon.Add(time.Hour)},
		"live.replay.part":   {},
		"a.private.replay":   {Data: []byte("by link")},
		".hidden.replay":     {},
		"notes.txt":          {},
		"in.replay/a.replay": {},
	}})
	is.Equal(get(h, "/replays/").Body.String(), `{"replays":[{"name":"new.replay","bytes":3,"ended":"2026-01-02T13:00:00Z"},`+
		`{"name":"old.replay","bytes":6,"ended":"2026-01-02T12:00:00Z"}]}`)
	is.Equal(get(h, "/replays/a.private.replay").Body.String(), "by link")
	old := get(h, "/replays/old.replay")
	is.Equal(old.Body.String(), "<html>")
	is.Equal(old.Header().Get("Content-Type"), "application/octet-stream")
	for _, name := range []string{"live.replay.part", ".hidden.replay", "notes.txt", "in.replay", "in.replay/a.replay", "../old.replay", "none.replay"} {
		is.Equal(get(h, "/replays/"+name).Code, http.StatusNotFound)
	}
	is.True(strings.Contains(get(h, "/").Body.String(), `href="?replay"`))

	plain := web.Handler(web.Config{})
	is.Equal(get(plain, "/replays/").Code, http.StatusNotFound)
	is.True(!strings.Contains(get(plain, "/").Body.String(), `href="?replay"`))
}

// A watchedFS counts the files that are opened, which takes time.
type watchedFS struct {
	fstest.MapFS
	opened int
}

func (c *watchedFS) Open(name string) (fs.File, error) {
	c.opened++
	time.Sleep(time.Second / 5)
	return c.MapFS.Open(name)
}

func TestAReleasesReplayIsDescribedAndReadOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		is := is.New(t)
		data, err := os.ReadFile("../../room/replay/testdata/v1.replay")
		is.NoErr(err)
		folder := &watchedFS{MapFS: fstest.MapFS{}}
		for _, name := range "abcde" {
			folder.MapFS[string(name)+".replay"] = &fstest.MapFile{Data: data}
		}
		h := web.Handler(web.Config{Replays: folder})
		for _, described := range []int{3, 5, 5} { // No list waits long.
			list := get(h, "/replays/").Body.String()
			is.Equal(strings.Count(list, `"seconds":8,"map":"Hall","players":3,"names":["Ann","Bob","Cy"]`), described)
			time.Sleep(time.Minute)
		}
		is.Equal(folder.opened, 5)
	})
}

// A slowFS takes time to list, and counts how often it is.
type slowFS struct {
	fstest.MapFS
	takes time.Duration
	lists int
}

func (s *slowFS) ReadDir(name string) ([]fs.DirEntry, error) {
	s.lists++
	time.Sleep(s.takes)
	return s.MapFS.ReadDir(name)
}

func TestListingAFolderTakesLittleOfTheHostsTime(t *testing.T) {
	for takes, inAMinute := range map[time.Duration]int{0: 55, time.Second: 2} {
		synctest.Test(t, func(t *testing.T) {
			folder := &slowFS{takes: takes}
			h := web.Handler(web.Config{Replays: folder})
			for start := time.Now(); time.Since(start) < time.Minute; time.Sleep(100 * time.Millisecond) {
				get(h, "/replays/")
			}
			is.New(t).Equal(folder.lists, inAMinute)
		})
	}
}
