package main

import (
	"image"
	"image/color"
	"math"
)

// A photo is a model as a camera sees it. The camera looks along -Z.
type photo struct {
	width, height int
	lens          func(vec) (x, y float64) // in pixels from the lower left
	// gap is the difference in depth that gets an outline, in metres.
	gap    float64
	pixels []pixel
}

type pixel struct {
	*material
	z      float64
	normal vec
}

var (
	outline  = shades(2, 0x0d0a18, 0x0d0a18)[0]
	moonward = unit(v(-0.5, 0.75, 0.55))
	fireward = unit(v(0.85, -0.3, -0.3))
)

func newPhoto(width, height int, gap float64, lens func(vec) (x, y float64)) (*photo, pen) {
	f := &photo{width, height, lens, gap, make([]pixel, width*height)}
	return f, pen{func(a vec) vec { return a }, f.surface}
}

// surface cuts a skin into triangles.
func (f *photo) surface(m *material, at func(s, t float64) vec) {
	const n, nudge = 16, 0.004
	var grid [n + 1][n + 1][2]vec // a place and its normal
	for i := range grid {
		for j := range grid[i] {
			s, t := float64(i)/n, mix(2*nudge, 1-2*nudge, float64(j)/n)
			normal := cross(at(s+nudge, t).Sub(at(s-nudge, t)), at(s, t+nudge).Sub(at(s, t-nudge)))
			grid[i][j] = [2]vec{at(s, float64(j)/n), unit(normal)}
			if i > 0 && j > 0 {
				f.triangle(m, grid[i-1][j-1], grid[i][j-1], grid[i][j])
				f.triangle(m, grid[i-1][j-1], grid[i][j], grid[i-1][j])
			}
		}
	}
}

func (f *photo) triangle(m *material, a, b, c [2]vec) {
	ax, ay := f.lens(a[0])
	bx, by := f.lens(b[0])
	cx, cy := f.lens(c[0])
	area := (bx-ax)*(cy-ay) - (cx-ax)*(by-ay)
	for y := max(int(min(ay, by, cy)), 0); y <= min(int(max(ay, by, cy)), f.height-1); y++ {
		for x := max(int(min(ax, bx, cx)), 0); x <= min(int(max(ax, bx, cx)), f.width-1); x++ {
			px, py := float64(x)+0.5-ax, float64(y)+0.5-ay
			wb, wc := (px*(cy-ay)-(cx-ax)*py)/area, ((bx-ax)*py-px*(by-ay))/area
			wa := 1 - wb - wc
			z, old := wa*a[0].Z+wb*b[0].Z+wc*c[0].Z, &f.pixels[y*f.width+x]
			if min(wa, wb, wc) >= -1e-9 && (old.material == nil || z > old.z) {
				normal := unit(a[1].Scale(wa).Add(b[1].Scale(wb)).Add(c[1].Scale(wc)))
				*old = pixel{m, z, normal.Scale(math.Copysign(1, area))} // whichever side is seen
			}
		}
	}
}

func (f *photo) pixel(x, y int) pixel {
	if x < 0 || y < 0 || x >= f.width || y >= f.height {
		return pixel{}
	}
	return f.pixels[y*f.width+x]
}

// develop gives a point's colour: lit by the moon from above and by fire from behind, and outlined.
func (f *photo) develop(px, py float64) color.NRGBA {
	x, y := int(px), int(py)
	p := f.pixel(x, y)
	behind := func(dx, dy int) bool {
		q := f.pixel(x+dx, y+dy)
		return q.material != nil && !q.glows && (p.material == nil || q.z > p.z+f.gap)
	}
	switch {
	case p.material != nil && p.glows:
		return p.at(p.normal.Z * p.normal.Z)
	case behind(1, 0) || behind(-1, 0) || behind(0, 1) || behind(0, -1):
		return outline
	case p.material == nil:
		return nothing
	case p.normal.Dot(fireward) > 0.62:
		return firelight.at(float64(p.at(0.7).G) / 200)
	}
	light := 0.3 + 0.55*p.normal.Dot(moonward)
	light += p.gloss * math.Pow(max(p.normal.Dot(unit(moonward.Add(v(0, 0, 1)))), 0), 24)
	if behind(-1, 3) || behind(-2, 5) { // in the shadow of a nearer part
		light -= 0.25
	}
	return p.at(light)
}

// sheet photographs a figure from five sides, in a row for each, and with a column for each pose.
// A cell is so many pixels and metres across.
func sheet(cell int, metres float64, poses []pose, figure func(pen, pose)) image.Image {
	scale, size := float64(cell)/metres, float64(cell)
	var photos []*photo
	for _, pose := range poses {
		for side := range 5 {
			f, p := newPhoto(cell, cell, 0.09, func(a vec) (x, y float64) {
				return max(3, min(size/2+a.X*scale, size-3)), max(2, min(3+a.Y*scale, size-4)) // Cells must not touch.
			})
			figure(p.yaw(float64(side)*math.Pi/4), pose)
			photos = append(photos, f)
		}
	}
	return flat(len(poses)*cell, 5*cell, func(x, y float64) color.NRGBA {
		return photos[5*int(x/size)+4-int(y/size)].develop(wrap(x, size), wrap(y, size))
	})
}

// inHand photographs a gun as its owner sees it. The picture's top left corner is the crosshair.
func inHand(gun func(pen)) image.Image {
	f, p := newPhoto(800, 480, 0.02, func(a vec) (x, y float64) { return 760 * a.X / -a.Z, 480 + 760*a.Y/-a.Z })
	p = p.at(0.235, -0.2, -0.52).yaw(math.Pi + 0.1).pitch(-0.04)
	gun(p)
	hands(p)
	return flat(f.width, f.height, f.develop)
}

// onShow photographs a pickup.
func onShow(thing func(pen)) image.Image {
	f, p := newPhoto(128, 64, 0.03, func(a vec) (x, y float64) { return 64 + a.X*135, 32 + a.Y*135 })
	thing(p.pitch(0.25).yaw(1.25).at(0, 0, -0.15))
	return flat(f.width, f.height, f.develop)
}
