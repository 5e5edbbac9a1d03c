// All that lives in a WebGL context. It is made afresh when a lost context returns.

import { cubeMesh, SQUARE_MESH } from './mesh.js';
import { LIGHT_MAP_UNIT, Pass } from './pass.js';
import { BOX_PROGRAM, FOG_COLOR, LEVEL_PROGRAM, SPRITE_PROGRAM } from './shaders.js';
import { LAYER_COUNT, TEXTURE_SIZE, texturePixels } from './textures.js';

/** @import {Camera} from './camera.js' */
/** @import {Lighting} from './lighting.js' */
/** @import {Mesh} from './mesh.js' */
/** @import {Shapes} from './shapes.js' */

/** Every animation in the shaders repeats after this, so time stays small enough for a float. */
const ANIMATION_SECONDS = 100;

export class Gpu {
  #gl;
  #level;
  #boxes;
  #sprites;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {boolean} software Whether the CPU draws.
   */
  constructor(gl, software) {
    this.#gl = gl;
    loadTextures(gl, software);
    gl.activeTexture(gl.TEXTURE0 + LIGHT_MAP_UNIT); // from here on
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.enable(gl.DEPTH_TEST);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.clearColor(...FOG_COLOR, 1);

    this.#level = new Pass(gl, LEVEL_PROGRAM);
    this.#boxes = new Pass(gl, BOX_PROGRAM);
    this.#boxes.load(cubeMesh());
    this.#sprites = new Pass(gl, SPRITE_PROGRAM);
    this.#sprites.load(SQUARE_MESH);
  }

  /** @param {Mesh} mesh */
  loadLevel(mesh) {
    this.#level.load(mesh);
  }

  /** @param {Lighting} lighting */
  loadLight({ atlas: { width, height }, texels }) {
    const gl = this.#gl;
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, texels);
  }

  /**
   * @param {Camera} camera
   * @param {Shapes} shapes
   * @param {number} now
   */
  draw(camera, shapes, now) {
    const gl = this.#gl;
    const seconds = (now / 1000) % ANIMATION_SECONDS;
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);

    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.disable(gl.BLEND);
    gl.enable(gl.CULL_FACE);
    this.#level.draw(camera, seconds);
    this.#boxes.draw(camera, seconds, shapes.boxes);

    // Sprites are see-through, so they come last and hide nothing.
    gl.depthMask(false);
    gl.enable(gl.BLEND);
    gl.disable(gl.CULL_FACE);
    this.#sprites.draw(camera, seconds, shapes.sprites);
  }
}

/** @type {(gl: WebGL2RenderingContext, software: boolean) => void} */
function loadTextures(gl, software) {
  const target = gl.TEXTURE_2D_ARRAY;
  const size = TEXTURE_SIZE;
  const pixels = texturePixels();
  gl.bindTexture(target, gl.createTexture());
  gl.texImage3D(target, 0, gl.RGBA8, size, size, LAYER_COUNT, 0, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  gl.generateMipmap(target);
  const filter = software ? gl.LINEAR_MIPMAP_NEAREST : gl.LINEAR_MIPMAP_LINEAR;
  gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, filter);
  const anisotropy = software ? null : gl.getExtension('EXT_texture_filter_anisotropic');
  if (anisotropy) gl.texParameterf(target, anisotropy.TEXTURE_MAX_ANISOTROPY_EXT, 8);
}
