// The flat surfaces of a level: its walls, steps, lintels, floors and ceilings.

import { columnAt, floorAt, topAt } from './pieces.js';
import { move, unit } from './vec.js';
import { partsAlong, plain } from './walls.js';

/** @import {Point} from '../api.js' */
/** @import {Edge} from '../net/level/edge.js' */
/** @import {Paint} from './marks.js' */
/** @import {Piece, Pieces} from './pieces.js' */
/** @import {Part} from './walls.js' */

/**
 * A convex surface, and the rectangle around it that its light is baked on. That of a floor or a
 * ceiling lies on the plan.
 * @typedef {object} Face
 * @property {'wall' | 'floor' | 'ceiling'} kind
 * @property {Piece} piece
 * @property {{edge: Edge, part: Part, beyond: Piece} | null} wall For a solid one, beyond is its own piece.
 * @property {Paint} paint
 * @property {boolean} moves
 * @property {Span[]} ends Of a wall as it is now, at its edge's corners a and b.
 * @property {Point} normal
 * @property {Point} origin A corner of the rectangle,
 * @property {Point} across the direction of its width,
 * @property {Point} up and that of its height.
 * @property {number} width
 * @property {number} height
 * @property {number[][]} [pts] The corners of a floor or a ceiling.
 * @property {(x: number, z: number) => number} [surface] Its height, if not that of its piece.
 * @property {Part['slab']} [slab] The one that it is a face of.
 * @property {number} [light] If not its piece's.
 */

/** @typedef {Pick<Face, 'kind' | 'piece' | 'surface'>} Plane */

/** @typedef {{low: number, high: number}} Span */

/** @type {Point} */
const UP = [0, 1, 0];

/** @type {(pieces: Pieces) => Face[]} */
export function facesOf({ level, all }) {
  /** @type {Face[]} */
  const faces = [];
  for (const edge of level.edges) {
    const piece = all[edge.front];
    const beyond = all[edge.back];
    for (const [part, paint] of partsAlong(edge, piece, beyond)) {
      const wall = { edge, part, beyond: beyond ?? piece };
      const moves = piece.moves || wall.beyond.moves;
      if (moves || endsOf(piece, wall).some(({ low, high }) => high > low)) {
        faces.push(wallFace(piece, wall, paint, moves));
      }
    }
  }
  for (const piece of all) {
    const edges = level.edgesBySector[piece.index];
    faces.push(flatFace({ kind: 'floor', piece }, piece.plan.ft, edges));
    faces.push(flatFace({ kind: 'ceiling', piece }, piece.plan.ct, edges));
  }
  return faces;
}

/**
 * Brings a face to where its pieces are now. A wall's rectangle only ever grows, so that its light
 * stays where it is while a door or a lift passes.
 * @param {Face} face
 */
export function placeFace(face) {
  const { piece, wall, origin } = face;
  if (!wall) return face;
  face.ends = endsOf(piece, wall);
  const { low, high } = spanOf(face.ends);
  if (high > low) {
    const top = Math.max(origin[1] + face.height, high);
    origin[1] = Math.min(origin[1], low);
    face.height = top - origin[1];
  }
  return face;
}

/** @type {(piece: Piece, wall: NonNullable<Face['wall']>) => Span[]} */
export function endsOf(piece, { edge, part, beyond }) {
  /** @type {(x: number, z: number) => Span} */
  const end = (x, z) => {
    const own = columnAt(piece, x, z);
    const other = columnAt(beyond, x, z);
    const low = part.low(own, other);
    return { low, high: Math.max(low, part.high(own, other)) };
  };
  return [end(edge.ax, edge.az), end(edge.bx, edge.bz)];
}

/**
 * The lowest and the highest point of a wall with these ends.
 * @type {(ends: Span[]) => Span}
 */
function spanOf([a, b]) {
  return { low: Math.min(a.low, b.low), high: Math.max(a.high, b.high) };
}

/** @type {(face: Face, share: number) => Span} Of a wall, so far from its left end. */
export function spanAt({ ends: [a, b] }, share) {
  return { low: a.low + (b.low - a.low) * share, high: a.high + (b.high - a.high) * share };
}

