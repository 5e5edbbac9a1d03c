// Keeps the faces of doors, lifts and tagged sectors where those are, and the light around them true.

import { placeFace } from './faces.js';

/** @import {Sector} from '../net/level/level.js' */
/** @import {Face} from './faces.js' */
/** @import {Lighting} from './lighting.js' */
/** @import {Piece, Pieces} from './pieces.js' */

/**
 * One of the author's sectors that can move, with every face that it changes.
 * @typedef {{corners: number[][], faces: Set<Face>}} Mover
 */

export class Movers {
  #pieces;
  #lighting;
  /** @type {Map<Sector, Mover>} By their first pieces. */
  #movers = new Map();
  /** @type {Set<Mover>} Those that have moved since they were lit. */
  #unlit = new Set();

  /**
   * @param {Pieces} pieces
   * @param {Face[]} faces
   * @param {Lighting | null} lighting
   */
  constructor(pieces, faces, lighting) {
    this.#pieces = pieces;
    this.#lighting = lighting;
    for (const face of faces) {
      for (const piece of face.moves ? [face.piece, face.wall?.beyond] : []) {
        if (piece?.moves) this.#moverOf(piece).faces.add(face);
      }
    }
    for (const piece of pieces.all) {
      if (!piece.moves) continue;
      for (const corner of piece.plan.pts) this.#moverOf(piece).corners.push(corner);
    }
  }

  get needLight() {
    return this.#unlit.size > 0;
  }

  /** Puts the faces where the level has them now, and returns those that it moved. */
  follow() {
    /** @type {Set<Face>} */
    const moved = new Set();
    for (const mover of new Set(this.#pieces.follow().map((piece) => this.#moverOf(piece)))) {
      for (const face of mover.faces) moved.add(placeFace(face));
      if (this.#lighting) this.#unlit.add(mover);
    }
    return moved;
  }

  /** Lights what the movers have changed. One that moves on meanwhile needs it again. */
  *relight() {
    for (const mover of [...this.#unlit]) {
      this.#unlit.delete(mover);
      if (this.#lighting) yield* this.#lighting.bakeAround(mover.corners, mover.faces);
    }
  }

  /** @param {Piece} piece */
  #moverOf({ owner }) {
    const mover = this.#movers.get(owner) ?? { corners: [], faces: new Set() };
    this.#movers.set(owner, mover);
    return mover;
  }
}
