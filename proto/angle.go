package proto

import "math"

// This file's JavaScript twin is transport/web/client/net/proto/angle.js.

const (
	yawUnits   = 65536 / (2 * math.Pi) // per radian
	pitchUnits = 10000                 // per radian
)

// round takes halves toward +∞, as JavaScript does. What is not finite gives 0.
func round(x float64) float64 {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return 0
	}
	whole := math.Floor(x)
	if x-whole >= 0.5 {
		return whole + 1
	}
	return whole
}

// The float64 conversions keep each product from being fused into round.

func packYaw(yaw float64) uint16 {
	w := round(float64(yaw * yawUnits))
	if math.Abs(w) > math.MaxInt32 {
		w = math.Mod(w, 65536)
	}
	return uint16(int32(w))
}

func packPitch(pitch float64) uint16 {
	w := max(math.MinInt16, min(float64(pitch*pitchUnits), math.MaxInt16))
	return uint16(int16(round(w)))
}

func unpackYaw(w uint16) float64   { return float64(w) / yawUnits }
func unpackPitch(w uint16) float64 { return float64(int16(w)) / pitchUnits }

// quantize rounds v, and keeps it within limit either side of zero.
func quantize(v, limit float64) int64 { return int64(round(max(-limit, min(v, limit)))) }
