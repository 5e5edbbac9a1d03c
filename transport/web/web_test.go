package web_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/web"
)

// get asks h for a path, with header names and values in turn.
func get(h http.Handler, path string, header ...string) *httptest.ResponseRecorder {
	r := httptest.NewRequest(http.MethodGet, path, nil)
	for i := 0; i < len(header); i += 2 {
		r.Header.Set(header[i], header[i+1])
	}
	w := httptest.NewRecorder()
	h.ServeHTTP(w, r)
	return w
}

// It follows the page's links and its imports, static or not, so the lobby and
// any new module count without being listed.
func TestWhatPlayLoadsIsWithinItsBudget(t *testing.T) {
	is := is.New(t)
	h := web.Handler(web.Config{})
	link := regexp.MustCompile(`(?m)(?:(?:src|href|data-client)="|^(?:import|export|\}).*\bfrom ?'|(?:import\(|new URL\()')([\w./-]+\.(?:js|css))["']`)
	// A page loads these only for the named reason. What a phone needs is counted.
	var optional []string
	for _, names := range map[string]string{
		"a key or a parameter": "ui/graph ui/settings-panel ui/rebinding net/netsim",
		"a gamepad":            "input/gamepad input/rest",
		"rebound controls":     "input/keymap",
		"a pool":               "ui/page/rooms",
		"a game":               "ui/scene ui/page/faults ui/page/origins ui/page/imports ui/page/files",
		"rules":                "net/interp/events net/rules/ledger net/rules/loader net/rules/module net/rules/play net/rules/shots net/rules/wire",
		"actors":               "net/actors/actors net/actors/wire render/actors",
		"art or map markers":   "render/markers render/art/art render/art/images render/art/pictures render/art/sky",
		"slopes or slabs": "net/physics/room net/physics/slope " +
			"render/relief/cuts render/relief/faces render/relief/posts render/relief/relief render/relief/slabs",
		"replays": "replay ui/page/recent ui/page/replays " +
			"replay/bar replay/core replay/file replay/game replay/hud replay/keys replay/playback replay/styles",
		"WebTransport": "net/webtransport/choose net/webtransport/link net/webtransport/uplink net/webtransport/downlink net/webtransport/frame",
	} {
		for name := range strings.FieldsSeq(names) {
			optional = append(optional, name+".js")
		}
	}
	seen, total := map[string]bool{"": true}, 0
	for queue := []string{""}; len(queue) > 0; queue = queue[1:] {
		name := queue[0]
		w := get(h, "/"+name, "Accept-Encoding", "gzip")
		is.Equal(w.Code, http.StatusOK)
		if !slices.Contains(optional, name) {
			total += w.Body.Len()
		}
		for _, m := range link.FindAllStringSubmatch(get(h, "/"+name).Body.String(), -1) {
			if next := path.Join(path.Dir(name), m[1]); !seen[next] {
				seen[next] = true
				queue = append(queue, next)
			}
		}
	}
	t.Logf("%d files, %d bytes gzipped", len(seen)-len(optional), total)
	forOtherPages := []string{"api.js", "connect.js"}
	is.NoErr(fs.WalkDir(os.DirFS("client"), ".", func(name string, _ fs.DirEntry, err error) error {
		if strings.HasPrefix(name, "kit/") {
			is.True(!seen[name]) // Only a game imports the kit.
		} else if strings.HasSuffix(name, ".js") && !seen[name] && !slices.Contains(forOtherPages, name) {
			t.Errorf("%s is dead, or loads in a way that this test does not count", name)
		}
		return err
	}))
	is.True(total < 108_000)
}

// A browser may remember a failed import, and net/demand.js can give a new address
// only to the module that it asks for. So all that such a module imports must have
// arrived with the module that asks.
func TestWhatLoadsOnDemandImportsNothingNew(t *testing.T) {
	is := is.New(t)
	static := regexp.MustCompile(`(?m)^(?:import|export|\}) (?:.* )?from '([\w./-]+)'`)
	onDemand := regexp.MustCompile(`new URL\('([\w./-]+\.js)', import\.meta\.url\)`)
	named := func(pattern *regexp.Regexp, module string) (names []string) {
		source, err := os.ReadFile("client/" + module)
		is.NoErr(err)
		for _, m := range pattern.FindAllSubmatch(source, -1) {
			names = append(names, path.Join(path.Dir(module), string(m[1])))
		}
		return names
	}
	checked := 0
	for _, entry := range []string{"index.js", "replay.js", "ui/page/page.js"} {
		loaded := []string{entry}
		for i := 0; i < len(loaded); i++ {
			for _, name := range named(static, loaded[i]) {
				if !slices.Contains(loaded, name) {
					loaded = append(loaded, name)
				}
			}
		}
		for _, asker := range loaded {
			for _, lazy := range named(onDemand, asker) {
				checked++
				for _, name := range named(static, lazy) {
					if !slices.Contains(loaded, name) {
						t.Errorf("%s imports %s, which %s does not load: have %s ask for both", lazy, name, entry, asker)
					}
				}
			}
		}
	}
	is.True(checked > 0)
}

