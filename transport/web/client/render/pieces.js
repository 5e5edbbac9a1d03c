// A level's convex pieces as the renderer has them: at the heights of the frame that it draws. The
// rest of the renderer gets the heights at a corner, or at any other point, from here alone.
// relief/relief.js extends this for slopes and slabs.

import { shape } from '../net/level/surface.js';
import { SKY } from './textures.js';

/** @import {Heights, Point} from '../api.js' */
/** @import {Edge} from '../net/level/edge.js' */
/** @import {Level, Sector} from '../net/level/level.js' */

/**
 * @typedef {object} Piece
 * @property {number} index Into the level's sectors.
 * @property {Sector} plan As the map has it: a door open, and a lift at rest.
 * @property {Sector} owner The first piece of the author's sector, which has its door, pad and so on.
 * @property {boolean} moves
 * @property {boolean} outdoors Whether one can see up past its ceiling, to what stands higher.
 * @property {Heights} stands How high it stands. Ask floorAt and the like about a point.
 * @property {number} sky Outdoors, the highest sky of the map. Indoors it is -Infinity.
 */

/**
 * A piece at one point of the plan.
 * @typedef {Heights & {x: number, z: number, top: number, plan: Heights, outdoors: boolean}} Column
 */

/** @typedef {{left: number, right: number, near: number, far: number}} Bounds In x, then z. */

/** A sector lower than this is filled in, and nobody sees through it. */
export const FILLED_METRES = 0.01;

export class Pieces {
  /** @type {Piece[]} */
  all;
  /** Something has moved that was taken to be fixed, so the scenery has to be made again. */
  isStale = false;
  /** @type {Piece[]} */
  #moving;

  /** @param {Level} level */
  constructor(level) {
    this.level = level;
    let highestSky = -Infinity;
    this.all = level.sectors.map((plan, index) => {
      const { floor, ceil } = plan;
      const owner = level.sectors[plan.first];
      const moves = level.moves(index);
      const outdoors = plan.ct === SKY && !owner.door && ceil - floor > FILLED_METRES;
      if (outdoors) highestSky = Math.max(highestSky, ceil);
      return { index, plan, owner, moves, outdoors, stands: level.heights(index), sky: -Infinity };
    });
    this.#moving = this.all.filter((piece) => piece.moves);
    for (const piece of this.all) if (piece.outdoors) piece.sky = highestSky;
  }

  /** Takes the level's heights as they are now, and returns the pieces that have moved. */
  follow() {
    return this.#moving.filter((piece) => {
      const { floor, ceil } = this.level.heights(piece.index);
      if (floor === piece.stands.floor && ceil === piece.stands.ceil) return false;
      piece.stands = { floor, ceil };
      return true;
    });
  }

  /**
   * Undefined outside the map.
   * @type {(x: number, z: number) => Piece | undefined}
   */
  at(x, z) {
    return this.all[this.level.sectorAt(x, z)];
  }

  /**
   * What is drawn under and over a point.
   * @type {(piece: Piece, point: Point) => Heights}
   */
  roomAt(piece, [x, , z]) {
    return { floor: floorAt(piece, x, z), ceil: topAt(piece, x, z) };
  }

  /** @type {(piece: Piece | undefined, point: Point) => number} */
  lightAt(piece) {
    return piece?.plan.light ?? 1;
  }

  /** @type {(piece: Piece | undefined, point: Point) => number} From 0 to 1. */
  daylightAt(piece) {
    return piece?.outdoors ? 1 : 0;
  }

  /**
   * Whether an edge is open at the height of a point on a face.
   * @type {(edge: Edge, point: Point, face: import('./faces.js').Face) => boolean}
   */
  isOpen({ front, back }, [x, y, z], { normal }) {
    const justOff = y + normal[1] * 0.1; // so that a level portal casts no shadow on a floor
    return isClear(this.all[front], x, justOff, z) && isClear(this.all[back], x, justOff, z);
  }
}

/** @type {(piece: Piece | undefined, x: number, y: number, z: number) => boolean} */
function isClear(piece, x, y, z) {
  return piece !== undefined && y > floorAt(piece, x, z) && y < topAt(piece, x, z);
}

/** @type {(piece: Piece, x: number, z: number) => number} */
export const floorAt = ({ plan, stands }, x, z) => shape(plan, stands, x, z).floor;

/**
 * Where a piece's ceiling is drawn. Outdoors, that is the highest sky of the map.
 * @type {(piece: Piece, x: number, z: number) => number}
 */
export const topAt = ({ plan, stands, sky }, x, z) => Math.max(shape(plan, stands, x, z).ceil, sky);

/** @type {(piece: Piece, x: number, z: number) => Column} */
export function columnAt(piece, x, z) {
  const { plan, stands, outdoors } = piece;
  const { floor, ceil } = shape(plan, stands, x, z);
  return { x, z, floor, ceil, top: topAt(piece, x, z), plan: shape(plan, plan, x, z), outdoors };
}

/**
 * The rectangle around some corners, and so many metres more on each side.
 * @type {(corners: number[][], margin: number) => Bounds}
 */
export function boundsOf(corners, margin) {
  const bounds = { left: Infinity, right: -Infinity, near: Infinity, far: -Infinity };
  for (const [x, z] of corners) {
    bounds.left = Math.min(bounds.left, x - margin);
    bounds.right = Math.max(bounds.right, x + margin);
    bounds.near = Math.min(bounds.near, z - margin);
    bounds.far = Math.max(bounds.far, z + margin);
  }
  return bounds;
}

/**
 * Whether the line from a to b meets a rectangle. They meet unless x, z or the line itself parts them.
 * @type {(bounds: Bounds, ax: number, az: number, bx: number, bz: number) => boolean}
 */
export function meets({ left, right, near, far }, ax, az, bx, bz) {
  if (Math.max(ax, bx) < left || Math.min(ax, bx) > right) return false;
  if (Math.max(az, bz) < near || Math.min(az, bz) > far) return false;
  const offLine = (bx - ax) * (near + far - 2 * az) - (bz - az) * (left + right - 2 * ax);
  return Math.abs(offLine) <= Math.abs(bx - ax) * (far - near) + Math.abs(bz - az) * (right - left);
}
