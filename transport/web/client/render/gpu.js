// All that lives in a WebGL context. It is made afresh when a lost context returns.

import { onDemand } from '../net/demand.js';
import { Buffers } from './buffers.js';
import { createTexture, GREY, loadPixels } from './sampling.js';
import { LIGHT_MAP_UNIT, Shader } from './shader.js';
import { BOX_PROGRAM, FOG_COLOR, LEVEL_PROGRAM, SPRITE_PROGRAM } from './shaders.js';
import { cubeMesh, SQUARE_MESH } from './solids.js';
import { isBuiltIn, LAVA, paintTexture, TEXTURE_METRES } from './textures.js';

/** @import {Art, ArtModules} from './art/art.js' */
/** @import {Camera} from './camera.js' */
/** @import {Batch, LevelMesh} from './mesh.js' */
/** @import {Light, Scenery} from './scenery.js' */
/** @import {Moment} from './shader.js' */
/** @import {Shapes} from './shapes.js' */

/** Every animation in the shaders repeats after this, so time stays small enough for a float. */
const ANIMATION_SECONDS = 100;

/** @type {() => ArtModules | undefined} */
const artModules = onDemand(
  new URL('./art/art.js', import.meta.url),
  new URL('./art/images.js', import.meta.url),
  new URL('./art/pictures.js', import.meta.url),
  new URL('./art/sky.js', import.meta.url),
);

export class Gpu {
  #gl;
  #software;
  #artUrl;
  #shaders;
  #level;
  #boxes;
  #sprites;
  #grey;
  /** @type {Map<number, WebGLTexture>} */
  #builtIn = new Map();
  /** @type {Art | undefined} */
  #art;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {boolean} software Whether the CPU draws.
   * @param {URL} artUrl The folder of the maps' images.
   */
  constructor(gl, software, artUrl) {
    this.#gl = gl;
    this.#software = software;
    this.#artUrl = artUrl;
    gl.activeTexture(gl.TEXTURE0 + LIGHT_MAP_UNIT);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.activeTexture(gl.TEXTURE0);
    gl.enable(gl.DEPTH_TEST);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.clearColor(...FOG_COLOR, 1);

    this.#shaders = {
      level: new Shader(gl, LEVEL_PROGRAM),
      box: new Shader(gl, BOX_PROGRAM),
      sprite: new Shader(gl, SPRITE_PROGRAM),
    };
    this.#level = new Buffers(gl, LEVEL_PROGRAM);
    this.#boxes = new Buffers(gl, BOX_PROGRAM).load(cubeMesh());
    this.#sprites = new Buffers(gl, SPRITE_PROGRAM).load(SQUARE_MESH);
    this.#grey = createTexture(gl, GREY, { software });
  }

  /**
   * Takes the place of the last level, and of its images.
   * @param {LevelMesh} mesh
   */
  loadLevel(mesh) {
    this.#level.load(mesh);
    this.#art?.forgetLevel();
  }

  /** @type {(mesh: LevelMesh, runs: {start: number, end: number}[]) => void} */
  rewriteLevel({ vertices }, runs) {
    this.#level.rewrite(vertices, runs);
  }

  /** @param {Light} light */
  loadLight({ width, height, texels }) {
    const gl = this.#gl;
    gl.activeTexture(gl.TEXTURE0 + LIGHT_MAP_UNIT);
    loadPixels(gl, width, height, texels);
    gl.activeTexture(gl.TEXTURE0);
  }

  /** @type {(camera: Camera, scenery: Scenery, shapes: Shapes, now: number) => void} */
  draw(camera, { level, mesh, light }, shapes, now) {
    const gl = this.#gl;
    const seconds = (now / 1000) % ANIMATION_SECONDS;
    const moment = { camera, seconds, fogMetres: light.fogMetres };
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);

    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.disable(gl.BLEND);
    gl.enable(gl.CULL_FACE);
    this.#shaders.box.use(moment);
    this.#boxes.drawEach(shapes.boxes);
    const theirs = this.#drawOurSurfaces(moment, mesh.batches);
    if (theirs.length > 0) this.#drawTheirSurfaces(moment, level.art, theirs);

    gl.enable(gl.BLEND);
    gl.disable(gl.CULL_FACE);
    if (shapes.pictures.length > 0) this.#loadArt()?.pictures.draw(moment, shapes.pictures);

    // Sprites are see-through, so they come last and hide nothing.
    gl.depthMask(false);
    this.#shaders.sprite.use(moment);
    this.#sprites.drawEach(shapes.sprites);
  }

  /**
   * Draws the batches that need no art, and returns the others.
   * @type {(moment: Moment, batches: Batch[]) => Batch[]}
   */
  #drawOurSurfaces(moment, batches) {
    const shader = this.#shaders.level;
    shader.use(moment);
    return batches.filter((batch) => {
      if (batch.screen || !isBuiltIn(batch.texture)) return true;
      this.#bindBuiltIn(shader, batch.texture);
      this.#level.drawPart(batch);
      return false;
    });
  }

  /** @type {(moment: Moment, levelArt: Scenery['level']['art'], batches: Batch[]) => void} */
  #drawTheirSurfaces(moment, levelArt, batches) {
    const art = this.#loadArt();
    if (art) {
      art.drawSurfaces(moment, levelArt, batches);
      return;
    }
    // Walls hide what is behind them from the first frame, and even if that module never comes.
    const gl = this.#gl;
    gl.bindTexture(gl.TEXTURE_2D, this.#grey);
    this.#shaders.level.setPair('imageSize', [1, 1]);
    this.#shaders.level.setNumber('molten', 0);
    for (const batch of batches) if (!batch.screen) this.#level.drawPart(batch);
  }

  /** @type {(shader: Shader, number: number) => void} */
  #bindBuiltIn = (shader, number) => {
    const gl = this.#gl;
    const texture =
      this.#builtIn.get(number) ??
      createTexture(gl, paintTexture(number), { software: this.#software });
    this.#builtIn.set(number, texture);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    shader.setPair('imageSize', [TEXTURE_METRES, TEXTURE_METRES]);
    shader.setPair('imageOffset', [0, 0]);
    shader.setNumber('molten', number === LAVA ? 1 : 0);
  };

  /** Undefined for the frames that it takes to arrive. */
  #loadArt() {
    const modules = artModules();
    this.#art ??=
      modules &&
      new modules.Art(modules, {
        gl: this.#gl,
        software: this.#software,
        url: this.#artUrl,
        level: this.#level,
        levelShader: this.#shaders.level,
        bindBuiltIn: this.#bindBuiltIn,
      });
    return this.#art;
  }
}