func TestGzipAndETags(t *testing.T) {
	is := is.New(t)
	h := web.Handler(web.Config{})
	plain, zipped := get(h, "/index.js"), get(h, "/index.js", "Accept-Encoding", "br, GZIP;q=0.5")
	is.Equal(plain.Header().Get("Content-Type"), "text/javascript; charset=utf-8")
	is.Equal(plain.Header().Get("Content-Encoding"), "")
	is.Equal(zipped.Header().Get("Content-Encoding"), "gzip")
	is.Equal(zipped.Header().Get("Vary"), "Accept-Encoding")
	z, err := gzip.NewReader(zipped.Body)
	is.NoErr(err)
	body, err := io.ReadAll(z)
	is.NoErr(err)
	is.True(bytes.Equal(body, plain.Body.Bytes()))
	is.Equal(get(h, "/index.js", "Accept-Encoding", "gzip; q=0").Header().Get("Content-Encoding"), "")

	tag := zipped.Header().Get("ETag")
	is.Equal(get(h, "/index.js", "Accept-Encoding", "gzip", "If-None-Match", tag).Code, http.StatusNotModified)
	is.Equal(get(h, "/index.js", "If-None-Match", tag).Code, http.StatusOK) // another encoding, another tag
	is.Equal(get(h, "/ui/page/page.js", "Accept-Encoding", "gzip", "If-None-Match", tag).Code, http.StatusOK)
}

func TestPageCarriesItsConfigAsText(t *testing.T) {
	is := is.New(t)
	w := get(web.Handler(web.Config{Rooms: "wss://rooms.example:8443/r", Title: "<b>&"}), "/")
	is.Equal(w.Header().Get("Content-Type"), "text/html; charset=utf-8")
	is.True(strings.Contains(w.Body.String(), "<title>&lt;b&gt;&amp;</title>"))
	is.True(strings.Contains(w.Body.String(), `data-rooms="wss://rooms.example:8443/r/"`))
	policy := w.Header().Get("Content-Security-Policy")
	is.True(strings.Contains(policy, "connect-src 'self' wss://rooms.example:8443 https://rooms.example:8443;"))
	is.True(!strings.Contains(policy, "unsafe"))
	is.Equal(w.Header().Get("Referrer-Policy"), "no-referrer")
}

func TestOtherOriginsMayImportEveryModule(t *testing.T) {
	is := is.New(t)
	h := web.Handler(web.Config{Game: fstest.MapFS{"game.js": {}}, Client: fstest.MapFS{"index.js": {}}})
	for _, path := range []string{"/index.js", "/connect.js", "/net/session.js", "/game/game.js", "/client/index.js"} {
		w := get(h, path, "Origin", "https://elsewhere.example")
		is.Equal(w.Code, http.StatusOK)
		is.Equal(w.Header().Get("Access-Control-Allow-Origin"), "*")
	}
}

func TestPrefixes(t *testing.T) {
	is := is.New(t)
	h := web.Handler(web.Config{})
	for _, prefix := range []string{"/a/play", "/a/play/"} {
		is.Equal(get(http.StripPrefix(prefix, h), "/a/play/").Code, http.StatusOK)
		is.Equal(get(http.StripPrefix(prefix, h), "/a/play/index.js").Code, http.StatusOK)
	}
	w := get(http.StripPrefix("/a/play", h), "/a/play?room=x")
	is.Equal(w.Code, http.StatusTemporaryRedirect)
	is.Equal(w.Header().Get("Location"), "./play/?room=x")
}

// The answer must be a success, or the browser logs an error at each reconnection.
func TestAReconnectingClientsProbeSucceeds(t *testing.T) {
	is := is.New(t)
	hub, err := transport.NewHub(transport.Config{})
	is.NoErr(err)
	defer func() { is.NoErr(hub.Shutdown(t.Context())) }()
	for _, h := range []http.Handler{hub, web.Handler(web.Config{})} {
		w := httptest.NewRecorder()
		h.ServeHTTP(w, httptest.NewRequest(http.MethodHead, "/a-room?_probe", nil))
		is.Equal(w.Code, http.StatusNoContent)
	}
}

