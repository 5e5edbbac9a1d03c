// The shape of a sector's own floor and ceiling: the twin of Go's level/internal/geom/surface.go.

import { meets, plane, rise } from './plane.js';

/** @import {Heights, Sector} from '../../api.js' */
/** @import {Plane, Ray} from './plane.js' */

/**
 * The floor and the ceiling of a sector that stands at the given heights.
 * @type {(sector: Sector, stands: Heights) => {floor: Plane, ceil: Plane}}
 */
export function planes({ floorslope, ceilslope }, { floor, ceil }) {
  return { floor: plane(floor, floorslope), ceil: plane(ceil, ceilslope) };
}

/**
 * Their heights at (x, z). Where they have crossed, both are the floor.
 * @type {(sector: Sector, stands: Heights, x: number, z: number) => Heights}
 */
export function shape({ floorslope, ceilslope }, stands, x, z) {
  if (!floorslope && !ceilslope) return stands;
  const floor = stands.floor + rise(floorslope, x, z);
  return { floor, ceil: Math.max(floor, stands.ceil + rise(ceilslope, x, z)) };
}

/**
 * How far a ray goes before it meets the floor or the ceiling of a sector, were they endless.
 * @type {(sector: Sector, stands: Heights, ray: Ray) => number}
 */
export function toSurface(sector, stands, ray) {
  const { floor, ceil } = planes(sector, stands);
  const below = meets(floor, ray);
  const above = meets(ceil, ray);
  return Math.min(
    below.climb < 0 ? below.distance : Infinity,
    above.climb > 0 ? above.distance : Infinity,
  );
}

/**
 * The opening from one sector to another.
 * @type {(a: Heights, b: Heights) => Heights}
 */
export function between(a, b) {
  return { floor: Math.max(a.floor, b.floor), ceil: Math.min(a.ceil, b.ceil) };
}
