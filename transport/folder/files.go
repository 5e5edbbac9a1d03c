package folder

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"syscall"
	"time"

	"github.com/tinyfps/tinyfps/room"
	"github.com/tinyfps/tinyfps/transport/internal/durable"
)

// A room's file has the magic, a byte that counts its crashes, the length of its name in two
// big-endian bytes, that name, and the hub's data. A map's file is the map, and is named by its SHA-256.
const (
	magic     = "tinyfps folder 1\n"
	crashesAt = len(magic)
	nameAt    = crashesAt + 1 + 2
	maxName   = 1<<16 - 1
	// maxFile keeps a stray file from filling the memory.
	maxFile = 256 << 20

	mapSuffix   = ".map"
	asideSuffix = ".aside"
	// maxAside is how many files that were set aside are kept.
	maxAside = 32
)

// Only files with exactly these names are ever tidied away, since the folder may hold others.
var (
	mapFile   = regexp.MustCompile(`^[0-9a-f]{64}` + regexp.QuoteMeta(mapSuffix) + `$`)
	asideFile = regexp.MustCompile(`^[0-9.-]+-[0-9a-f]{32}` + regexp.QuoteMeta(asideSuffix) + `$`)
	draftFile = regexp.MustCompile(`^` + regexp.QuoteMeta(durable.DraftPrefix) + `[0-9]+$`)
)

// files reads and writes those of one folder. The caller has the lock of any room that it changes.
type files struct {
	dir string
	// adding lets the first of many rooms on a new map write it for all.
	adding sync.Mutex
}

func (f *files) path(k key) string { return filepath.Join(f.dir, k.file()) }

// read returns the start of a file, up to a number of bytes. An error wraps [room.ErrDamaged] if
// it is the file's fault, so that another try would be no use.
func read(path string, most int64) ([]byte, error) {
	info, err := os.Lstat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > maxFile {
		return nil, fmt.Errorf("%w: %s is not a regular file of at most %d MiB", room.ErrDamaged, path, maxFile>>20)
	}
	file, err := os.Open(path)
	if err == nil {
		defer file.Close()
		data := make([]byte, min(info.Size(), most))
		if _, err = io.ReadFull(file, data); err == nil {
			return data, nil
		}
	}
	if errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EIO) {
		err = fmt.Errorf("%w: %w", room.ErrDamaged, err)
	}
	return nil, err
}

// readRoom reads up to a number of bytes of a room's file.
func (f *files) readRoom(k key, most int64) (name string, crashes int, data []byte, err error) {
	if data, err = read(f.path(k), most); err != nil {
		return "", 0, nil, err
	}
	if len(data) >= nameAt && bytes.HasPrefix(data, []byte(magic)) {
		end := nameAt + int(binary.BigEndian.Uint16(data[crashesAt+1:]))
		if name := string(data[nameAt:min(end, len(data))]); end <= len(data) && keyOf(name) == k {
			return name, int(data[crashesAt]), data[end:], nil
		}
	}
	return "", 0, nil, fmt.Errorf("%w, or is from a later build: %s has the wrong header", room.ErrDamaged, f.path(k))
}

func (f *files) readName(k key) (string, error) {
	name, _, _, err := f.readRoom(k, int64(nameAt+maxName))
	return name, err
}

func (f *files) writeRoom(name string, data []byte) error {
	if len(name) > maxName || nameAt+len(name)+len(data) > maxFile {
		return fmt.Errorf("folder: the room has a name of %d bytes and %d bytes of state, want at most %d bytes and %d MiB", len(name), len(data), maxName, maxFile>>20)
	}
	header := binary.BigEndian.AppendUint16([]byte(magic+"\x00"), uint16(len(name)))
	return durable.Write(f.path(keyOf(name)), slices.Concat(header, []byte(name), data))
}

// writeCrashes changes one byte in place, which is atomic and needs no space.
func (f *files) writeCrashes(k key, crashes int) error {
	file, err := os.OpenFile(f.path(k), os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = file.WriteAt([]byte{byte(crashes)}, int64(crashesAt))
	return errors.Join(err, file.Close())
}

// setAside renames a room's file, and deletes the oldest of those that are too many.
func (f *files) setAside(k key) error {
	name := fmt.Sprintf("%s-%s%s", time.Now().UTC().Format("20060102-150405.000000"), k, asideSuffix)
	if err := os.Rename(f.path(k), filepath.Join(f.dir, name)); err != nil {
		return err
	}
	entries, err := os.ReadDir(f.dir) // by name, and so by time
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return !asideFile.MatchString(e.Name()) })
	for _, old := range entries[:max(len(entries)-maxAside, 0)] {
		_ = os.Remove(filepath.Join(f.dir, old.Name())) // Another room may have been quicker.
	}
	return err
}

func (f *files) mapPath(id string) (string, error) {
	if digest, err := hex.DecodeString(id); err != nil || len(digest) != sha256.Size {
		return "", fmt.Errorf("folder: %q is not the id of a map", id)
	}
	return filepath.Join(f.dir, id+mapSuffix), nil
}

// keepMap makes sure that the folder has a map, and dates its file to show that it is in use.
func (f *files) keepMap(id string, data []byte) error {
	path, err := f.mapPath(id)
	if err != nil {
		return err
	}
	touched := func() bool {
		info, err := os.Stat(path) // To read the date costs less than to write it.
		return err == nil && (time.Since(info.ModTime()).Abs() < time.Minute || os.Chtimes(path, time.Time{}, time.Now()) == nil)
	}
	if touched() {
		return nil
	}
	f.adding.Lock()
	defer f.adding.Unlock()
	if touched() {
		return nil
	}
	return durable.Write(path, data)
}

func (f *files) readMap(id string) ([]byte, error) {
	path, err := f.mapPath(id)
	if err != nil {
		return nil, err
	}
	data, err := read(path, maxFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}

func (f *files) removeMap(id string) {
	if path, err := f.mapPath(id); err == nil {
		_ = os.Remove(path) // If the file stays, the hub rejects it again.
	}
}
