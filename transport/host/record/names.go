package record

import (
	"crypto/rand"
	"strings"
	"time"
)

const (
	suffix        = ".replay"
	publicSuffix  = ".public" + suffix
	privateSuffix = ".private" + suffix
	// partSuffix follows the others until a file is finished. It keeps the file from
	// being served, which would show a player where everyone is.
	partSuffix = ".part"
)

const (
	dirMode  = 0o750
	fileMode = 0o640
)

// timeLayout is how a name starts.
const timeLayout = "2006-01-02-150405-"

// beganAt returns the second in which a name was made, if newName made it.
func beganAt(name string) (time.Time, bool) {
	began, err := time.Parse(timeLayout, name[:min(len(name), len(timeLayout))])
	return began, err == nil
}

// newName returns a name that sorts by time, and has 128 random bits.
func newName(public bool) string {
	stem := time.Now().UTC().Format(timeLayout) + strings.ToLower(rand.Text())
	if public {
		return stem + publicSuffix
	}
	return stem + privateSuffix
}
