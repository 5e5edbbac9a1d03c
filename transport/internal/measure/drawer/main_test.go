package main

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/matryer/is"
)

func TestDraw(t *testing.T) {
	is := is.New(t)
	var out strings.Builder
	is.NoErr(draw(strings.NewReader("frame 0\nsnap 5.5 65535 7 1.5 -2\nframe 9\n"), &out))
	is.Equal(out.String(), "0 0\n1.5 -2\n")
	out.Reset()
	is.NoErr(draw(strings.NewReader("snap 0 0 0 0 0\nvia 0.1 0\nsnap 33.3333 2 2 0.1 0.1\nframe 50\n"), &out))
	var x, z float64
	_, err := fmt.Sscan(out.String(), &x, &z)
	is.NoErr(err)
	is.True(math.Hypot(x-0.1, z) < 0.001) // round the corner, and not across it
	is.True(draw(strings.NewReader("snap 1 2\n"), &out) != nil)
}
