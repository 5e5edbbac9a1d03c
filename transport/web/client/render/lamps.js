// Where a level's light comes from. A map names no lamps, so they are hung by rule.

import { centreOf, heightOn, pointOn } from './faces.js';
import { columnAt } from './pieces.js';
import { LAVA, SKY } from './textures.js';
import { length, move, subtract } from './vec.js';
import { SCREEN, SOLID } from './walls.js';

/** @import {Point} from '../api.js' */
/** @import {Face} from './faces.js' */
/** @import {Pieces} from './pieces.js' */

/**
 * @typedef {object} LampKind
 * @property {number} gap Metres between two of them.
 * @property {number} standOff Metres from the face to the source of the light.
 * @property {number} power
 * @property {Point} color
 */

/**
 * @typedef {object} Lamp
 * @property {LampKind} kind
 * @property {Face} face
 * @property {Point} mount Where it hangs on the face.
 * @property {Point} source Where it shines from.
 * @property {number} light Its sector's.
 */

/** @type {LampKind} On tall walls. */
export const SCONCE = { gap: 7, standOff: 0.6, power: 6, color: [1, 0.68, 0.34] };
/** @type {LampKind} On high ceilings. */
export const PANEL = { gap: 8, standOff: 0.5, power: 15, color: [0.62, 0.8, 1] };
/** @type {LampKind} Over lava. */
export const GLOW = { gap: 2, standOff: 1.7, power: 8.5, color: [1, 0.27, 0.03] };

/** No lamp lights anything farther off, in metres. */
export const LAMP_REACH = 11;
const SCONCE_HEIGHT = 2.3;
const MOST_IN_A_ROW = 40;

export class Lamps {
  /** @type {Lamp[]} */
  all = [];
  /**
   * A grid of squares as wide as the reach. Each lamp is in its own and in the eight around.
   * @type {Map<number, Lamp[]>}
   */
  #squares = new Map();
  /** @type {Pieces & {fit?: (lamp: Lamp) => boolean}} */
  #pieces;
  #leastGap;

  /**
   * @param {Pieces} pieces
   * @param {number} leastGap Lamps closer than this would blur into one on the light map.
   */
  constructor(pieces, leastGap) {
    this.#pieces = pieces;
    this.#leastGap = leastGap;
  }

  /**
   * Includes every lamp that reaches the point.
   * @param {Point} point
   */
  near(point) {
    return this.#squares.get(squareAt(point[0], point[2])) ?? [];
  }

  /** @param {Face} face */
  hangOn(face) {
    const { piece } = face;
    const kind = kindFor(face);
    if (!kind) return;
    let standOff = Math.min(kind.standOff, heightOf(face) / 2);
    if (kind === GLOW && face.kind === 'wall') standOff /= 3;

    for (const mount of mountsOn(face, kind, Math.max(kind.gap, this.#leastGap))) {
      const source = move(mount, face.normal, standOff);
      const lamp = { kind, face, mount, source, light: this.#pieces.lightAt(piece, source) };
      const inSector = this.#pieces.at(source[0], source[2])?.owner === piece.owner;
      if (inSector && (this.#pieces.fit?.(lamp) ?? true) && !this.#isCrowded(lamp)) this.#add(lamp);
    }
  }

  /**
   * Carries along the lamps of the floors and ceilings among faces that have moved.
   * @param {Set<Face>} faces
   */
  follow(faces) {
    for (const { face, mount, source } of this.all) {
      if (face.wall || !faces.has(face)) continue;
      const y = heightOn(face, mount[0], mount[2]);
      source[1] += y - mount[1];
      mount[1] = y;
    }
  }

  /** @param {Lamp} lamp */
  #isCrowded({ kind, face, source }) {
    const room = kind.gap * (face.kind === 'wall' ? 0.6 : 0.8);
    const { level } = this.#pieces;
    return this.near(source).some(
      (other) =>
        other.kind === kind &&
        length(subtract(other.source, source)) < room &&
        !(level.hasSlabs && level.hides(source, other.source)), // as on another storey
    );
  }

  /** @param {Lamp} lamp */
  #add(lamp) {
    this.all.push(lamp);
    const [x, , z] = lamp.source;
    for (const aheadX of [-LAMP_REACH, 0, LAMP_REACH]) {
      for (const aheadZ of [-LAMP_REACH, 0, LAMP_REACH]) {
        const square = squareAt(x + aheadX, z + aheadZ);
        if (!this.#squares.has(square)) this.#squares.set(square, []);
        this.#squares.get(square)?.push(lamp);
      }
    }
  }
}

/** @type {(x: number, z: number) => number} */
function squareAt(x, z) {
  return Math.floor(x / LAMP_REACH) * 65536 + Math.floor(z / LAMP_REACH);
}

/** @type {(face: Face) => LampKind | null} */
function kindFor(face) {
  const { kind, piece, wall, paint, moves, width, height } = face;
  const { owner } = piece;
  // A lamp there would hang in the air, or in the way, once the door or the lift has gone.
  if (owner.door || (wall && moves && (wall.part !== SOLID || owner.lift))) return null;
  if (paint.texture === SKY || wall?.part === SCREEN) return null; // Neither has a wall to hang on.
  if (paint.texture === LAVA) return GLOW;
  if (kind === 'wall' && height > 2.8 && width >= 1) return SCONCE;
  if (kind === 'ceiling' && heightOf(face) > 2.2) return PANEL;
  return null;
}

/** @param {Face} face The height of its sector there, as the map has it. */
function heightOf(face) {
  const [x, , z] = centreOf(face);
  const { floor, ceil } = columnAt(face.piece, x, z).plan;
  return ceil - floor;
}

/**
 * A row for sconces, and a grid for the rest.
 * @type {(face: Face, kind: LampKind, gap: number) => Point[]}
 */
function mountsOn(face, kind, gap) {
  const heights = kind === SCONCE ? [SCONCE_HEIGHT] : spread(face.height, gap);
  return heights.flatMap((up) =>
    spread(face.width, gap).map((across) => pointOn(face, across, up)),
  );
}

/**
 * Places along a length, evenly and about a gap apart.
 * @type {(metres: number, gap: number) => number[]}
 */
function spread(metres, gap) {
  const count = Math.max(1, Math.min(Math.round(metres / gap), MOST_IN_A_ROW));
  return Array.from({ length: count }, (_, i) => ((i + 0.5) / count) * metres);
}
