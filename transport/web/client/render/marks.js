// Finds what a map says of an edge. It names stretches of a sector's outline, and each of those may
// have been cut into several edges.

import { alignment, covers, SLIP } from '../net/level/effects.js';

/** @import {Mark, Sector} from '../net/level/level.js' */
/** @import {Edge} from '../net/level/edge.js' */
/** @import {Piece} from './pieces.js' */

/**
 * The marks on an edge of a piece, in the map's order.
 * @type {(edge: Edge, own: Piece, beyond?: Piece) => Mark[]}
 */
export function marksOn(edge, { owner }, beyond) {
  // Both sides of a cut are the sector's, so there the direction tells them apart.
  const isCut = beyond?.owner === owner;
  return (owner.edges ?? []).filter(
    (mark) => mayCover(mark, edge) && covers(mark, edge) && (!isCut || alignment(mark, edge) > 0),
  );
}

/**
 * A large sector has hundreds of marks, and this quick test turns nearly all of them away.
 * @type {(mark: Mark, edge: Edge) => boolean}
 */
function mayCover({ from, to }, { ax }) {
  return ax >= Math.min(from[0], to[0]) - SLIP && ax <= Math.max(from[0], to[0]) + SLIP;
}

/**
 * A texture, and where a copy of it has its lower left corner: so far along a wall's direction from
 * the world's origin, and so high.
 * @typedef {{texture: number, left: number, bottom: number}} Paint
 */

/**
 * What the last of an edge's marks to have a key paints it with.
 * @type {(marks: Mark[], key: 'wt' | 'upper' | 'screen', edge: Edge, plan: Sector) => Paint | undefined}
 */
export function paintOf(marks, key, edge, { floor }) {
  const mark = marks.findLast((mark) => mark[key]);
  if (!mark?.[key]) return undefined;
  const [texture, right, up] = mark[key];
  const [x, z] = alignment(mark, edge) > 0 ? mark.from : mark.to;
  const alongX = edge.bx - edge.ax;
  const alongZ = edge.bz - edge.az;
  const start = (x * alongX + z * alongZ) / Math.hypot(alongX, alongZ);
  return { texture, left: start + right, bottom: floor + up };
}
