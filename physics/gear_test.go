package physics_test

import (
	"testing"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/physics"
	"github.com/tinyfps/tinyfps/proto"
)

// Whatever is read as gear, even in part, survives being written and read again.
func FuzzGear(f *testing.F) {
	type gear struct {
		On     bool
		Small  [3]int8
		Large  uint64
		Single float32
		Double float64
	}
	rules := physics.Rules[gear]{Start: gear{true, [3]int8{-1, 0, 9}, 1 << 60, 0.5, -3}, Step: func(*physics.Stepper, *gear, proto.Input) {}}
	runner, err := rules.Runner()
	is.New(f).NoErr(err)
	f.Add(runner.NewGear().Append(nil))
	f.Fuzz(func(t *testing.T, data []byte) {
		is, first, again := is.New(t), runner.NewGear(), runner.NewGear()
		_ = first.Read(data)
		is.NoErr(again.Read(first.Append(nil)))
		is.Equal(again.Append(nil), first.Append(nil))
	})
}
