// This file alone knows the shape of floors and ceilings, which is flat. Physics, rays and the
// renderer ask for heights at a point. The twin of Go's level/internal/geom/surface.go.

/** @import {Heights, Sector} from '../../api.js' */
/** @import {Vec} from '../interp/vec.js' */
/** @import {Edge} from './edge.js' */
/** @import {View} from './space.js' */

/** @typedef {{x: number, y: number, z: number, dx: number, dy: number, dz: number}} Ray */

/**
 * The floor and the ceiling at (x, z) of a sector that stands at the given heights.
 * @type {(sector: Sector, stands: Heights, x: number, z: number) => Heights}
 */
export function shape(sector, stands) {
  return stands;
}

/**
 * A portal's floor and ceil. It varies if they do not hold all along it.
 * @type {(front: Sector, back: Sector) => Heights & {varies: boolean}}
 */
export function open(front, back) {
  return { ...between(front, back), varies: false };
}

/**
 * The opening of a portal that varies. The point may be beside the edge, so a floor that is not
 * flat must be read at the nearest point on it.
 * @type {(view: View, edge: Edge, point: Vec) => Heights}
 */
export function openingAt(view, edge, point) {
  return between(view.heightsAt(edge.front, point), view.heightsAt(edge.back, point));
}

/**
 * How far a ray goes before it meets the floor or the ceiling of a sector, were they endless.
 * @type {(sector: Sector, stands: Heights, ray: Ray) => number}
 */
export function toSurface(sector, { floor, ceil }, { y, dy }) {
  return dy === 0 ? Infinity : ((dy < 0 ? floor : ceil) - y) / dy;
}

/**
 * The opening from one sector to another.
 * @type {(a: Heights, b: Heights) => Heights}
 */
export function between(a, b) {
  return { floor: Math.max(a.floor, b.floor), ceil: Math.min(a.ceil, b.ceil) };
}
