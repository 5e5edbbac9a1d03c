// The flat surfaces of a level: its walls, steps, lintels, floors and ceilings.

import { move } from './vec.js';
import { partsAlong, plain } from './walls.js';

/** @import {Point} from '../api.js' */
/** @import {Edge} from '../net/level/edge.js' */
/** @import {Paint} from './marks.js' */
/** @import {Piece, Pieces} from './pieces.js' */
/** @import {Part} from './walls.js' */

/**
 * A convex surface, and the rectangle around it that its light is baked on.
 * @typedef {object} Face
 * @property {'wall' | 'floor' | 'ceiling'} kind
 * @property {Piece} piece
 * @property {{edge: Edge, part: Part, beyond: Piece} | null} wall For a solid one, beyond is its own piece.
 * @property {Paint} paint
 * @property {boolean} moves
 * @property {number} low Its lowest point as it is now,
 * @property {number} high and its highest.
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
      if (moves || part.high(piece, wall.beyond) > part.low(piece, wall.beyond)) {
        faces.push(wallFace(piece, wall, paint, moves));
      }
    }
  }
  for (const piece of all) faces.push(...floorAndCeiling(piece, level.edgesBySector[piece.index]));
  return faces;
}

/**
 * Brings a face to where its pieces are now. A wall's rectangle only ever grows, so that its light
 * stays where it is while a door or a lift passes.
 * @param {Face} face
 */
export function placeFace(face) {
  const { kind, piece, wall, origin } = face;
  if (!wall) {
    face.low = face.high = origin[1] = kind === 'floor' ? piece.floor : piece.top;
    return face;
  }
  face.low = wall.part.low(piece, wall.beyond);
  face.high = Math.max(face.low, wall.part.high(piece, wall.beyond));
  if (face.high > face.low) {
    const top = Math.max(origin[1] + face.height, face.high);
    origin[1] = Math.min(origin[1], face.low);
    face.height = top - origin[1];
  }
  return face;
}

/**
 * The point so many metres across and up a face's rectangle.
 * @type {(face: Face, across: number, up: number) => Point}
 */
export function pointOn(face, across, up) {
  return move(move(face.origin, face.across, across), face.up, up);
}

/**
 * The mean of a face's corners.
 * @type {(face: Face) => Point}
 */
export function centreOf({ piece, wall, low, high }) {
  const y = (low + high) / 2;
  if (wall) return [(wall.edge.ax + wall.edge.bx) / 2, y, (wall.edge.az + wall.edge.bz) / 2];
  const { pts } = piece.plan;
  /** @param {number} axis */
  const mean = (axis) => pts.reduce((sum, corner) => sum + corner[axis], 0) / pts.length;
  return [mean(0), y, mean(1)];
}

/** @type {(piece: Piece, wall: NonNullable<Face['wall']>, paint: Paint, moves: boolean) => Face} */
function wallFace(piece, wall, paint, moves) {
  const { edge, part, beyond } = wall;
  const across = directionOf(edge);
  // One that moves has room in its rectangle for all the way that the map sends it.
  const { plan, owner } = piece;
  const low = moves ? Math.min(plan.floor, owner.lift?.to ?? Infinity) : part.low(piece, beyond);
  const high = moves ? plan.ceil : part.high(piece, beyond);
  return placeFace({
    kind: 'wall',
    piece,
    wall,
    paint,
    moves,
    low,
    high,
    normal: quarterTurn(across),
    origin: [edge.ax, low, edge.az],
    across,
    up: UP,
    width: lengthOf(edge),
    height: high - low,
  });
}

/** @type {(piece: Piece, edges: Edge[]) => Face[]} */
function floorAndCeiling(piece, edges) {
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
  /** @type {(kind: Face['kind'], texture: number, normal: Point) => Face} */
  const flat = (kind, texture, normal) =>
    placeFace({
      kind,
      piece,
      wall: null,
      paint: plain(texture),
      moves: piece.moves,
      low: piece.floor,
      high: piece.floor,
      normal,
      origin: move([longest.ax, 0, longest.az], across, left),
      across,
      up,
      width: right - left,
      height,
    });
  return [flat('floor', piece.plan.ft, UP), flat('ceiling', piece.plan.ct, DOWN)];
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
