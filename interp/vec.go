package interp

import "math"

// This file's JavaScript twin is transport/web/client/net/interp/vec.js.

type vec struct{ x, y, z float64 }

func place(s Sample[float64]) vec { return vec{s.X, s.Y, s.Z} }

func (v vec) subtract(w vec) vec { return vec{v.x - w.x, v.y - w.y, v.z - w.z} }

func (v vec) dot(w vec) float64 { return v.x*w.x + v.y*w.y + v.z*w.z }

func (v vec) length() float64 { return math.Sqrt(v.dot(v)) }
