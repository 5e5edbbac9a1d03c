package level_test

import (
	"bytes"
	"image"
	"image/png"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
)

type countingFS struct {
	fstest.MapFS
	reads int
}

func (c *countingFS) ReadFile(name string) ([]byte, error) {
	c.reads++
	return c.MapFS.ReadFile(name)
}

// A server stats an image on every request, so a tiny request must not cost a read of the whole file.
func TestAnImageIsCheckedOnlyWhenItChanges(t *testing.T) {
	is := is.New(t)
	l, err := level.Parse([]byte(strings.Replace(cell, `"ceil":3`, `"ceil":3,"ft":"moss.png"`, 1)))
	is.NoErr(err)
	var moss bytes.Buffer
	is.NoErr(png.Encode(&moss, image.NewGray(image.Rect(0, 0, 2, 2))))
	folder := &countingFS{MapFS: fstest.MapFS{"moss.png": {Data: moss.Bytes()}}}
	art := l.Art(folder)
	for range 3 {
		_, err = fs.Stat(art, "moss.png")
		is.NoErr(err)
	}
	is.Equal(folder.reads, 1)

	folder.MapFS["moss.png"].Data = moss.Bytes()[:40]
	_, err = fs.Stat(art, "moss.png")
	is.True(err != nil) // the truncated file is hidden
}
