// Draws all that needs images or a sky. This folder loads only for a map or a game that has some.

import { Shader } from '../shader.js';
import { levelProgram } from '../shaders.js';
import { FIRST_OWN, isBuiltIn, SKY } from '../textures.js';

/** @import {Level} from '../../net/level/level.js' */
/** @import {Buffers} from '../buffers.js' */
/** @import {Batch} from '../mesh.js' */
/** @import {Moment} from '../shader.js' */

/**
 * This folder's classes. Its files do not import each other, for the reason in net/demand.js.
 * @typedef {object} ArtModules
 * @property {typeof Art} Art
 * @property {typeof import('./images.js').Images} Images
 * @property {typeof import('./pictures.js').Pictures} Pictures
 * @property {typeof import('./sky.js').Sky} Sky
 */

/**
 * What the Gpu lends.
 * @typedef {object} Means
 * @property {WebGL2RenderingContext} gl
 * @property {boolean} software
 * @property {URL} url The folder of the maps' images.
 * @property {Buffers} level
 * @property {Shader} levelShader
 * @property {(shader: Shader, texture: number) => void} bindBuiltIn
 */

/** Far off, thin bars blend with their gaps. Cutting below a half keeps them in sight. */
const SCREEN_PROGRAM = levelProgram(`
  if (texel.a < .4 || onTexture.y < 0. || onTexture.y > 1.) discard;
  texel /= texel.a;`);

export class Art {
  #means;
  #images;
  #sky;
  /** @type {Shader | undefined} */
  #screenShader;

  /**
   * @param {ArtModules} modules
   * @param {Means} means
   */
  constructor({ Images, Pictures, Sky }, means) {
    const { gl, software, url } = means;
    this.#means = means;
    this.#images = new Images(gl, software, (file) => {
      return new URL(file.split('/').map(encodeURIComponent).join('/'), url).href;
    });
    this.#sky = new Sky(gl);
    this.pictures = new Pictures(gl, new Images(gl, software, (address) => address));
  }

  forgetLevel() {
    this.#images.clear();
  }

  /** @type {(moment: Moment, art: Level['art'], batches: Batch[]) => void} */
  drawSurfaces(moment, art, batches) {
    const { gl, level, levelShader } = this.#means;
    const sky = batches.filter(({ texture }) => texture === SKY);
    const solid = batches.filter(({ texture, screen }) => texture !== SKY && !screen);
    const screens = batches.filter(({ texture, screen }) => texture !== SKY && screen);
    this.#drawTextured(moment, art, solid, levelShader);
    if (screens.length > 0) {
      this.#screenShader ??= new Shader(gl, SCREEN_PROGRAM);
      this.#drawTextured(moment, art, screens, this.#screenShader);
    }
    if (sky.length > 0) this.#sky.use(moment, art.sky ? this.#images.bind(art.sky) : null);
    for (const batch of sky) level.drawPart(batch);
  }

  /** @type {(moment: Moment, art: Level['art'], batches: Batch[], shader: Shader) => void} */
  #drawTextured(moment, { textures }, batches, shader) {
    const { level, bindBuiltIn } = this.#means;
    shader.use(moment);
    for (const batch of batches) {
      if (isBuiltIn(batch.texture)) {
        bindBuiltIn(shader, batch.texture);
      } else {
        const { image, scale, offset = [0, 0] } = textures[batch.texture - FIRST_OWN];
        const { aspect, loading } = this.#images.bind(image);
        if (loading && batch.screen) continue;
        shader.setPair('imageSize', [scale[0], scale[1] || scale[0] / aspect]);
        shader.setPair('imageOffset', offset);
        shader.setNumber('molten', 0);
      }
      level.drawPart(batch);
    }
  }
}
