package record

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"
)

// One address has at most so many replays in the list, which the page cuts at 200, so
// that it cannot push everyone else's off the end.
const (
	maxListedMatches = 100
	maxListedOthers  = 20 // of its brief ones, and again of its lone ones
)

// savedLife is how long after it last ran a hub may restore a room.
const savedLife = 10 * time.Minute

// Replays returns the finished replays, for web.Config.Replays. It lists only the replays of public rooms, but
// opens any replay by name. After the first call, each room's players receive the name of the room's replay.
//
// So that one client cannot fill the list, each address has at most 100 listed replays in which two people played
// at once, and 20 other replays. Brief replays of each of those two kinds have a separate limit of 20.
//
// A replay whose room may still be running, in any process, is held back for 15 s after its last frame, or for
// the longest spectator delay if that is longer.
func (f *Folder) Replays() fs.FS {
	f.served.Store(true)
	return replays{os.DirFS(f.dir), f}
}

type replays struct {
	dir    fs.FS
	folder *Folder
}

// embargoed reports whether a finished replay must still be held back. Its room may have been restored, here or
// in another process, with every player where the last frame shows them. Only the process that recorded a room
// can know otherwise.
func (r replays) embargoed(name string) bool {
	opened := r.folder.opened
	if !generatedName.MatchString(name) || r.folder.ledger.lookUp(name).released {
		return false
	}
	info, err := fs.Stat(r.dir, name)
	if err != nil || opened.Sub(info.ModTime()) > savedLife {
		return false
	}
	since := opened
	if ended := info.ModTime(); ended.After(opened) && !ended.After(time.Now()) {
		since = ended
	}
	return time.Since(since) < max(leastEmbargo, time.Duration(r.folder.longestEmbargo.Load()))
}

// unfinishedError is [fs.ErrNotExist] for a replay that will exist.
type unfinishedError struct{}

func (unfinishedError) Error() string { return "the replay is not finished yet" }
func (unfinishedError) Unwrap() error { return fs.ErrNotExist }

// Unfinished is how package web knows this error.
func (unfinishedError) Unfinished() {}

func (r replays) Open(name string) (fs.File, error) {
	if name == "." {
		return r.openList()
	}
	if !strings.HasSuffix(name, suffix) || strings.Contains(name, "/") {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	if r.embargoed(name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: unfinishedError{}}
	}
	_, errOfPart := fs.Stat(r.dir, name+partSuffix) // first, since it may be renamed in between
	file, err := r.dir.Open(name)
	if errors.Is(err, fs.ErrNotExist) && (errOfPart == nil || r.folder.ledger.lookUp(name).live) {
		err = &fs.PathError{Op: "open", Path: name, Err: unfinishedError{}}
	}
	return file, err
}

func (r replays) openList() (fs.File, error) {
	files, err := fs.ReadDir(r.dir, ".")
	if err != nil {
		return nil, err
	}
	type kind struct {
		account
		brief bool
	}
	var listed []fs.DirEntry
	counts := map[kind]int{}
	for _, file := range slices.Backward(files) { // newest first
		if !strings.HasSuffix(file.Name(), publicSuffix) || r.embargoed(file.Name()) {
			continue
		}
		e := r.folder.ledger.lookUp(file.Name())
		k, most := kind{e.account, e.brief()}, maxListedOthers
		if k.together && !k.brief {
			most = maxListedMatches
		}
		if e.labelled {
			if counts[k]++; counts[k] > most {
				continue
			}
		}
		listed = append(listed, file)
	}
	dir, err := r.dir.Open(".")
	if err != nil {
		return nil, err
	}
	return &list{dir, listed}, nil
}

// A list is the open folder, with only some of its entries.
type list struct {
	fs.File
	left []fs.DirEntry
}

func (l *list) ReadDir(n int) ([]fs.DirEntry, error) {
	if n > 0 && len(l.left) == 0 {
		return nil, io.EOF
	}
	if n <= 0 || n > len(l.left) {
		n = len(l.left)
	}
	entries := l.left[:n:n]
	l.left = l.left[n:]
	return entries, nil
}
