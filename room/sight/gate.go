package sight

import "math"

// A gate is a portal, or a part of one, as a [beam] measures it.
type gate struct{ rightS, rightT, leftS, leftT float64 }

// facesAway reports whether no line that is at most so steep could leave by the gate.
func (g gate) facesAway(steepest float64) bool {
	return g.leftT-g.rightT < -steepest*math.Abs(g.leftS-g.rightS)
}

// part returns what lies between two fractions of the way from right to left.
func (g gate) part(from, to float64) gate {
	s, t := g.leftS-g.rightS, g.leftT-g.rightT
	return gate{g.rightS + from*s, g.rightT + from*t, g.rightS + to*s, g.rightT + to*t}
}

// misses reports whether all the lines go by on one side of the gate.
func (g gate) misses(lines []point) bool {
	for _, line := range lines {
		if line.x+line.z*g.rightS > g.rightT {
			for _, line := range lines {
				if line.x+line.z*g.leftS < g.leftT {
					return false
				}
			}
			break
		}
	}
	return true
}
