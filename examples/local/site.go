package main

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"

	"github.com/tinyfps/tinyfps/transport/web"
)

//go:embed site
var embedded embed.FS

const modulePath = "local/room.wasm"

// pageConfig is where a game sets its Game, Art and Rules.
var pageConfig = web.Config{Policy: "script-src 'wasm-unsafe-eval'"}

// A link to a local room is of no use to a friend, so the lobby must neither offer it
// to share nor advise on a better address.
var localWording = strings.NewReplacer(
	"Link to share", "Link for other tabs of this browser",
	"The link to share", "The link for other tabs of this browser",
	`id="link-note"`, `id="link-note" hidden`,
)

// A site is the ordinary page and client, with local rooms behind them.
type site struct {
	files  map[string][]byte // by path, with no leading slash
	policy string            // the Content-Security-Policy to serve them with
}

func buildSite() (*site, error) {
	module, support, err := compileRoom()
	if err != nil {
		return nil, err
	}
	s := &site{files: map[string][]byte{modulePath: module, "local/wasm_exec.js": support}}
	if err := s.addPage(); err != nil {
		return nil, err
	}
	return s, fs.WalkDir(embedded, "site", func(name string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			s.files[strings.TrimPrefix(name, "site/")], err = embedded.ReadFile(name)
		}
		return err
	})
}

// addPage copies what package web serves. Its handler lists nothing, so the
// names come from its source.
func (s *site) addPage() error {
	source, err := goCommand("list", "-f", "{{.Dir}}", repository+"/transport/web")
	if err != nil {
		return err
	}
	config := pageConfig
	if config.Client, err = fs.Sub(embedded, "site/client"); err != nil {
		return err
	}
	if err := config.Validate(); err != nil {
		return err
	}
	page := web.Handler(config)
	if config.Rules != nil {
		if err := s.addAnswer(page, "rules.wasm"); err != nil {
			return err
		}
	}
	for prefix, files := range map[string]fs.FS{"": os.DirFS(filepath.Join(source, "client")), "game/": config.Game, "art/": config.Art} {
		if err := s.addAnswers(page, prefix, files); err != nil {
			return err
		}
	}
	s.files["index.html"] = []byte(localWording.Replace(string(s.files["index.html"])))
	return nil
}

// addAnswers copies the files that the page's handler serves under a prefix.
func (s *site) addAnswers(page http.Handler, prefix string, files fs.FS) error {
	if files == nil {
		return nil
	}
	return fs.WalkDir(files, ".", func(name string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		return s.addAnswer(page, prefix+name)
	})
}

// addAnswer copies one file from the page's handler.
func (s *site) addAnswer(page http.Handler, name string) error {
	answer := httptest.NewRecorder()
	page.ServeHTTP(answer, httptest.NewRequest(http.MethodGet, "/"+name, nil))
	if answer.Code == http.StatusNotFound { // The handler keeps it private, as it does Go source.
		return nil
	}
	if answer.Code != http.StatusOK {
		return fmt.Errorf("copying the client's %s: %s", name, bytes.TrimSpace(answer.Body.Bytes()))
	}
	s.files[name] = answer.Body.Bytes()
	s.policy = answer.Header().Get("Content-Security-Policy")
	return nil
}

// write replaces the site's files in dir, and leaves any others alone.
func (s *site) write(dir string) error {
	for name, body := range s.files {
		to := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(to, body, 0o666); err != nil {
			return err
		}
	}
	return nil
}
