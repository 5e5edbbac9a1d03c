package proto_test

import (
	"testing"

	"github.com/matryer/is"

	"github.com/tinyfps/tinyfps/proto"
)

// The right values are JavaScript's, which never fuses a multiplication with an addition.
func TestAFlightIsTheSameOnEveryProcessor(t *testing.T) {
	is := is.New(t)
	e := proto.Entity{At: [3]float64{1.1, 2.3, -0.7}, Velocity: [3]float64{7.004, 3.835, -0.49}, Gravity: 9.8}
	var sum [2]float64
	for tick := range 50 {
		at, velocity := e.Flown(float64(tick))
		sum[0], sum[1] = at[0]+at[1]+at[2]-sum[0], velocity[1]-sum[1]
	}
	is.Equal(sum, [2]float64{2.644722222222228, -4.0833333333333375})
}
