package main

import (
	"strings"
	"testing"

	"github.com/matryer/is"
)

func TestDraw(t *testing.T) {
	is := is.New(t)
	var out strings.Builder
	is.NoErr(draw(strings.NewReader("frame 0\nsnap 5.5 65535 7 1.5 -2\nframe 9\n"), &out))
	is.Equal(out.String(), "0 0\n1.5 -2\n")
	is.True(draw(strings.NewReader("snap 1 2\n"), &out) != nil)
}
