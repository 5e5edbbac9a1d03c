// Darkens a face toward the corners that it makes with others, where less light would reach.

import { offsetFrom, side } from '../net/level/edge.js';

/** @import {Point, Sector} from '../api.js' */
/** @import {Edge} from '../net/level/edge.js' */
/** @import {Face} from './faces.js' */

const SHADOW_METRES = 1.5;
const DARKEST = 0.48;

/**
 * The share of the light that is left at a point on a face.
 * @type {(point: Point, face: Face, sector: Sector, edges: Edge[]) => number}
 */
export function cornerShade(point, face, { floor, ceil }, edges) {
  const [x, y, z] = point;
  const justOff = y + face.normal[1] * 0.1; // so that a level portal casts no shadow on a floor
  // The darkest shadow is kept for each axis: two walls that meet add up, and two in line do not.
  let alongX = 0;
  let alongZ = 0;
  for (const edge of edges) {
    const open = justOff > edge.floor && justOff < edge.ceil;
    if (open || side(edge, x, z) < 0) continue;
    const offset = offsetFrom(edge, x, z);
    let dark = shadow(Math.sqrt(offset.squared));
    if (dark > 0 && face.kind === 'wall') dark *= standsOut(edge, point, face.normal);
    alongX = Math.max(alongX, (dark * offset.x * offset.x) / (offset.squared + 1e-9));
    alongZ = Math.max(alongZ, (dark * offset.z * offset.z) / (offset.squared + 1e-9));
  }
  const fromWalls = (1 - alongX) * (1 - alongZ);
  if (face.kind !== 'wall') return fromWalls;
  return fromWalls * (1 - shadow(y - floor) * 0.8) * (1 - shadow(ceil - y));
}

/** @param {number} metres From the corner. */
function shadow(metres) {
  return DARKEST * Math.max(0, 1 - metres / SHADOW_METRES) ** 2;
}

/**
 * How much an edge shades a wall: 0 if it is in line with it or behind it, and 1 from a right angle.
 * @type {(edge: Edge, point: Point, normal: Point) => number}
 */
function standsOut({ ax, az, bx, bz }, [x, , z], [normalX, , normalZ]) {
  const aheadA = (ax - x) * normalX + (az - z) * normalZ;
  const aheadB = (bx - x) * normalX + (bz - z) * normalZ;
  if (Math.max(aheadA, aheadB) < 0.1) return 0;
  const inLine = ((bx - ax) * normalZ - (bz - az) * normalX) / Math.hypot(bx - ax, bz - az);
  return Math.min(1, 1 - inLine);
}
