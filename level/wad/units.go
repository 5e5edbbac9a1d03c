package wad

import (
	"math"

	"github.com/tinyfps/tinyfps/level"
	"github.com/tinyfps/tinyfps/level/internal/mesh"
	"github.com/tinyfps/tinyfps/level/wad/internal/drawing"
)

// Doom's player, in units. Ours is narrower and as tall.
const (
	playerWidth  = 32
	playerHeight = 56
	playerStep   = 24
)

// headroom is the least height in metres that either player fits in.
const headroom = 1.791

const millimetresPerUnit = 32

func millimetres(units float64) int64 { return int64(math.Round(units * millimetresPerUnit)) }

// metres rounds to the millimetre, which keeps a map short to send.
func metres(units float64) float64 { return float64(millimetres(units)) / 1000 }

func units(metres float64) float64 { return metres * 1000 / millimetresPerUnit }

// round keeps that many decimal places.
func round(v float64, places int) float64 {
	return math.Round(v*math.Pow10(places)) / math.Pow10(places)
}

func point(v drawing.Vertex) mesh.Point { return mesh.Point{millimetres(v.X), millimetres(-v.Y)} }

func vertex(p mesh.Point) drawing.Vertex {
	return drawing.Vertex{X: float64(p[0]) / millimetresPerUnit, Y: float64(-p[1]) / millimetresPerUnit}
}

func corner(p mesh.Point) [2]float64 { return [2]float64{float64(p[0]) / 1000, float64(p[1]) / 1000} }

// spawn turns Doom's angle, which is anticlockwise from east, into a yaw.
func spawn(v drawing.Vertex, degrees float64) level.Spawn {
	at := corner(point(v))
	return level.Spawn{X: at[0], Z: at[1], Yaw: round(math.Mod(math.Mod(degrees-90, 360)+360, 360)*math.Pi/180, 4)}
}

// tilt returns a plane's height at a point, and its slope about that point.
func tilt(p drawing.Plane, about mesh.Point) (height float64, slope level.Slope) {
	at := corner(about)
	if slope = (level.Slope{X: at[0], Z: at[1], DX: round(p.DX, 6), DZ: round(-p.DY, 6)}); slope.IsLevel() {
		slope = level.Slope{}
	}
	return metres(p.At(vertex(about))), slope
}

func light(doom int) *float64 { return new(math.Round(float64(min(max(doom, 0), 255))/2.55) / 100) }

func hazard(s *drawing.Sector) level.Hazard {
	const most = 1000
	return level.Hazard{Damage: round(min(s.Damage, most), 1), Kills: s.Damage >= drawing.Lethal}
}
