package room_test

import (
	"go/build"
	"slices"
	"strings"
	"testing"

	"github.com/matryer/is"
)

func TestThePartsOfARoomDoNotKnowEachOther(t *testing.T) {
	const module = "github.com/tinyfps/tinyfps/"
	for part, allowed := range map[string]string{
		"sim":     "proto level physics",
		"seat":    "proto",
		"feed":    "proto level physics room/internal/delay",
		"mailbox": "proto",
	} {
		pkg, err := build.ImportDir("internal/"+part, 0)
		is.New(t).NoErr(err)
		for _, imported := range pkg.Imports {
			ours, isOurs := strings.CutPrefix(imported, module)
			impure := slices.Contains([]string{"net", "os", "runtime", "sync", "sync/atomic", "time"}, imported)
			if isOurs && !slices.Contains(strings.Fields(allowed), ours) || part == "sim" && impure {
				t.Errorf("%s may not import %s", part, imported)
			}
		}
	}
}
