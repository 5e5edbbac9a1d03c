// The light of a map that wants no lamps: each sector has its own, all over.

import { NEUTRAL } from './lighting.js';

/** @import {Point} from '../api.js' */
/** @import {Face} from './faces.js' */
/** @import {Pieces} from './pieces.js' */

const SHADES = 256;
/** Walls that run along z are this much brighter, and along x darker, so that corners show. So do slopes. */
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
  placeOf({ piece, normal, light = piece.plan.light }) {
    const [x, y, z] = normal;
    const turn = 1 + CONTRAST * (x ** 2 - z ** 2 + y * (4 * x + 3 * z));
    return [(NEUTRAL * brightness(light) * turn + 0.5) / SHADES, 0.5];
  }

  /** @type {(point: Point) => Point} */
  at(point) {
    const grey = brightness(this.#pieces.lightAt(this.#pieces.at(point[0], point[2]), point));
    return [grey, grey, grey];
  }
}

/** @param {number} light */
function brightness(light) {
  return 0.15 + 1.1 * light ** 0.85;
}
