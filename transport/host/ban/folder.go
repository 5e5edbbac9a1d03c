package ban

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tinyfps/tinyfps/transport/host/internal/network"
	"github.com/tinyfps/tinyfps/transport/internal/durable"
)

// A folder has a JSON file for each ban. Two hosts can then share it, as they do
// during a deploy, and neither writes over the other's bans.
type folder struct {
	dir   string
	files map[string]string // by subject: those that were found, which a person may have named
}

// load returns the bans in force by subject, and deletes the files of the others.
func (f folder) load() (map[string]Ban, error) {
	bans := map[string]Ban{}
	entries, err := os.ReadDir(f.dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".") || filepath.Ext(entry.Name()) != ".json" {
			continue
		}
		path := filepath.Join(f.dir, entry.Name())
		switch b, err := read(path); {
		case errors.Is(err, fs.ErrNotExist): // Another host has just removed it.
		case err != nil:
			return nil, fmt.Errorf("fix or remove %s: %w", path, err)
		case b.expired():
			os.Remove(path) // If it stays, it does no harm.
		case f.files[b.subject()] != "":
			return nil, fmt.Errorf("remove %s or %s, which both ban the %s", f.files[b.subject()], path, b.subject())
		default:
			bans[b.subject()], f.files[b.subject()] = b, path
		}
	}
	return bans, nil
}

func read(path string) (b Ban, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return b, err
	}
	// Windows editors and shells write byte-order marks, and UTF-16. Bad text becomes U+FFFD.
	data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err := json.Unmarshal(data, &b); err != nil {
		return b, err
	}
	if b.Until.IsZero() {
		return b, errors.New(`a ban needs "until"`)
	}
	b.Addr = network.Canonical(b.Addr)
	return b, b.check()
}

// path is a hash, since an identity may be any text.
func (f folder) path(b Ban) string {
	return cmp.Or(f.files[b.subject()], filepath.Join(f.dir, fmt.Sprintf("%.16x.json", sha256.Sum256([]byte(b.subject())))))
}

func (f folder) save(b Ban) error {
	if f.dir == "" {
		return errors.New("the server has no folder for bans")
	}
	data, err := json.Marshal(b)
	if err != nil {
		return err
	}
	return durable.Write(f.path(b), append(data, '\n'))
}

func (f folder) remove(b Ban) error {
	if f.dir == "" {
		return nil
	}
	return durable.Remove(f.path(b))
}
