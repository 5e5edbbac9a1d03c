package folder_test

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport"
	"github.com/tinyfps/tinyfps/transport/folder"
)

type rig struct {
	*is.I
	*folder.Folder
	t   testing.TB
	hub *transport.Hub // the latest
	dir string
	log strings.Builder
}

func open(t testing.TB, dir string) *rig {
	r := &rig{I: is.New(t), t: t, dir: dir}
	var err error
	r.Folder, err = folder.Open(dir, slog.New(slog.NewTextHandler(&r.log, nil)))
	r.NoErr(err)
	t.Cleanup(func() { r.Close() })
	return r
}

func (r *rig) claim(name string) transport.Claim {
	c, err := r.Claim(r.t.Context(), name)
	r.NoErr(err)
	return c
}

// save gives a room its name as its data.
func (r *rig) save(name string, maps map[string][]byte) {
	c := r.claim(name)
	defer c.Release()
	r.NoErr(c.Save(r.t.Context(), []byte(name), maps))
}

func (r *rig) names() []string {
	names, err := r.Names(r.t.Context())
	r.NoErr(err)
	slices.Sort(names)
	return names
}

func (r *rig) files(pattern string) []string {
	files, err := filepath.Glob(filepath.Join(r.dir, pattern))
	r.NoErr(err)
	return files
}

func TestAnyNameIsAPrivateFileOfItsOwn(t *testing.T) {
	parent := t.TempDir()
	r := open(t, filepath.Join(parent, "rooms"))
	names := []string{"../up", "/etc/x", "A", "CON", "a", "a\x00\n\xff", `b\c:d`, "e\u0301", strings.Repeat("long", 1000), "\u00e9"}
	for _, name := range names {
		r.save(name, nil)
	}
	r.Equal(r.names(), names)
	for _, name := range names {
		data, _, err := r.claim(name).Load(t.Context())
		r.True(err == nil && string(data) == name)
	}
	r.Equal(len(r.files("../*")), 1)
	for _, file := range append(r.files("*"), r.dir) {
		info, err := os.Stat(file)
		r.NoErr(err)
		r.True(info.Mode()&0o077 == 0 || runtime.GOOS == "windows")
		r.True(len(info.Name()) < 64 && info.Name() == strings.ToLower(info.Name()))
	}
	r.True(r.claim(strings.Repeat("x", 1<<16)).Save(t.Context(), nil, nil) != nil)
}

func TestOnlyOneHasARoom(t *testing.T) {
	if runtime.GOOS != "linux" && runtime.GOOS != "windows" {
		t.Skip("locks belong to the process")
	}
	old := open(t, t.TempDir())
	next, ctx := open(t, old.dir), t.Context()
	released, closed := old.claim("a"), old.claim("b")
	old.NoErr(errors.Join(released.Save(ctx, []byte("old"), nil), closed.Save(ctx, []byte("old"), nil)))
	for _, r := range []*rig{old, next} {
		_, err := r.Claim(ctx, "a")
		r.True(errors.Is(err, transport.ErrClaimed) && r.names() == nil)
	}
	released.Release()
	next.Equal(next.names(), []string{"a"})
	old.NoErr(old.Close())
	for name, lost := range map[string]transport.Claim{"a": released, "b": closed} {
		c := next.claim(name)
		for _, err := range []error{lost.Save(ctx, nil, nil), lost.SetCrashes(ctx, 2), lost.SetAside(ctx), lost.Delete(ctx)} {
			old.True(errors.Is(err, transport.ErrClaimed))
		}
		data, crashes, err := c.Load(ctx)
		next.True(err == nil && string(data) == "old" && crashes == 0)
	}
}

func TestDamagedFilesAreSetAsideAndBounded(t *testing.T) {
	r := open(t, t.TempDir())
	r.save("whole", nil)
	whole, err := os.ReadFile(r.files("*.room")[0])
	r.NoErr(err)
	path := func(n int) string { return filepath.Join(r.dir, fmt.Sprintf("%032x.room", n)) }
	for n := range 40 { // cut short, or under another room's name
		r.NoErr(os.WriteFile(path(n), whole[:min(n, len(whole))], 0o600))
	}
	r.NoErr(os.Mkdir(path(40), 0o700))
	r.NoErr(os.WriteFile(filepath.Join(r.dir, "notes.room"), nil, 0o600))
	r.Equal(r.names(), []string{"whole"})
	r.Equal([]int{len(r.files("*.room")), len(r.files("*.aside"))}, []int{2, 32})
	r.Equal(strings.Count(r.log.String(), "aside"), 10)
}

func TestOtherFilesAreLeftAlone(t *testing.T) {
	r := open(t, t.TempDir())
	others := []string{"e1m1.map", ".news", "0.aside"}
	for _, name := range others {
		path := filepath.Join(r.dir, name)
		r.NoErr(errors.Join(os.WriteFile(path, nil, 0o600), os.Chtimes(path, time.Time{}, time.Now().Add(-time.Hour))))
	}
	for n := range 33 {
		r.NoErr(os.WriteFile(filepath.Join(r.dir, fmt.Sprintf("%032x.room", n)), nil, 0o600))
	}
	r.names()
	for _, name := range others {
		r.Equal(len(r.files(name)), 1)
	}
}

func TestAMapIsStoredOnceUntilNoRoomUsesIt(t *testing.T) {
	r, ctx := open(t, t.TempDir()), t.Context()
	id := func(data string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(data))) }
	used, unused := map[string][]byte{id("used"): []byte("used")}, map[string][]byte{id("unused"): []byte("unused")}
	r.save("a", unused)
	r.save("a", used)
	r.NoErr(os.WriteFile(filepath.Join(r.dir, ".new1"), nil, 0o600))
	for _, file := range r.files("*") {
		r.NoErr(os.Chtimes(file, time.Time{}, time.Now().Add(-time.Hour)))
	}
	r.save("b", used)
	r.names()
	r.True(len(r.files("*.map")) == 1 && r.files(".new*") == nil)

	c := r.claim("a")
	r.NoErr(os.WriteFile(r.files("*.map")[0], []byte("changed"), 0o600))
	c.DiscardMap(ctx, id("used"))
	for _, id := range []string{id("used"), id("unused")} {
		data, err := c.LoadMap(ctx, id)
		r.True(data == nil && err == nil)
	}
	r.save("b", used)
	data, err := c.LoadMap(ctx, id("used"))
	r.True(err == nil && string(data) == "used")
	r.True(c.Save(ctx, nil, map[string][]byte{"../up": nil}) != nil)
}

// FuzzRoomFile replaces a room's file with any bytes. The folder must load and list the room, or else report
// the file as damaged and set it aside.
func FuzzRoomFile(f *testing.F) {
	seed := open(f, f.TempDir())
	seed.save("room", nil)
	file := seed.files("*.room")[0]
	whole, err := os.ReadFile(file)
	seed.NoErr(err)
	f.Add(whole)
	f.Add(whole[:len(whole)/2])
	f.Fuzz(func(t *testing.T, content []byte) {
		r := open(t, t.TempDir())
		r.NoErr(os.WriteFile(filepath.Join(r.dir, filepath.Base(file)), content, 0o600))
		c := r.claim("room")
		data, _, err := c.Load(t.Context())
		c.Release()
		if err == nil {
			r.True(bytes.HasSuffix(content, append([]byte("room"), data...)))
			r.Equal(r.names(), []string{"room"})
		} else {
			r.True(errors.Is(err, room.ErrDamaged) && r.names() == nil && len(r.files("*.aside")) == 1)
		}
	})
}
