// Draws all that needs images or a sky. This folder loads only for a map or a game that has some.

import { LEVEL_PROGRAM, levelProgram } from '../shaders.js';
import { FIRST_OWN, isBuiltIn, SKY } from '../textures.js';

/** @import {Level} from '../../net/level/level.js' */
/** @import {Gpu} from '../gpu.js' */
/** @import {Batch} from '../mesh.js' */
/** @import {Moment} from '../shader.js' */
/** @import {Program} from '../shaders.js' */

/**
 * This folder's exports. Its files do not import each other, for the reason in net/demand.js.
 * @typedef {object} ArtModules
 * @property {typeof Art} Art
 * @property {typeof import('./images.js').Images} Images
 * @property {typeof import('./pictures.js').Pictures} Pictures
 * @property {typeof import('./sky.js').useSky} useSky
 */

/** Far off, thin bars blend with their gaps. Cutting below a half keeps them in sight. */
const SCREEN_PROGRAM = levelProgram(`
  if (texel.a < .4 || onTexture.y < 0. || onTexture.y > 1.) discard;
  texel /= texel.a;`);

export class Art {
  #gpu;
  #images;
  #useSky;

  /**
   * @param {ArtModules} modules
   * @param {Gpu} gpu
   */
  constructor({ Images, Pictures, useSky }, gpu) {
    const { gl, software, artUrl } = gpu.context;
    this.#gpu = gpu;
    this.#images = new Images(gl, software, (file) => {
      return new URL(file.split('/').map(encodeURIComponent).join('/'), artUrl).href;
    });
    this.#useSky = useSky;
    this.pictures = new Pictures(gpu, new Images(gl, software, (address) => address));
  }

  forgetLevel() {
    this.#images.clear();
  }

  /** @type {(moment: Moment, art: Level['art'], batches: Batch[]) => void} */
  drawSurfaces(moment, art, batches) {
    const sky = batches.filter(({ texture }) => texture === SKY);
    const solid = batches.filter(({ texture, screen }) => texture !== SKY && !screen);
    const screens = batches.filter(({ texture, screen }) => texture !== SKY && screen);
    this.#drawTextured(moment, art, solid, LEVEL_PROGRAM);
    if (screens.length > 0) this.#drawTextured(moment, art, screens, SCREEN_PROGRAM);
    if (sky.length === 0) return;
    this.#useSky(this.#gpu, moment, art.sky ? this.#images.bind(art.sky) : null);
    for (const batch of sky) this.#gpu.level.drawPart(batch);
  }

  /** @type {(moment: Moment, art: Level['art'], batches: Batch[], program: Program) => void} */
  #drawTextured(moment, { textures }, batches, program) {
    const shader = this.#gpu.use(program, moment);
    for (const batch of batches) {
      if (isBuiltIn(batch.texture)) {
        this.#gpu.bindBuiltIn(shader, batch.texture);
      } else {
        const { image, scale, offset = [0, 0] } = textures[batch.texture - FIRST_OWN];
        const { aspect, loading } = this.#images.bind(image);
        if (loading && batch.screen) continue;
        shader.setPair('imageSize', [scale[0], scale[1] || scale[0] / aspect]);
        shader.setPair('imageOffset', offset);
        shader.setNumber('molten', 0);
      }
      this.#gpu.level.drawPart(batch);
    }
  }
}
