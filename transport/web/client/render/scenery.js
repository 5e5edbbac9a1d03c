// A level made ready to draw: its faces become a mesh, and its light is baked over some frames.

import { onDemand } from '../net/demand.js';
import { EvenLight } from './even.js';
import { facesOf } from './faces.js';
import { Lighting } from './lighting.js';
import { LevelMesh } from './mesh.js';
import { Movers } from './movers.js';
import { Pieces } from './pieces.js';
import { stripsOf } from './strips.js';

/** @import {Point} from '../api.js' */
/** @import {Level} from '../net/level/level.js' */
/** @import {Face} from './faces.js' */
/** @import {Gpu} from './gpu.js' */
/** @import {Markers} from './markers.js' */
/** @import {ReliefModules} from './relief/relief.js' */
/** @import {Shapes} from './shapes.js' */

/**
 * A level's light: a texture in RGBA, where NEUTRAL leaves a colour as it is.
 * @typedef {object} Light
 * @property {number} width
 * @property {number} height
 * @property {Uint8ClampedArray} texels
 * @property {number} fogMetres
 * @property {(face: Face, x: number, y: number, z: number) => number[]} placeOf Where on the texture a point of a face is.
 * @property {(point: Point) => Point} at The factor on the colour of a body there.
 */

const FIRST_BAKE_MS = 700; // enough for a small map, so that it is never seen unlit
const HURRIED_BAKE_MS = 200;
const SMALL_MAP_FACES = 2000;
const MOST_BAKE_MS = 60; // in any later frame
const UPLOAD_EVERY_MS = 1000;

/** @type {() => typeof import('./markers.js') | undefined} */
const markersModule = onDemand(new URL('./markers.js', import.meta.url));

export class Scenery {
  #gpu;
  #movers;
  /** @type {Generator | null} */
  #baking = null;
  #uploadedAt = 0;
  #hasMarkers;
  /** @type {Markers | undefined} */
  #markers;

  /**
   * @param {Level} level
   * @param {Pick<Gpu, 'loadLevel' | 'rewriteLevel' | 'loadLight'>} gpu
   * @param {boolean} [hurried] Better to show it soon than to show it lit.
   * @param {ReliefModules} [modules] For a map that has slopes or slabs.
   */
  constructor(level, gpu, hurried = false, modules) {
    this.level = level;
    const relief = modules && new modules.Relief(level, modules);
    this.pieces = relief ?? new Pieces(level);
    const faces = relief?.faces() ?? facesOf(this.pieces);
    /** Null for a map that wants no lamps. */
    this.lighting = level.art.lamps ? new Lighting(this.pieces, faces) : null;
    /** @type {Light} */
    this.light = this.lighting ?? new EvenLight(this.pieces);
    this.mesh = new LevelMesh(relief?.strips(faces) ?? stripsOf(faces), this.light);
    this.#movers = new Movers(this.pieces, faces, this.lighting);
    this.#hasMarkers = level.sectors.some(
      ({ pad, teleport, edges, slabs }) =>
        pad ||
        teleport ||
        slabs?.some((slab) => slab.pad) ||
        edges?.some((mark) => mark.block || mark.teleport),
    );

    this.#gpu = gpu;
    this.#baking = this.lighting?.bake() ?? null;
    if (faces.length <= SMALL_MAP_FACES) this.#bakeFor(hurried ? HURRIED_BAKE_MS : FIRST_BAKE_MS);
    this.load();
  }

  /** Makes it the level that the GPU draws. */
  load() {
    this.#gpu.loadLevel(this.mesh);
    this.#upload();
  }

  /** Whether all the light is as it should be. */
  get isLit() {
    return !this.#baking && !this.#movers.needLight;
  }

  /**
   * Brings doors and lifts to where they are now, and spends a third of a frame's time on whatever
   * light is still to bake.
   * @param {number} frameMs
   */
  update(frameMs) {
    const moved = this.#movers.follow();
    if (moved.size > 0) this.#gpu.rewriteLevel(this.mesh, this.mesh.follow(moved));
    if (this.isLit) return;
    this.#baking ??= this.#movers.relight();
    this.#bakeFor(Math.min(frameMs / 3, MOST_BAKE_MS));
    if (!this.#baking || performance.now() - this.#uploadedAt > UPLOAD_EVERY_MS) this.#upload();
  }

  /** @type {(shapes: Shapes, now: number) => void} */
  drawMarkers(shapes, now) {
    const module = this.#hasMarkers ? markersModule() : undefined;
    this.#markers ??= module && new module.Markers(this.pieces);
    this.#markers?.draw(shapes, now);
  }

  /** @param {number} ms */
  #bakeFor(ms) {
    const deadline = performance.now() + ms;
    while (this.#baking && performance.now() < deadline) {
      if (this.#baking.next().done) this.#baking = null;
    }
  }

  #upload() {
    this.#gpu.loadLight(this.light);
    this.#uploadedAt = performance.now();
  }
}
