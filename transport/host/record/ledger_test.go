package record

import (
	"strconv"
	"testing"

	"github.com/matryer/is"
)

func TestAVisitorCannotEmptyOneShareIntoTheOther(t *testing.T) {
	l := newLedger(1000e6)
	for i := range 1000 {
		name := strconv.Itoa(i)
		if l.begin(name, label{account: account{place: 1}}) != nil {
			break
		}
		_, _ = l.grow(name, 5e6) // It is refused in the end.
		l.relabel(name, label{account{place: 1, together: true}, briefSeconds})
		l.finish(name, true)
	}
	// three quarters, and a quarter of the rest
	is.New(t).True(l.bytes() > 750e6 && l.bytes() <= 813e6)
}

func TestBriefReplaysAreBoundedInNumber(t *testing.T) {
	is, l := is.New(t), newLedger(1000e6)
	add := func(name string, place uint32, seconds int) {
		is.NoErr(l.begin(name, label{account{place: place}, seconds}))
		l.finish(name, true)
	}
	add("another address's", 1, 1)
	add("the visitor's shortest", 2, 2)
	for i := range maxBrief - 2 {
		add(strconv.Itoa(i), 2, 3)
	}
	_, _, tooMany := l.surplus()
	is.True(!tooMany)
	add("one more", 2, 3)
	name, _, _ := l.surplus()
	is.Equal(name, "the visitor's shortest")
}
