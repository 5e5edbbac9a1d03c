// Lines of sight: the twin of Go's level/internal/geom/sight.go.

import { cellAt, REACH } from './cells.js';

/** @import {Point} from '../../api.js' */
/** @import {Cell} from './cells.js' */
/** @import {Edge} from './edge.js' */
/** @import {Level} from './level.js' */
/** @import {Stops} from './slab.js' */

/**
 * Whether a wall, or the step or lintel of a portal, lies strictly between two points. Grazing a
 * corner blocks. So does a coordinate that is not finite.
 * @type {(level: Level, root: Cell, from: Point, to: Point, stops?: Stops) => boolean}
 */
export function blocked(level, root, from, to, stops) {
  const [x, y, z] = from;
  /** @type {Point} */
  const line = [to[0] - x, to[1] - y, to[2] - z];
  if (!Number.isFinite(line[0] + line[1] + line[2])) return true;

  let share = 0; // of the line, that is known to be clear
  while (share < 1) {
    const cell = cellAt(root, x + share * line[0], z + share * line[2]);
    for (const edge of cell.edges) if (blocks(level, edge, from, line, stops)) return true;
    if (cell === root) break; // it lists every edge
    // A cell lists the edges within reach of it, so the walk resumes that far beyond it.
    const half = cell.half + REACH;
    share = Math.min(leaves(cell.x - x, half, line[0]), leaves(cell.z - z, half, line[2]));
  }
  return false;
}

/**
 * Along one axis, the share of a line from 0 after which it has left a span.
 * @type {(centre: number, half: number, length: number) => number}
 */
function leaves(centre, half, length) {
  return (half + Math.sign(length) * centre) / Math.abs(length);
}

/** @type {(level: Level, edge: Edge, from: Point, line: Point, stops?: Stops) => boolean} */
function blocks(level, edge, from, line, stops) {
  const alongX = edge.bx - edge.ax;
  const alongZ = edge.bz - edge.az;
  const toEdgeX = edge.ax - from[0];
  const toEdgeZ = edge.az - from[2];
  // A parallel edge gives infinities or NaN, which fail the tests below.
  const crossing = line[0] * alongZ - line[2] * alongX;
  const onLine = (toEdgeX * alongZ - toEdgeZ * alongX) / crossing;
  const onEdge = (toEdgeX * line[2] - toEdgeZ * line[0]) / crossing;
  const crosses = onLine > 0 && onLine < 1 && onEdge >= 0 && onEdge <= 1;
  if (!crosses) return false;
  const [x, y, z] = from.map((start, axis) => start + onLine * line[axis]);
  return level.view.stopsRay(edge, { x, y, z }, stops);
}
