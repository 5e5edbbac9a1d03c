//go:build !unix || aix || solaris

package record

import "os"

// lock has nothing to do on Windows, which renames no file that another host has open.
func lock(*os.File) error { return nil }

// rename closes the file first, for the same reason.
func rename(f *os.File, path string) error {
	_ = f.Close() // It has been synced.
	return os.Rename(f.Name(), path)
}