func TestOnlyTheClientIsServed(t *testing.T) {
	is := is.New(t)
	h := web.Handler(web.Config{Game: fstest.MapFS{"game.js": {}, ".env": {}, "art/.git/config": {}, "art/a.svg": {}, "main.go": {}, "tls/privkey.PEM": {}}})
	is.Equal(get(h, "/game/art/a.svg").Code, http.StatusOK)
	for _, path := range []string{"/package.json", "/client/index.js", "/game/", "/game/art", "/game/.env", "/game/main.go", "/game/tls/privkey.PEM", "/game/art/.git/config", "/game/../index.js"} {
		is.Equal(get(h, path).Code, http.StatusNotFound)
	}
	w := httptest.NewRecorder()
	h.ServeHTTP(w, httptest.NewRequest(http.MethodPost, "/", nil))
	is.Equal(w.Code, http.StatusMethodNotAllowed)
}

// The saved rooms hold resume tokens, the certificate cache private keys, and the bans addresses.
func TestAStateFolderInsideTheGameIsNotServed(t *testing.T) {
	private := []string{"state/rooms/a.room", "state/rooms/1-a.aside", "state/acme/game.example", "state/acme/acme_account+key", "state/bans/a.json"}
	game := fstest.MapFS{"game.js": {}}
	for _, name := range private {
		game[name] = &fstest.MapFile{}
	}
	h := web.Handler(web.Config{Game: game})
	for _, name := range private {
		is.New(t).Equal(get(h, "/game/"+name).Code, http.StatusNotFound)
	}
}

func TestNoTemplatePackageIsLinked(t *testing.T) {
	is := is.New(t)
	deps, err := exec.Command("go", "list", "-deps", "../../examples/mux").Output()
	is.NoErr(err)
	is.True(!bytes.Contains(deps, []byte("text/template"))) // It would add over 2 MB to every program.
}

func TestAnEditedGameIsServedAfresh(t *testing.T) {
	is := is.New(t)
	game := fstest.MapFS{"game.js": {Data: []byte("one")}}
	h := web.Handler(web.Config{Game: game})
	tag := get(h, "/game/game.js").Header().Get("ETag")
	game["game.js"] = &fstest.MapFile{Data: []byte("two"), ModTime: time.Unix(1, 0)}
	is.Equal(get(h, "/game/game.js", "If-None-Match", tag).Body.String(), "two")
}

func TestBadConfigNamesItsField(t *testing.T) {
	for _, c := range []struct {
		field  string
		config web.Config
	}{
		{"Rooms", web.Config{Rooms: "https://rooms.example/"}},
		{"Rooms", web.Config{Rooms: "//rooms.example/"}},
		{"Rooms", web.Config{Rooms: "ws://a;b/"}},
		{"Rooms", web.Config{Rooms: "/rooms?x"}},
		{"Rooms", web.Config{Rooms: "%"}},
		{"Client", web.Config{Client: fstest.MapFS{"dist/index.js": {}}}},
		{"Renderer", web.Config{Renderer: "renderer.js"}},
		{"Renderer", web.Config{Renderer: "renderer.js", Game: fstest.MapFS{"game.js": {}}}},
		{"Imports", web.Config{Imports: map[string]string{"three": "game/three.js"}}},
		{"Imports", web.Config{Imports: map[string]string{"three/": "./game/three"}}},
		{"Game", web.Config{Game: fstest.MapFS{"game.js/x": {}}}},
	} {
		is := is.New(t)
		err := c.config.Validate()
		is.True(err != nil && strings.Contains(err.Error(), "Config."+c.field))
		w := get(web.Handler(c.config), "/")
		is.Equal(w.Code, http.StatusInternalServerError)
		is.True(strings.Contains(w.Body.String(), "Config."+c.field))
	}
}

func TestTheManualsGamesAreThoseThatBrowserTestsPlay(t *testing.T) {
	is := is.New(t)
	for file, page := range map[string]string{
		"game/game.js": "reference/javascript.md", "controls/scoreboard.js": "guides/browser.md",
	} {
		manual, err := os.ReadFile("../../docs/" + page)
		is.NoErr(err)
		game, err := os.ReadFile("test/testdata/" + file)
		is.NoErr(err)
		is.True(bytes.Contains(manual, game))
	}
}
