package docs

import (
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/matryer/is"
)

const module = "github.com/tinyfps/tinyfps/"

// mayImport is what each library package may import besides the standard library
// and its own internal packages. architecture.md has the same table.
var mayImport = map[string]string{
	"proto":             "",
	"level":             "",
	"level/leveltest":   "level level/internal/geom",
	"level/wad":         "level level/internal/mesh level/internal/pngfile golang.org/x/text",
	"physics":           "proto level",
	"physics/kit":       "proto physics",
	"physics/module":    "proto level physics physics/internal/manifest",
	"interp":            "proto golang.org/x/exp",
	"interp/predict":    "proto level physics interp",
	"room":              "proto level physics",
	"room/bot":          "proto level physics room room/internal/nav",
	"room/steer":        "proto level physics room room/internal/nav",
	"room/rewind":       "proto level physics room",
	"room/sight":        "proto level physics room",
	"room/entity":       "proto level physics room",
	"room/replay":       "proto level room",
	"room/match":        "proto level physics room room/internal/seat",
	"room/roomtest":     "proto level physics interp room",
	"transport":         "proto level physics room",
	"transport/folder":  "room transport transport/internal/durable transport/internal/gate golang.org/x/sys/windows",
	"transport/web":     "level physics room/replay",
	"transport/client":  "proto level physics interp interp/predict transport/internal/ws github.com/lxzan/gws golang.org/x/net/proxy",
	"transport/cluster": "proto room transport transport/internal/gate transport/internal/share transport/internal/ws github.com/nats-io/nats.go",

	"transport/host": "room transport transport/folder transport/web transport/internal/durable transport/internal/gate transport/internal/ws " +
		"transport/host/admin transport/host/ban transport/host/cert transport/host/metrics transport/host/proxy transport/host/record",
	"transport/host/admin":   "proto transport transport/host/ban transport/host/internal/network",
	"transport/host/ban":     "proto transport transport/host/proxy transport/internal/durable transport/host/internal/network golang.org/x/text",
	"transport/host/cert":    "transport/internal/durable transport/internal/gate golang.org/x/crypto/acme",
	"transport/host/metrics": "transport",
	"transport/host/proxy":   "transport transport/host/internal/network transport/internal/gate",
	"transport/host/record":  "proto room room/replay transport/internal/durable transport/internal/gate",

	"transport/webtransport": "transport/client transport/internal/gate transport/internal/ws github.com/quic-go",
}

func TestLayout(t *testing.T) {
	is := is.New(t)
	documented, exemplified := map[string]bool{}, map[string]bool{}
	for name, source := range files(t, ".go") {
		dir := path.Dir(name)
		is.True(dir != ".") // no Go file at the root
		if strings.Contains(name, "/testdata/") {
			continue
		}
		if strings.HasSuffix(name, "_test.go") {
			exemplified[dir] = exemplified[dir] || strings.Contains(source, "\nfunc Example")
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly|parser.ParseComments)
		is.NoErr(err)
		documented[dir] = documented[dir] || file.Doc != nil
		if file.Name.Name == "main" || strings.Contains(dir, "internal") {
			continue // The compiler keeps these out of what is not theirs.
		}
		allowed, known := mayImport[dir]
		if rules, _ := path.Match("examples/*/rules", dir); rules {
			allowed, known = "proto level physics physics/kit physics/module", true
		}
		if !known {
			t.Errorf("%s is in no package of the table", name)
		}
		for _, spec := range file.Imports {
			imported := strings.Trim(spec.Path.Value, `"`)
			first, _, _ := strings.Cut(imported, "/")
			standard, own := !strings.Contains(first, "."), strings.HasPrefix(imported, module+dir+"/internal/")
			if !standard && !own && !slices.ContainsFunc(strings.Fields(allowed), func(a string) bool {
				return imported == module+a || strings.Contains(a, ".") && strings.HasPrefix(imported, a)
			}) || strings.HasPrefix(dir, "room") && first == "net" && imported != "net/netip" {
				t.Errorf("%s may not import %s", name, imported)
			}
		}
	}
	for dir, ok := range documented {
		if _, library := mayImport[dir]; !ok || library && !exemplified[dir] {
			t.Errorf("%s needs a doc comment and, if it is a library, an Example", dir)
		}
	}
}
