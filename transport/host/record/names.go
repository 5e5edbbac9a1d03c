package record

import (
	"crypto/rand"
	"regexp"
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

// generatedName matches the names that newName returns.
var generatedName = regexp.MustCompile(`^[\d-]{18}[a-z2-7]{26}\.`)

// newName returns a name that sorts by time, and has 128 random bits.
func newName(public bool) string {
	stem := time.Now().UTC().Format(timeLayout) + strings.ToLower(rand.Text())
	if public {
		return stem + publicSuffix
	}
	return stem + privateSuffix
}
