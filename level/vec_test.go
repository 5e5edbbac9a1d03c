package level_test

import (
	"encoding/json"
	"testing"

	"github.com/matryer/is"
	"github.com/tinyfps/tinyfps/level"
)

func TestVec(t *testing.T) {
	is := is.New(t)
	v := level.Vec{X: 2, Y: -3, Z: 6}
	is.Equal(v.Distance(level.Vec{}), 7.0)
	data, err := json.Marshal(v)
	is.NoErr(err)
	is.Equal(string(data), "[2,-3,6]")
	var got level.Vec
	is.NoErr(json.Unmarshal(data, &got))
	is.Equal(got, v)
	is.True(json.Unmarshal([]byte("[1,2]"), &got) != nil)
}
