package physics_test

import (
	"math"
	"reflect"
	"testing"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

func TestASnapshotCarriesTheWholeState(t *testing.T) {
	is, l := is.New(t), works(t)
	sent := physics.State{Body: proto.Body{X: 1, Z: 2}, VX: 3, VZ: -4, Motion: l.Motion().Frozen(), Tick: 905, Keys: proto.Button}
	for _, value := range reflect.ValueOf(sent).Fields() {
		is.True(!value.IsZero()) // a new field needs a value above
	}
	var extras proto.Extras
	physics.Pack(l, &sent, 900, &extras)
	got, ok := physics.Unpack(l, sent.Body, &extras)
	got.Tick += 900
	is.True(ok)
	is.Equal(got, sent)

	extras.VX = math.NaN()
	_, ok = physics.Unpack(l, sent.Body, &extras)
	is.True(!ok)
}
