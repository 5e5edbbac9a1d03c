// Floors inside a sector: the twin of Go's level/internal/geom/slab.go.

import { meets, planeAt } from './plane.js';

/** @import {Vec} from '../interp/vec.js' */
/** @import {Plane, Ray} from './plane.js' */
/** @import {View} from './space.js' */

/**
 * A slab as the map message has it. One with no kind is solid.
 * @typedef {object} Slab
 * @property {number} top
 * @property {number} bottom
 * @property {number[]} [topslope]
 * @property {number[]} [bottomslope]
 * @property {'grating' | 'water'} [kind]
 * @property {number} ft The top's texture.
 * @property {number} wt The sides'.
 * @property {number} ct The bottom's.
 * @property {number} [alpha]
 * @property {number} [light] Under it.
 * @property {string} [tag]
 * @property {number[]} [pad] The velocity that its top gives.
 * @property {{to: number, speed: number, wait: number}} [lift]
 */

/** @typedef {(slab: Slab) => boolean} Stops Whether a slab stops a ray. */

const HAIR = 1e-9;
/** How far along a ray its start is looked for, so that it may start on a surface. */
export const NUDGE = 1e-7;

/** @type {Stops} */
export const isSolid = (slab) => !slab.kind;

/** @type {Stops} Glass stops shots, but not sight. */
export const isOpaque = (slab) => !slab.kind && (slab.alpha ?? 1) >= 1;

/**
 * The heights that a slab fills at a point.
 * @type {(faces: {bottom: Plane, top: Plane}, x: number, z: number) => {bottom: number, top: number}}
 */
export function slabAt(faces, x, z) {
  const top = planeAt(faces.top, x, z);
  return { bottom: Math.min(planeAt(faces.bottom, x, z), top), top };
}

/**
 * Whether a point is in one of a sector's solid slabs. A bottom counts as inside, so that there is
 * no crack between two slabs that touch.
 * @type {(view: View, sector: number, point: Vec, stops?: Stops) => boolean}
 */
export function isInSlab(view, sector, { x, y, z }, stops = isSolid) {
  return view.level.slabsOf[sector].some((slab) => {
    const { bottom, top } = slabAt(view.slabPlanes(slab), x, z);
    return stops(slab) && y >= bottom && y < top;
  });
}

/**
 * How far along a ray it first meets a face of one of a sector's solid slabs, were they endless,
 * once it has gone as far as entered.
 * @type {(view: View, sector: number, ray: Ray, entered: number, stops?: Stops) => number}
 */
export function toSlab(view, sector, ray, entered, stops = isSolid) {
  let nearest = Infinity;
  for (const slab of view.level.slabsOf[sector]) {
    if (!stops(slab)) continue;
    const faces = view.slabPlanes(slab);
    const top = meets(faces.top, ray);
    // A ray may leave from a top, but not pass up through one that has no thickness.
    const hitsTop = top.climb < 0 || (top.climb > 0 && top.distance > NUDGE);
    if (hitsTop && top.distance >= entered - HAIR) nearest = Math.min(nearest, top.distance);
    const { distance, climb } = meets(faces.bottom, ray);
    const above = planeAt(faces.top, ray.x + distance * ray.dx, ray.z + distance * ray.dz);
    const hitsBottom = climb > 0 && ray.y + distance * ray.dy < above - HAIR;
    if (hitsBottom && distance >= entered - HAIR) nearest = Math.min(nearest, distance);
  }
  return nearest;
}
