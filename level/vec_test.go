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
	is.Equal(v.Length(), 7.0)
	is.Equal(v.Dot(level.Vec{X: 1, Y: 2, Z: 3}), 14.0)
	is.Equal(v.Add(v.Scale(2)).Sub(level.Vec{X: 1}), level.Vec{X: 5, Y: -9, Z: 18})
	is.True(level.Vec{}.Toward(v).Scale(7).Distance(v) < 1e-12)
	is.Equal(v.Toward(v), level.Vec{})
	data, err := json.Marshal(v)
	is.NoErr(err)
	is.Equal(string(data), "[2,-3,6]")
	var got level.Vec
	is.NoErr(json.Unmarshal(data, &got))
	is.Equal(got, v)
	is.True(json.Unmarshal([]byte("[1,2]"), &got) != nil)
}
