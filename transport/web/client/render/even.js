// The light of a map that wants no lamps: each sector has its own, all over.

import { NEUTRAL } from './lighting.js';

/** @import {Point} from '../api.js' */
/** @import {Face} from './faces.js' */
/** @import {Piece, Pieces} from './pieces.js' */

const SHADES = 256;
/** Walls that run along z are this much brighter, and along x darker, so that corners show. */
const CONTRAST = 0.08;

/** Its texture is a ramp of greys, on which each face has one place. */
export class EvenLight {
  width = SHADES;
  height = 1;
  texels = Uint8ClampedArray.from({ length: SHADES * 4 }, (_, i) => Math.floor(i / 4));
  /** Such maps are often wide and open, and were painted with no fog in mind. */
  fogMetres = 110;
  #pieces;

  /** @param {Pieces} pieces */
  constructor(pieces) {
    this.#pieces = pieces;
  }

  /** @param {Face} face */
  placeOf({ piece, normal }) {
    const turn = 1 + CONTRAST * (normal[0] ** 2 - normal[2] ** 2);
    return [(NEUTRAL * brightness(piece) * turn + 0.5) / SHADES, 0.5];
  }

  /** @type {(point: Point) => Point} */
  at([x, , z]) {
    const grey = brightness(this.#pieces.at(x, z));
    return [grey, grey, grey];
  }
}

/** @param {Piece} [piece] */
function brightness(piece) {
  return 0.15 + 1.1 * (piece?.plan.light ?? 1) ** 0.85;
}
