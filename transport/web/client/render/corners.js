// Darkens a face toward the corners that it makes with others, where less light would reach.

import { offsetFrom, side } from '../net/level/edge.js';
import { boundsOf, meets } from './pieces.js';

/** @import {Point} from '../api.js' */
/** @import {Edge} from '../net/level/edge.js' */
/** @import {Face} from './faces.js' */
/** @import {Piece, Pieces} from './pieces.js' */

export const SHADOW_METRES = 1.5;
const DARKEST = 0.48;
/** More edges than this around a piece are too slow to search for corners. */
const MANY_EDGES = 160;

/**
 * The edges that may shade a piece, however its sector was cut, or null if they are too many.
 * @type {(piece: Piece, pieces: Pieces) => Edge[] | null}
 */
export function edgesAround(piece, { level, all }) {
  const bounds = boundsOf(piece.plan.pts, SHADOW_METRES);
  const reached = new Set([piece]);
  const edges = [];
  let searched = 0;
  for (const { index, owner } of reached) {
    searched += level.edgesBySector[index].length;
    if (searched > MANY_EDGES) return null;
    for (const edge of level.edgesBySector[index]) {
      if (!meets(bounds, edge.ax, edge.az, edge.bx, edge.bz)) continue;
      const beyond = all[edge.back];
      if (beyond) reached.add(beyond);
      if (beyond?.owner !== owner) edges.push(edge);
    }
  }
  return edges;
}

/**
 * The share of the light that is left at a point on a face.
 * @type {(point: Point, face: Face, edges: Edge[], pieces: Pieces) => number}
 */
export function cornerShade(point, face, edges, pieces) {
  const { piece } = face;
  const [x, y, z] = point;
  // The darkest shadow is kept for each axis: two walls that meet add up, and two in line do not.
  let alongX = 0;
  let alongZ = 0;
  for (const edge of edges) {
    if (side(edge, x, z) < 0 || pieces.isOpen(edge, point, face)) continue;
    const offset = offsetFrom(edge, x, z);
    let dark = shadow(Math.sqrt(offset.squared));
    if (dark > 0 && face.kind === 'wall') dark *= standsOut(edge, point, face.normal);
    alongX = Math.max(alongX, (dark * offset.x * offset.x) / (offset.squared + 1e-9));
    alongZ = Math.max(alongZ, (dark * offset.z * offset.z) / (offset.squared + 1e-9));
  }
  const fromWalls = (1 - alongX) * (1 - alongZ);
  if (face.kind !== 'wall') return fromWalls;
  const { floor, ceil } = pieces.roomAt(piece, point);
  const fromCeiling = piece.outdoors && ceil >= piece.sky ? 1 : 1 - shadow(ceil - y);
  return fromWalls * (1 - shadow(y - floor) * 0.8) * fromCeiling;
}

/** @param {number} metres From the corner. */
function shadow(metres) {
  return DARKEST * Math.max(0, 1 - Math.max(metres, 0) / SHADOW_METRES) ** 2;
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