/**
 * The height of a floor or a ceiling at a point of the plan.
 * @type {(face: Plane, x: number, z: number) => number}
 */
export function heightOn({ kind, piece, surface }, x, z) {
  if (surface) return surface(x, z);
  return kind === 'floor' ? floorAt(piece, x, z) : topAt(piece, x, z);
}

/**
 * The point so many metres across and up a face's rectangle.
 * @type {(face: Face, across: number, up: number) => Point}
 */
export function pointOn(face, across, up) {
  const point = move(move(face.origin, face.across, across), face.up, up);
  if (!face.wall) point[1] = heightOn(face, point[0], point[2]);
  return point;
}

/**
 * The mean of a face's corners.
 * @type {(face: Face) => Point}
 */
export function centreOf(face) {
  if (face.wall) {
    const { ax, az, bx, bz } = face.wall.edge;
    const [a, b] = face.ends;
    return [(ax + bx) / 2, (a.low + a.high + (b.low + b.high)) / 4, (az + bz) / 2];
  }
  const { pts = [] } = face;
  /** @param {number} axis */
  const mean = (axis) => pts.reduce((sum, corner) => sum + corner[axis], 0) / pts.length;
  return [mean(0), heightOn(face, mean(0), mean(1)), mean(1)];
}

/** @type {(piece: Piece, wall: NonNullable<Face['wall']>, paint: Paint, moves: boolean) => Face} */
export function wallFace(piece, wall, paint, moves) {
  const { edge } = wall;
  const across = directionOf(edge);
  // One that moves has room in its rectangle for all the way that the map sends it.
  const { plan, owner } = piece;
  const wholeWay = { low: Math.min(plan.floor, owner.lift?.to ?? Infinity), high: plan.ceil };
  const { low, high } = moves ? wholeWay : spanOf(endsOf(piece, wall));
  return placeFace({
    kind: 'wall',
    piece,
    wall,
    paint,
    moves,
    ends: [],
    normal: quarterTurn(across),
    origin: [edge.ax, low, edge.az],
    across,
    up: UP,
    width: lengthOf(edge),
    height: high - low,
  });
}

/** @type {(plane: Plane, texture: number, edges: Edge[]) => Face} A floor or a ceiling. */
export function flatFace(plane, texture, edges) {
  // A rectangle along the longest edge wastes the least.
  const longest = edges.reduce((a, b) => (lengthOf(b) > lengthOf(a) ? b : a));
  const across = directionOf(longest);
  const up = quarterTurn(across);
  let left = 0;
  let right = 0;
  let height = 0;
  for (const { ax, az } of edges) {
    const along = (ax - longest.ax) * across[0] + (az - longest.az) * across[2];
    left = Math.min(left, along);
    right = Math.max(right, along);
    height = Math.max(height, (ax - longest.ax) * up[0] + (az - longest.az) * up[2]);
  }
  return {
    kind: plane.kind,
    piece: plane.piece,
    surface: plane.surface,
    pts: plane.piece.plan.pts,
    wall: null,
    paint: plain(texture),
    moves: plane.piece.moves,
    ends: [],
    normal: normalOf(plane, longest.ax, longest.az),
    origin: move([longest.ax, 0, longest.az], across, left),
    across,
    up,
    width: right - left,
    height,
  };
}

/** @type {(face: Plane, x: number, z: number) => Point} */
function normalOf(face, x, z) {
  const out = face.kind === 'floor' ? 1 : -1;
  /** @type {(dx: number, dz: number) => number} */
  const height = (dx, dz) => out * heightOn(face, x + dx, z + dz);
  return unit([height(0, 0) - height(1, 0), out, height(0, 0) - height(0, 1)]);
}

/** @param {Edge} edge */
function lengthOf({ ax, az, bx, bz }) {
  return Math.sqrt((bx - ax) ** 2 + (bz - az) ** 2);
}

/** @type {(edge: Edge) => Point} */
function directionOf(edge) {
  const length = lengthOf(edge);
  return [(edge.bx - edge.ax) / length, 0, (edge.bz - edge.az) / length];
}

/** @type {(direction: Point) => Point} */
function quarterTurn([x, , z]) {
  return [-z, 0, x];
}
