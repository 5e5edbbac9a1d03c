// A quadtree over a level's edges, so that a query costs the same on any size of map.

import { side } from './edge.js';

/** @import {Edge} from './edge.js' */

/**
 * A square of the tree.
 * @typedef {object} Cell
 * @property {number} x Its centre.
 * @property {number} z
 * @property {number} half Half its side.
 * @property {Edge[]} edges Those within reach of it, in the level's order.
 * @property {Map<number, Edge[]>} parts The sectors in it, each with its edges that are in reach.
 * @property {Cell[]} quarters Made on first use, so that a large map loads at once.
 */

/** A player's radius. */
export const REACH = 0.4;
const MARGIN = 0.01; // for rounding

/**
 * @param {Edge[][]} edgesBySector
 * @returns {Cell}
 */
export function rootCell(edgesBySector) {
  const edges = edgesBySector.flat();
  const { ax: x, az: z } = edges[0];
  let extent = 0;
  for (const { ax, az } of edges) extent = Math.max(extent, Math.abs(ax - x), Math.abs(az - z));
  return { x, z, half: extent + 1, edges, parts: new Map(edgesBySector.entries()), quarters: [] };
}

/**
 * The smallest cell that holds a point, or the root for a point outside it.
 * @type {(root: Cell, x: number, z: number) => Cell}
 */
export function cellAt(root, x, z) {
  const inside = Math.max(Math.abs(x - root.x), Math.abs(z - root.z)) < root.half;
  let cell = root;
  while (inside && worthSplitting(cell)) {
    const east = x > cell.x;
    const south = z > cell.z;
    const index = (east ? 1 : 0) + (south ? 2 : 0);
    cell.quarters[index] ??= quarter(cell, east, south);
    cell = cell.quarters[index];
  }
  return cell;
}

/** @param {Cell} cell */
function worthSplitting({ edges, half }) {
  const leastHalf = edges.length > 256 ? 4 : 1.5; // crowded cells stay larger, to bound the memory
  return edges.length > 8 && half > leastHalf;
}

/** @type {(cell: Cell, east: boolean, south: boolean) => Cell} */
function quarter(cell, east, south) {
  const half = cell.half / 2;
  const x = cell.x + (east ? half : -half);
  const z = cell.z + (south ? half : -half);
  /** @param {Edge} edge */
  const inReach = (edge) => crossesSquare(edge, x, z, half + REACH + MARGIN);

  const parts = new Map();
  for (const [sector, edges] of cell.parts) {
    const overlaps =
      edges.some((edge) => crossesSquare(edge, x, z, half + MARGIN)) ||
      edges.every((edge) => side(edge, x, z) >= 0);
    if (overlaps) parts.set(sector, edges.filter(inReach));
  }
  return { x, z, half, edges: cell.edges.filter(inReach), parts, quarters: [] };
}

/**
 * They meet unless x, z or the edge's own line parts them.
 * @type {(edge: Edge, x: number, z: number, half: number) => boolean}
 */
function crossesSquare(edge, x, z, half) {
  const spanX = Math.abs(edge.bx - edge.ax);
  const spanZ = Math.abs(edge.bz - edge.az);
  return (
    Math.abs(edge.ax + edge.bx - 2 * x) <= spanX + 2 * half &&
    Math.abs(edge.az + edge.bz - 2 * z) <= spanZ + 2 * half &&
    Math.abs(side(edge, x, z)) <= half * (spanX + spanZ)
  );
}
