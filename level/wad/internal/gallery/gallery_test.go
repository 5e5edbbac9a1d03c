package gallery

import (
	"slices"
	"testing"

	"github.com/matryer/is"
)

// Any number of names may stand for one lump, so every reading of it must count.
func TestADamagedPNGIsNotReadWithoutEnd(t *testing.T) {
	const size = 4000
	is, g := is.New(t), New()
	is.True(g.single(slices.Concat([]byte("\x89PNG\r\n\x1a\n\x00\x01\x00\x00junk"), make([]byte, size))) == nil)
	is.True(g.budget <= maxPixels-size)
}
