package web_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/transport/web"
)

func TestArtIsServedIfItIsAPNG(t *testing.T) {
	is := is.New(t)
	file := &fstest.MapFile{Data: []byte("pixels")}
	h := web.Handler(web.Config{Art: fstest.MapFS{"walls/old moss#2.PNG": file, "map.json": file, ".hidden.png": file}})
	w := get(h, "/art/walls/old%20moss%232.PNG")
	is.Equal(w.Body.String(), "pixels")
	is.Equal(w.Header().Get("Content-Type"), "image/png")
	is.Equal(w.Header().Get("Access-Control-Allow-Origin"), "*") // or a page elsewhere could not draw it
	for _, path := range []string{"/art/map.json", "/art/.hidden.png", "/art/walls/", "/art/missing.png"} {
		is.Equal(get(h, path).Code, http.StatusNotFound)
	}
}

// A countingFS counts the files that are read whole.
type countingFS struct {
	fstest.MapFS
	reads int
}

func (c *countingFS) ReadFile(name string) ([]byte, error) {
	c.reads++
	return c.MapFS.ReadFile(name)
}

func TestTheLargestMapsArtIsReadOnceAndNotCompressedAgain(t *testing.T) {
	is := is.New(t)
	art := &countingFS{MapFS: fstest.MapFS{}}
	for i := range level.MaxTextures + 1 { // and a sky
		art.MapFS[fmt.Sprint(i, ".png")] = &fstest.MapFile{Data: make([]byte, 100)}
	}
	h := web.Handler(web.Config{Art: art})
	for range 2 {
		for name := range art.MapFS {
			is.Equal(get(h, "/art/"+name, "Accept-Encoding", "gzip").Body.Len(), 100)
		}
	}
	is.Equal(art.reads, len(art.MapFS))
}

func TestPolicyOnlyWidens(t *testing.T) {
	h := web.Handler(web.Config{Policy: `
		IMG-SRC https://a.example blob:; script-src 'wasm-unsafe-eval';;
		worker-src blob:; object-src https://b.example; img-src https://c.example;`})
	is.New(t).Equal(get(h, "/").Header().Get("Content-Security-Policy"), "default-src 'self'; "+
		"script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; "+
		"img-src 'self' data: https://a.example blob: https://c.example; connect-src 'self'; "+
		"object-src https://b.example; base-uri 'none'; form-action 'self'; worker-src 'self' 'wasm-unsafe-eval' blob:")
}

func TestASlipInThePolicyIsNamed(t *testing.T) {
	for policy, want := range map[string]string{
		"image-src https://a.example":                  `unsupported directive "image-src"`,
		"https://a.example":                            "no source",
		"img-src https://a.example, https://b.example": "has a comma",
		"script-src unsafe-eval":                       "needs single quotes",
		"img-src 'none'":                               "allows nothing",
		"img-src blob: font-src data:":                 "put a semicolon",
	} {
		if err := (web.Config{Policy: policy}).Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", policy, err, want)
		}
	}
}
