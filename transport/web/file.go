package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"
	"time"
)

// sumBytes is how much of a hash is kept. The page looks for that much in an ETag.
const sumBytes = 12

// A file is an immutable response, compressed on first demand.
type file struct {
	kind, sum string
	body      []byte
	zipped    func() []byte
	modified  time.Time // of a folder's file, to notice an edit
}

func newFile(name string, body []byte) *file {
	sum := sha256.Sum256(body)
	return &file{
		kind: contentType(name),
		sum:  fmt.Sprintf("%x", sum[:sumBytes]),
		body: body,
		zipped: sync.OnceValue(func() []byte {
			var out bytes.Buffer
			z, _ := gzip.NewWriterLevel(&out, gzip.BestCompression)
			_, _ = z.Write(body) // a Buffer takes everything
			_ = z.Close()
			return out.Bytes()
		}),
	}
}

// newZippedFile is newFile for a body that is given as a gzip file.
func newZippedFile(name string, zipped []byte) (*file, error) {
	z, err := gzip.NewReader(bytes.NewReader(zipped))
	if err != nil {
		return nil, err
	}
	body, err := io.ReadAll(z)
	f := newFile(name, body)
	f.zipped = func() []byte { return zipped }
	return f, err
}

func contentType(name string) string {
	ext := path.Ext(name)
	// Some systems' tables call these text/plain, which browsers refuse.
	switch ext {
	case ".js", ".mjs":
		return "text/javascript; charset=utf-8"
	case ".css":
		return "text/css; charset=utf-8"
	}
	if kind := mime.TypeByExtension(ext); kind != "" {
		return kind
	}
	return "application/octet-stream"
}

func (f *file) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h, body, tag := w.Header(), f.body, f.sum
	// A PNG is compressed already, and a map may have thousands.
	if f.kind != "image/png" && acceptsGzip(r) && r.Header.Get("Range") == "" && len(f.zipped()) < len(body) {
		body, tag = f.zipped(), tag+"-gzip"
		h.Set("Content-Encoding", "gzip")
	}
	h.Set("Content-Type", f.kind)
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Cache-Control", "no-cache") // names carry no version, so ask each time
	h.Set("ETag", `"`+tag+`"`)
	h.Add("Vary", "Accept-Encoding")
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(body))
}

func acceptsGzip(r *http.Request) bool {
	for coding := range strings.SplitSeq(strings.ToLower(r.Header.Get("Accept-Encoding")), ",") {
		name, weight, _ := strings.Cut(strings.ReplaceAll(coding, " ", ""), ";q=")
		if name == "gzip" {
			q, err := strconv.ParseFloat(weight, 64)
			return err != nil || q > 0
		}
	}
	return false
}

// A folder serves a user's files, and reads one again when it has changed, so
// that a game on disk can be edited while the server runs.
type folder struct {
	files fs.FS
	mu    sync.Mutex
	cache map[string]*file
	taken int // bytes that have gone into the cache since it was last empty
}

// maxCached bounds the cache where a file system has many names for one file. Each
// entry counts as its body and entrySize more.
const maxCached, entrySize = 128 << 20, 4 << 10

// open returns nil for what is missing, hidden or not a plain file.
func (d *folder) open(name string) *file {
	if !fs.ValidPath(name) || strings.Contains("/"+name, "/.") {
		return nil
	}
	info, err := fs.Stat(d.files, name)
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if f := d.cache[name]; f != nil && f.modified.Equal(info.ModTime()) && int64(len(f.body)) == info.Size() {
		return f
	}
	body, err := fs.ReadFile(d.files, name)
	if err != nil {
		return nil
	}
	if d.taken >= maxCached {
		clear(d.cache)
		d.taken = 0
	}
	d.taken += len(body) + entrySize
	f := newFile(name, body)
	f.modified = info.ModTime()
	d.cache[name] = f
	return f
}
