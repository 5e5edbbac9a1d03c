package level

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/matryer/is"
)

// The message stands for the file's meaning. The JavaScript tests read it too.
func TestEveryKeyKeepsItsMeaning(t *testing.T) {
	is := is.New(t)
	decoded := func(data []byte) (v any) {
		is.NoErr(json.Unmarshal(data, &v))
		return v
	}
	recorded, err := os.ReadFile("testdata/every-key.message.json")
	is.NoErr(err)
	l, err := Load("testdata/every-key.json")
	is.NoErr(err)
	is.Equal(decoded(l.Message()), decoded(recorded))

	file, err := l.Map().MarshalJSON()
	is.NoErr(err)
	for _, data := range [][]byte{file, recorded} {
		again, err := Parse(data)
		is.NoErr(err)
		is.Equal(string(again.Message()), string(l.Message()))
	}
}
