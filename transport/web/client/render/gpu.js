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
/** @import {Program} from './shaders.js' */
/** @import {Shapes} from './shapes.js' */

/**
 * @typedef {object} Context
 * @property {WebGL2RenderingContext} gl
 * @property {boolean} software Whether the CPU draws.
 * @property {URL} artUrl The folder of the maps' images.
 */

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
  /** @type {Map<Program, Shader>} */
  #shaders = new Map();
  #boxes;
  #sprites;
  #grey;
  /** @type {Map<number, WebGLTexture>} */
  #builtIn = new Map();
  /** @type {Art | undefined} */
  #art;

  /** @param {Context} context */
  constructor(context) {
    const { gl, software } = context;
    this.context = context;
    gl.activeTexture(gl.TEXTURE0 + LIGHT_MAP_UNIT);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.activeTexture(gl.TEXTURE0);
    gl.enable(gl.DEPTH_TEST);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.clearColor(...FOG_COLOR, 1);

    this.level = new Buffers(gl, LEVEL_PROGRAM);
    this.#boxes = new Buffers(gl, BOX_PROGRAM).load(cubeMesh());
    this.#sprites = new Buffers(gl, SPRITE_PROGRAM).load(SQUARE_MESH);
    this.#grey = createTexture(gl, GREY, { software });
  }

  /**
   * Takes the place of the last level, and of its images.
   * @param {LevelMesh} mesh
   */
  loadLevel(mesh) {
    this.level.load(mesh);
    this.#art?.forgetLevel();
  }

  /** @type {(mesh: LevelMesh, runs: {start: number, end: number}[]) => void} */
  rewriteLevel({ vertices }, runs) {
    this.level.rewrite(vertices, runs);
  }

  /** @param {Light} light */
  loadLight({ width, height, texels }) {
    const { gl } = this.context;
    gl.activeTexture(gl.TEXTURE0 + LIGHT_MAP_UNIT);
    loadPixels(gl, width, height, texels);
    gl.activeTexture(gl.TEXTURE0);
  }

  /** @type {(camera: Camera, scenery: Scenery, shapes: Shapes, now: number) => void} */
  draw(camera, { level, mesh, light }, shapes, now) {
    const { gl } = this.context;
    const seconds = (now / 1000) % ANIMATION_SECONDS;
    const moment = { camera, seconds, fogMetres: light.fogMetres };
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);

    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.disable(gl.BLEND);
    gl.enable(gl.CULL_FACE);
    this.use(BOX_PROGRAM, moment);
    this.#boxes.drawEach(shapes.boxes);
    shapes.drawActors?.(this, moment);
    this.#drawSurfaces(moment, level.art, mesh.batches);

    gl.enable(gl.BLEND);
    gl.disable(gl.CULL_FACE);
    if (shapes.pictures.length > 0) this.#loadArt()?.pictures.draw(moment, shapes);
    this.#art?.drawVeils(moment, level.art, mesh.batches);

    // Sprites are see-through, so they come last and hide nothing.
    gl.depthMask(false);
    this.use(SPRITE_PROGRAM, moment);
    this.#sprites.drawEach(shapes.sprites);
  }

  /**
   * Has what is drawn next use a program, which is linked the first time.
   * @type {(program: Program, moment: Moment) => Shader}
   */
  use(program, moment) {
    const shader = this.#shaders.get(program) ?? new Shader(this.context.gl, program);
    this.#shaders.set(program, shader);
    shader.use(moment);
    return shader;
  }

  /** @type {(moment: Moment, levelArt: Scenery['level']['art'], batches: Batch[]) => void} */
  #drawSurfaces(moment, levelArt, batches) {
    const needsArt = batches.some(
      ({ screen, veil, texture }) => screen || veil || !isBuiltIn(texture),
    );
    const art = needsArt && this.#loadArt();
    if (art) {
      art.drawSurfaces(moment, levelArt, batches);
      return;
    }
    // Walls that lack their art are grey, so they hide what is behind them from the first frame, and
    // even if that module never comes.
    const shader = this.use(LEVEL_PROGRAM, moment);
    for (const batch of batches.filter(({ screen, veil }) => !screen && !veil)) {
      this.bindBuiltIn(shader, batch.texture);
      this.level.drawPart(batch);
    }
  }

  /**
   * Binds grey for a texture that is not built in.
   * @type {(shader: Shader, number: number) => void}
   */
  bindBuiltIn(shader, number) {
    const { gl, software } = this.context;
    if (isBuiltIn(number) && !this.#builtIn.has(number)) {
      this.#builtIn.set(number, createTexture(gl, paintTexture(number), { software }));
    }
    gl.bindTexture(gl.TEXTURE_2D, this.#builtIn.get(number) ?? this.#grey);
    shader.setPair('imageSize', [TEXTURE_METRES, TEXTURE_METRES]);
    shader.setPair('imageOffset', [0, 0]);
    shader.setNumber('molten', number === LAVA ? 1 : 0);
  }

  /** Undefined for the frames that it takes to arrive. */
  #loadArt() {
    const modules = artModules();
    this.#art ??= modules && new modules.Art(modules, this);
    return this.#art;
  }
}
