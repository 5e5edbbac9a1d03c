// The flat surfaces of a level: its walls, steps, lintels, floors and ceilings.

import { dot, length, move, subtract, unit } from './vec.js';

/** @import {Point, Sector} from '../api.js' */
/** @import {Edge} from '../net/level/edge.js' */
/** @import {Level} from '../net/level/level.js' */

/**
 * A convex surface, and the rectangle around it that its light is baked on.
 * @typedef {object} Face
 * @property {'wall' | 'floor' | 'ceiling'} kind
 * @property {number} sector
 * @property {number} texture
 * @property {Point[]} corners Counter-clockwise, seen from the front.
 * @property {Point} centre
 * @property {Point} normal
 * @property {Point} origin A corner of the rectangle,
 * @property {Point} across the direction of its width,
 * @property {Point} up and that of its height.
 * @property {number} width
 * @property {number} height
 */

/** @type {Point} */
const UP = [0, 1, 0];
/** @type {Point} */
const DOWN = [0, -1, 0];

/** @type {(level: Level) => Face[]} */
export function facesOf({ sectors, edges, edgesBySector }) {
  return [
    ...edges.flatMap((edge) => wallsAlong(edge, sectors)),
    ...sectors.flatMap((sector, i) => floorAndCeiling(sector, i, edgesBySector[i])),
  ];
}

/**
 * The point so many metres across and up a face's rectangle.
 * @type {(face: Face, across: number, up: number) => Point}
 */
export function pointOn(face, across, up) {
  return move(move(face.origin, face.across, across), face.up, up);
}

/**
 * A whole wall, or a portal's step and lintel.
 * @type {(edge: Edge, sectors: Sector[]) => Face[]}
 */
function wallsAlong(edge, sectors) {
  const { ax, az, bx, bz, front, back } = edge;
  const { floor, ceil, wt: texture } = sectors[front];
  const beyond = sectors[back];
  const spans = beyond
    ? [
        { low: floor, high: Math.min(beyond.floor, ceil) },
        { low: Math.max(beyond.ceil, floor), high: ceil },
      ]
    : [{ low: floor, high: ceil }];
  const across = unit(vectorOf(edge));
  const normal = quarterTurn(across);
  return spans
    .filter(({ low, high }) => high > low)
    .map(({ low, high }) =>
      measure({
        kind: 'wall',
        sector: front,
        texture,
        corners: [
          [ax, low, az],
          [bx, low, bz],
          [bx, high, bz],
          [ax, high, az],
        ],
        normal,
        across,
        up: UP,
      }),
    );
}

/** @type {(sector: Sector, index: number, edges: Edge[]) => Face[]} */
function floorAndCeiling({ pts, floor, ceil, ft, ct }, index, edges) {
  // A rectangle along the longest edge wastes the least.
  const longest = edges.map(vectorOf).reduce((a, b) => (length(b) > length(a) ? b : a));
  const across = unit(longest);
  const shared = { sector: index, across, up: quarterTurn(across) };
  /** @type {(y: number) => Point[]} */
  const cornersAt = (y) => pts.map(([x, z]) => [x, y, z]);
  return [
    measure({
      ...shared,
      kind: 'floor',
      texture: ft,
      corners: cornersAt(floor).reverse(),
      normal: UP,
    }),
    measure({ ...shared, kind: 'ceiling', texture: ct, corners: cornersAt(ceil), normal: DOWN }),
  ];
}

/**
 * Finds a face's centre and its rectangle.
 * @param {Omit<Face, 'centre' | 'origin' | 'width' | 'height'>} outline
 * @returns {Face}
 */
function measure({ kind, sector, texture, corners, normal, across, up }) {
  const [first] = corners;
  const bounds = { left: 0, right: 0, bottom: 0, top: 0 };
  let centre = first;
  for (const corner of corners) {
    const offset = subtract(corner, first);
    bounds.left = Math.min(bounds.left, dot(offset, across));
    bounds.right = Math.max(bounds.right, dot(offset, across));
    bounds.bottom = Math.min(bounds.bottom, dot(offset, up));
    bounds.top = Math.max(bounds.top, dot(offset, up));
    centre = move(centre, offset, 1 / corners.length);
  }
  const origin = move(move(first, across, bounds.left), up, bounds.bottom);
  const width = bounds.right - bounds.left;
  const height = bounds.top - bounds.bottom;
  return { kind, sector, texture, corners, centre, normal, origin, across, up, width, height };
}

/** @type {(edge: Edge) => Point} */
function vectorOf({ ax, az, bx, bz }) {
  return [bx - ax, 0, bz - az];
}

/** @type {(direction: Point) => Point} */
function quarterTurn([x, , z]) {
  return [-z, 0, x];
}
