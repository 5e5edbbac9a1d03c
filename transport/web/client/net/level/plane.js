// Sloped surfaces: the twin of Go's level/internal/geom/plane.go.

/**
 * A surface that has a height at the point of its slope, which is [x, z, dx, dz]. It rises by dx for
 * each metre along x, and by dz along z.
 * @typedef {{height: number, slope: number[]}} Plane
 */

/** @typedef {{x: number, y: number, z: number, dx: number, dy: number, dz: number}} Ray */

const LEVEL = [0, 0, 0, 0];

/** @type {(height: number, slope?: number[]) => Plane} */
export function plane(height, slope = LEVEL) {
  return { height, slope };
}

/**
 * How much higher a surface is at (x, z) than at its slope's own point.
 * @type {(slope: number[] | undefined, x: number, z: number) => number}
 */
export function rise(slope, x, z) {
  return slope ? slope[2] * (x - slope[0]) + slope[3] * (z - slope[1]) : 0;
}

/** @type {(plane: Plane, x: number, z: number) => number} */
export function planeAt({ height, slope }, x, z) {
  return height + rise(slope, x, z);
}

/**
 * How far along a ray a plane is, and how fast the ray climbs over it. The distance means nothing
 * if that is 0.
 * @type {(plane: Plane, ray: Ray) => {distance: number, climb: number}}
 */
export function meets(surface, { x, y, z, dx, dy, dz }) {
  const climb = dy - (surface.slope[2] * dx + surface.slope[3] * dz);
  return { distance: (planeAt(surface, x, z) - y) / climb, climb };
}
