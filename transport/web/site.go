package web

import (
	"bytes"
	"embed"
	"html/template"
	"io/fs"
	"maps"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"
)

//go:embed client
var embedded embed.FS

// Where the page finds Config.Level, and the module of Config.Rules.
const (
	lobbyMap    = "ui/page/map.json"
	rulesModule = "rules.wasm"
)

// A site routes requests to the page, our modules and the user's folders.
type site struct {
	policy  string
	build   string           // stands for the policy and own
	own     map[string]*file // by path, with no leading slash; "" is the page
	folders map[string]*folder
	replays *shelf // nil without Config.Replays
}

func newSite(c Config) (*site, error) {
	if err := c.Validate(); err != nil {
		return nil, err
	}
	policy, _ := c.policy() // it is valid
	s := &site{policy: policy, own: map[string]*file{}, folders: map[string]*folder{}}
	if c.Level != nil && !c.Level.IsHall() {
		s.own[lobbyMap] = newFile(lobbyMap, c.Level.Message())
	}
	if module, _ := c.module(); module != nil { // it is valid
		var err error
		if s.own[rulesModule], err = newZippedFile(rulesModule, module); err != nil {
			return nil, err
		}
	}
	if err := s.addOwnFiles(c); err != nil {
		return nil, err
	}
	if c.Replays != nil {
		s.replays = &shelf{files: c.Replays}
	}
	for name, files := range map[string]fs.FS{"client": c.Client, "game": c.Game, "art": c.Art} {
		if files != nil {
			s.folders[name] = &folder{files: files, cache: map[string]*file{}}
		}
	}
	return s, nil
}

// clientFiles are the same for every site, so they are trimmed and compressed once.
var clientFiles = sync.OnceValues(func() (map[string]*file, error) {
	files := map[string]*file{}
	return files, fs.WalkDir(embedded, "client", func(source string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		name := strings.TrimPrefix(source, "client/")
		body, err := embedded.ReadFile(source)
		switch {
		case path.Ext(name) == ".css":
			body = unindented(body)
		case path.Ext(name) == ".js" && name != "api.js": // which is all comments, for a game's types
			body = trimmed(body)
		}
		files[name] = newFile(name, body)
		return err
	})
})

// addOwnFiles comes last, since the page names the build.
func (s *site) addOwnFiles(c Config) error {
	const name = "index.html"
	files, err := clientFiles()
	if err != nil {
		return err
	}
	maps.Copy(s.own, files)
	page, err := fillPage(files[name].body, c, "")
	if err != nil {
		return err
	}
	s.own[name] = newFile(name, page)
	s.build = sumOf(s.own, s.policy)
	page, err = fillPage(files[name].body, c, s.build)
	s.own[name] = newFile(name, page)
	s.own[""] = s.own[name]
	return err
}

func fillPage(source []byte, c Config, build string) ([]byte, error) {
	t, err := template.New("page").Parse(string(source))
	if err != nil {
		return nil, err
	}
	var page bytes.Buffer
	importMap, _ := c.importMap()
	err = t.Execute(&page, struct {
		Config
		Build     string
		ImportMap template.HTML
	}{c, build, importMap})
	return page.Bytes(), err
}

// hostsOwn are the endings of files that a page has no use for, and that a host would
// not want to publish.
var hostsOwn = []string{".go", ".sum", ".pem", ".key", ".replay", ".part", ".log"}

// mayServe lets Config.Art be a map's own folder, with the map and all else in it, and
// Config.Game the folder that the host runs in.
func mayServe(dir, name string) bool {
	ending := strings.ToLower(path.Ext(name))
	if dir == "art" {
		return ending == ".png"
	}
	return !slices.Contains(hostsOwn, ending)
}

// open returns nil for a file that is not served.
func (s *site) open(name string) *file {
	if dir, rest, ok := strings.Cut(name, "/"); ok && s.folders[dir] != nil && mayServe(dir, rest) {
		return s.folders[dir].open(rest)
	}
	return s.own[name]
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "method not allowed", http.StatusMethodNotAllowed)
		return
	}
	name := strings.TrimPrefix(r.URL.Path, "/")
	// At "/play" the page's relative links would miss the prefix.
	if u, err := url.ParseRequestURI(r.RequestURI); name == "" && err == nil && u.Path != "" && !strings.HasSuffix(u.Path, "/") {
		to := url.URL{Path: "./" + path.Base(u.Path) + "/", RawQuery: u.RawQuery}
		w.Header().Set("Location", to.String())
		w.WriteHeader(http.StatusTemporaryRedirect)
		return
	}
	if rest, ok := strings.CutPrefix(name, "replays/"); ok && s.replays != nil {
		s.replays.serve(w, r, rest)
		return
	}
	if name == buildPath {
		serveBuild(w, r, s.build, s.open)
		return
	}
	f := s.open(name)
	if f == nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Security-Policy", s.policy)
	w.Header().Set("Referrer-Policy", "no-referrer") // the query holds the room and the ticket
	// Browsers fetch modules with CORS. Every file is public, and "*" lets no cookie through.
	w.Header().Set("Access-Control-Allow-Origin", "*")
	f.ServeHTTP(w, r)
}
