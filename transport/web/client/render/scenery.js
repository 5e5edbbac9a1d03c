// A level made ready to draw: its faces become a mesh, and its light is baked over some frames.

import { packAtlas } from './atlas.js';
import { facesOf } from './faces.js';
import { Lighting } from './lighting.js';
import { levelMesh } from './mesh.js';

/** @import {Level} from '../net/level/level.js' */
/** @import {Gpu} from './gpu.js' */

const FIRST_BAKE_MS = 700; // enough for a small map, so that it is never seen unlit
const MOST_BAKE_MS = 60; // in any later frame
const UPLOAD_EVERY_MS = 1000;

export class Scenery {
  #gpu;
  /** @type {Generator | null} */
  #baking;
  #uploadedAt = 0;

  /**
   * @param {Level} level
   * @param {Gpu} gpu
   */
  constructor(level, gpu) {
    const atlas = packAtlas(facesOf(level));
    gpu.loadLevel(levelMesh(atlas));
    this.level = level;
    this.lighting = new Lighting(level, atlas);
    this.#gpu = gpu;
    this.#baking = this.lighting.bake();
    this.#bakeFor(FIRST_BAKE_MS);
    this.#upload();
  }

  /**
   * Spends a third of a frame's time on whatever light is still to bake.
   * @param {number} frameMs
   */
  bakeMore(frameMs) {
    if (!this.#baking) return;
    this.#bakeFor(Math.min(frameMs / 3, MOST_BAKE_MS));
    if (!this.#baking || performance.now() - this.#uploadedAt > UPLOAD_EVERY_MS) this.#upload();
  }

  /** @param {number} ms */
  #bakeFor(ms) {
    const deadline = performance.now() + ms;
    while (this.#baking && performance.now() < deadline) {
      if (this.#baking.next().done) this.#baking = null;
    }
  }

  #upload() {
    this.#gpu.loadLight(this.lighting);
    this.#uploadedAt = performance.now();
  }
}
