package predict_test

import (
	"testing"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/interp/predict"
	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/proto"
)

// A restored room takes the inputs that it had banked, whose shots the player has seen already.
func TestAShotOfAnEarlierConnectionIsNotShownAgain(t *testing.T) {
	p := predict.New(level.Hall())
	for tick, shown := range []int{0, 1} {
		s := proto.Snapshot{Tick: uint16(tick), Compact: true, Players: []proto.Player{{Body: proto.Body{X: 8, Z: 8}}}}
		s.Extras.Events = proto.Event{Name: "fire"}.Append(nil)
		p.Take(s, 0, nil)
		is.New(t).Equal(len(p.Events(nil)), shown)
	}
}
