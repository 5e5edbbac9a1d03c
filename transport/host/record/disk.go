package record

import (
	"os"
	"path/filepath"
)

const (
	dirMode  = 0o750
	fileMode = 0o640
)

// makeDir makes the folder if it is not there. A power cut must not lose its name either.
func makeDir(dir string) error {
	if info, err := os.Stat(dir); err == nil && info.IsDir() {
		return nil
	}
	if err := os.MkdirAll(dir, dirMode); err != nil {
		return err
	}
	_ = syncDir(filepath.Dir(filepath.Clean(dir))) // The host need not be allowed to read it.
	return nil
}
