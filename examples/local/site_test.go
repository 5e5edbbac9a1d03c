package main

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/matryer/is"
)

// Play itself is tested in a browser, by transport/web/test/browser/local.test.js.
func TestSite(t *testing.T) {
	pageConfig.Game = fstest.MapFS{"game.js": {}, "embed.go": {}}
	pageConfig.Art = fstest.MapFS{"wall.png": {}, "map.json": {}}
	s, err := buildSite()
	is.New(t).NoErr(err)

	t.Run("has the game's public files and the art", func(t *testing.T) {
		for name, want := range map[string]bool{"game/game.js": true, "art/wall.png": true, "game/embed.go": false, "art/map.json": false} {
			_, has := s.files[name]
			is.New(t).Equal(has, want)
		}
	})

	t.Run("has the module and the reworded page", func(t *testing.T) {
		is := is.New(t)
		is.True(bytes.HasPrefix(s.files[modulePath], []byte("\x00asm")))
		is.True(bytes.Contains(s.files["local/wasm_exec.js"], []byte("globalThis.Go")))
		page := string(s.files["index.html"])
		is.True(strings.Contains(page, "other tabs of this browser") && !strings.Contains(page, "to share"))
		is.True(strings.Contains(page, `id="link-note" hidden`))
		is.True(strings.Contains(s.policy, "script-src 'self' 'wasm-unsafe-eval';"))
	})

	t.Run("links are relative and lead somewhere", func(t *testing.T) {
		link, found := regexp.MustCompile(`(?:(?:from ?|import\(|new URL\()'|(?:src|href|data-client)=")([\w./-]+\.\w+)['"]`), 0
		for name, body := range s.files {
			if name == modulePath {
				continue
			}
			for _, m := range link.FindAllSubmatch(body, -1) {
				if path.Base(string(m[1])) == "rules.wasm" {
					continue // Only a site with rules has it, or asks for it.
				}
				found++
				to := path.Join(path.Dir(name), string(m[1]))
				if _, has := s.files[to]; m[1][0] == '/' || !has {
					t.Errorf("%s has a dead link: %s", name, m[1])
				}
				if strings.HasPrefix(to, "local/") && !strings.Contains(name, "/") {
					t.Errorf("%s, of the ordinary client, loads %s", name, to)
				}
			}
		}
		is.New(t).True(found > 20)
	})

	t.Run("what is written is what is served", func(t *testing.T) {
		is := is.New(t)
		dir, h := filepath.Join(t.TempDir(), "new", "folder"), s.handler()
		is.NoErr(s.write(dir))
		is.NoErr(s.write(dir)) // over an earlier one
		get := func(name, tag string) *httptest.ResponseRecorder {
			w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, "/"+name, nil)
			r.Header.Set("If-None-Match", tag)
			h.ServeHTTP(w, r)
			return w
		}
		for name := range s.files {
			written, err := os.ReadFile(filepath.Join(dir, name))
			is.NoErr(err)
			served := get(name, "")
			is.True(bytes.Equal(served.Body.Bytes(), written))
			is.Equal(get(name, served.Header().Get("ETag")).Code, http.StatusNotModified)
		}
		is.Equal(get("local/", "").Code, http.StatusNotFound)
		is.True(s.write(filepath.Join(dir, "index.html")) != nil) // not a folder
	})
}

func TestBuildingWithoutGoSaysSo(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, err := buildSite()
	is.New(t).True(err != nil && strings.Contains(err.Error(), "needs Go and this program's source"))
}
