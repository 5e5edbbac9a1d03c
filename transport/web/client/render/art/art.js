// Draws all that needs images or a sky, or is seen through. This folder loads only for a map or a
// game that has some.

import { LEVEL_PROGRAM, levelProgram } from '../shaders.js';
import { FIRST_OWN, isBuiltIn, LAVA, SKY } from '../textures.js';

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

/** A slab that is seen through has gaps where its image is clear. */
const VEIL_PROGRAM = levelProgram(`
  if (texel.a < .4) discard;
  texel /= texel.a;`);

/** Our own textures have no clear pixels, so a grating of one has square holes cut in it. */
const GRATING_PROGRAM = levelProgram(`
  if (all(greaterThan(fract(onTexture * 10. + .15), vec2(.3)))) discard;`);

/** Nor is any of them water, so that is blue, with ripples that repeat 25 times in 100 s. */
const WATER_PROGRAM = levelProgram(`
  vec2 wave = sin(onTexture * 7. + sin(onTexture.yx * 5.) + time * 1.5708);
  texel.rgb = vec3(.12, .42, .62) + .06 * wave.x * wave.y;`);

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
    const sky = batches.filter(({ texture, veil }) => texture === SKY && !veil);
    const solid = batches.filter(
      ({ texture, screen, veil }) => texture !== SKY && !screen && !veil,
    );
    const screens = batches.filter(({ texture, screen }) => texture !== SKY && screen);
    this.#drawTextured(moment, art, solid, LEVEL_PROGRAM);
    if (screens.length > 0) this.#drawTextured(moment, art, screens, SCREEN_PROGRAM);
    if (sky.length === 0) return;
    this.#useSky(this.#gpu, moment, art.sky ? this.#images.bind(art.sky) : null);
    for (const batch of sky) this.#gpu.level.drawPart(batch);
  }

  /**
   * Blends gratings, glass and water over all that is opaque. The faintest come last.
   * @type {(moment: Moment, art: Level['art'], batches: Batch[]) => void}
   */
  drawVeils(moment, art, batches) {
    const { gl } = this.#gpu.context;
    const veiled = /** @type {Required<Batch>[]} */ (batches.filter(({ veil }) => veil));
    if (veiled.length === 0) return;
    gl.enable(gl.POLYGON_OFFSET_FILL);
    gl.polygonOffset(0, -4); // or shallow water would flicker with its bed, far off
    gl.blendFunc(gl.CONSTANT_ALPHA, gl.ONE_MINUS_CONSTANT_ALPHA);
    for (const batch of veiled.sort((a, b) => b.veil.alpha - a.veil.alpha)) {
      const { kind, alpha } = batch.veil;
      if (batch.texture === SKY) continue;
      gl.blendColor(0, 0, 0, alpha);
      gl.depthMask(alpha === 1);
      if (kind === 'water') gl.disable(gl.CULL_FACE);
      else gl.enable(gl.CULL_FACE);
      this.#drawTextured(moment, art, [batch], programFor(batch));
    }
    gl.disable(gl.CULL_FACE);
    gl.disable(gl.POLYGON_OFFSET_FILL);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  /** @type {(moment: Moment, art: Level['art'], batches: Batch[], program: Program) => void} */
  #drawTextured(moment, { textures }, batches, program) {
    const { gl } = this.#gpu.context;
    const shader = this.#gpu.use(program, moment);
    for (const batch of batches) {
      if (isBuiltIn(batch.texture)) {
        this.#gpu.bindBuiltIn(shader, batch.texture);
      } else {
        const { image, scale, offset = [0, 0] } = textures[batch.texture - FIRST_OWN];
        const { aspect, loading } = this.#images.bind(image);
        if (loading && (batch.screen || batch.veil)) continue;
        shader.setPair('imageSize', [scale[0], scale[1] || scale[0] / aspect]);
        shader.setPair('imageOffset', offset);
        shader.setNumber('molten', 0);
        // If a screen repeated, its bottom row would show as a line along its top.
        gl.texParameteri(
          gl.TEXTURE_2D,
          gl.TEXTURE_WRAP_T,
          batch.screen ? gl.CLAMP_TO_EDGE : gl.REPEAT,
        );
      }
      this.#gpu.level.drawPart(batch);
    }
  }
}

/** @param {Required<Batch>} batch */
function programFor({ texture, veil: { kind } }) {
  if (!isBuiltIn(texture)) return VEIL_PROGRAM;
  if (kind === 'grating') return GRATING_PROGRAM;
  return kind === 'water' && texture !== LAVA ? WATER_PROGRAM : VEIL_PROGRAM;
}
