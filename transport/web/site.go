package web

import (
	"embed"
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

// rulesModule is where the client finds the module of Config.Rules.
const rulesModule = "rules.wasm"

// A site routes requests to the page, our modules and the user's folders.
type site struct {
	policy  string
	build   string           // stands for the policy and own
	own     map[string]*file // by path, with no leading slash; "" is the page
	folders map[string]*folder
	replays *replayServer // nil without Config.Replays
}

func newSite(c Config) (*site, error) {
	if err := c.Validate(); err != nil {
		return nil, err
	}
	policy, _ := c.policy() // it is valid
	s := &site{policy: policy, own: map[string]*file{}, folders: map[string]*folder{}}
	if c.hasLobbyMap() {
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
		s.replays = &replayServer{files: c.Replays}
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
	s.build = sumOf(s.own, s.policy+string(c.fillPage(files[name].body, "")))
	s.own[name] = newFile(name, c.fillPage(files[name].body, s.build))
	s.own[""] = s.own[name]
	return nil
}

// Config.Game may be the folder that the server runs in, so a server's own files are never served:
// source, keys, logs, replays, and the saved rooms, bans and certificates of package host.
var (
	privateEndings = []string{".go", ".sum", ".pem", ".key", ".log", ".replay", ".part", ".room", ".aside"}
	privateFolders = []string{"acme", "bans"}
)

// mayServe reports whether a file in one of the user's folders is public. Config.Art may be
// a map's own folder, so only its images are.
func mayServe(dir, name string) bool {
	name = strings.ToLower(name)
	if dir == "art" {
		return path.Ext(name) == ".png"
	}
	return !slices.Contains(privateEndings, path.Ext(name)) && !slices.Contains(privateFolders, path.Base(path.Dir(name)))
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
	// A client that is reconnecting sends this to its room's URL. That reaches the page's
	// handler on a server that routes only WebSocket upgrades to the hub.
	if r.Method == http.MethodHead && r.URL.RawQuery == "_probe" {
		w.WriteHeader(http.StatusNoContent)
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
