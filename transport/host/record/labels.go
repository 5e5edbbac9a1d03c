package record

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// A finished replay's label is the name of an empty file in labelDir. It thus outlasts
// a restart, is never served, and needs no lock between hosts. It is also the proof that
// a replay is ours to delete, so to lose one loses no replay.
const (
	labelDir    = ".labels"
	labelFormat = "%s %x %t %d"
)

func (f *Folder) labelPath(name string, l label) string {
	return filepath.Join(f.dir, labelDir, fmt.Sprintf(labelFormat, name, l.account.place, l.account.together, l.seconds))
}

func (f *Folder) writeLabel(name string, l label) error {
	if err := os.MkdirAll(filepath.Join(f.dir, labelDir), dirMode); err != nil {
		return err
	}
	return os.WriteFile(f.labelPath(name, l), nil, fileMode)
}

// readLabels returns the labels by their replays' names.
func (f *Folder) readLabels() (map[string]label, error) {
	files, err := os.ReadDir(filepath.Join(f.dir, labelDir))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	labels := map[string]label{}
	for _, file := range files {
		var name string
		var l label
		if _, err := fmt.Sscanf(file.Name(), labelFormat, &name, &l.account.place, &l.account.together, &l.seconds); err == nil {
			labels[name] = l
		}
	}
	return labels, nil
}
