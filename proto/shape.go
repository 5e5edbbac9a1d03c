package proto

import "fmt"

// This file's JavaScript twin is transport/web/client/net/proto/shape.js.

// The standard shape, and the limits on any other, in centimetres.
const (
	standardRadius, standardHeight, standardEye = 40, 180, 160

	leastRadius, mostRadius = 10, 1000
	leastHeight, mostHeight = 10, 5000
)

// A Shape is the size of a body, which is an upright cylinder. The zero value is a standing
// player: 0.4 m in radius and 1.8 m high, with its eye at 1.6 m.
type Shape struct {
	radius, height, eye int16 // centimetres more than the standard
}

// NewShape returns the shape with these sizes in metres, each rounded to a centimetre. The radius is
// clamped to 0.1 to 10, the height to 0.1 to 50, and the eye to the inside of the body.
func NewShape(radius, height, eye float64) Shape {
	centimetres := func(metres, least, most float64) float64 {
		return max(least, round(min(float64(metres*100), most)))
	}
	r, h := centimetres(radius, leastRadius, mostRadius), centimetres(height, leastHeight, mostHeight)
	return Shape{int16(r - standardRadius), int16(h - standardHeight), int16(centimetres(eye, 1, h-1) - standardEye)}
}

// Radius is in metres.
func (s Shape) Radius() float64 { return float64(standardRadius+s.radius) / 100 }

// Height is in metres.
func (s Shape) Height() float64 { return float64(standardHeight+s.height) / 100 }

// Eye is the height above the feet from which the body sees and shoots, in metres.
func (s Shape) Eye() float64 { return float64(standardEye+s.eye) / 100 }

// String gives the sizes in metres.
func (s Shape) String() string {
	return fmt.Sprintf("{radius %g, height %g, eye %g}", s.Radius(), s.Height(), s.Eye())
}
