// Package durable changes files so that a crash or a power cut leaves either the
// old content or the new.
package durable

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
)

// DraftPrefix starts the name of a file that is being written.
const DraftPrefix = ".new"

// Write replaces a file, and makes its folder if need be. Only the owner can read
// either. A crash may leave a draft.
func Write(path string, data []byte) error {
	dir := filepath.Dir(path)
	if err := MakeDir(dir, 0o700); err != nil {
		return err
	}
	temp, err := os.CreateTemp(dir, DraftPrefix)
	if err != nil {
		return err
	}
	_, err = temp.Write(data)
	if err = errors.Join(err, temp.Sync(), temp.Close()); err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		os.Remove(temp.Name())
		return err
	}
	_ = SyncDir(dir) // The file is in place either way.
	return nil
}

// Remove deletes a file, if there is one.
func Remove(path string) error {
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	_ = SyncDir(filepath.Dir(path)) // The file is gone either way.
	return nil
}

// MakeDir is [os.MkdirAll], with each new folder's name synced.
func MakeDir(dir string, mode fs.FileMode) error {
	parent := filepath.Dir(filepath.Clean(dir))
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) || parent == dir {
		return os.MkdirAll(dir, mode) // It only says whether there is a folder.
	}
	if err := MakeDir(parent, mode); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, mode); err != nil {
		return err
	}
	_ = SyncDir(parent) // The host need not be allowed to read it.
	return nil
}

// SyncDir makes the names in a folder survive a power cut. It does nothing where folders
// cannot be synced: on Windows, and on some network file systems.
func SyncDir(dir string) error {
	if runtime.GOOS == "windows" {
		return nil
	}
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	defer folder.Close()
	if err := folder.Sync(); !errors.Is(err, syscall.EINVAL) {
		return err
	}
	return nil
}
