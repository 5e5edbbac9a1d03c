// Draws a frame: the level, its lamps, the players, and what a game adds.

import { onDemand } from '../net/demand.js';
import { Camera } from './camera.js';
import { Figures } from './figures.js';
import { drawFittings } from './fittings.js';
import { Gpu } from './gpu.js';
import { Scenery } from './scenery.js';
import { Shapes } from './shapes.js';

/** @import {View} from '../api.js' */
/** @import {Level} from '../net/level/level.js' */
/** @import {Figure} from './figures.js' */
/** @import {Context} from './gpu.js' */

/**
 * @typedef {object} Subject
 * @property {Level} level
 * @property {View} view
 * @property {number} fieldOfView In degrees.
 * @property {Figure[]} figures
 * @property {number} now
 * @property {number} [heldAt] Makes it a still picture, with all that is animated as it was then.
 * @property {boolean} [hurried] Shows a new level sooner, before all its light is baked.
 * @property {(shapes: Shapes) => void} [addShapes]
 */

const MOST_SOFTWARE_PIXELS = 1e6;
const MOST_PIXEL_RATIO = 2;
const MOST_REST_MS = 200;
/** Where the handler serves Config.Art. */
const OUR_ART = new URL('../art/', import.meta.url);

/** @type {() => import('./relief/relief.js').ReliefModules | undefined} */
const reliefModules = onDemand(
  new URL('./relief/cuts.js', import.meta.url),
  new URL('./relief/faces.js', import.meta.url),
  new URL('./relief/posts.js', import.meta.url),
  new URL('./relief/relief.js', import.meta.url),
  new URL('./relief/slabs.js', import.meta.url),
);

/**
 * Returns null without WebGL2.
 * @param {HTMLCanvasElement} canvas
 * @param {AbortSignal} signal
 * @param {string | URL} [art] The folder of the maps' images.
 */
export function createRenderer(canvas, signal, art = OUR_ART) {
  const artUrl = new URL(art, document.baseURI);
  if (!artUrl.pathname.endsWith('/')) artUrl.pathname += '/';
  const software = isSoftware(); // then smooth edges and sharp textures cost too much
  const gl = canvas.getContext('webgl2', { alpha: false, antialias: !software });
  return gl && new Renderer(canvas, { gl, software, artUrl }, signal);
}

/** Whether the CPU draws. It takes a context to ask, and a context's options cannot change. */
function isSoftware() {
  const probe = document.createElement('canvas').getContext('webgl2');
  if (!probe) return false;
  let name = probe.getParameter(probe.RENDERER);
  if (name === 'WebKit WebGL') {
    const unmasking = probe.getExtension('WEBGL_debug_renderer_info');
    if (unmasking) name = probe.getParameter(unmasking.UNMASKED_RENDERER_WEBGL);
  }
  release(probe);
  return /swiftshader|llvmpipe|basic render/i.test(name);
}

/**
 * A page may hold only a few contexts, so this does not wait for the garbage collector.
 * @param {WebGL2RenderingContext} gl
 */
function release(gl) {
  gl.getExtension('WEBGL_lose_context')?.loseContext();
}

export class Renderer {
  #canvas;
  #context;
  /** @type {Gpu | null} */
  #gpu = null;
  /** @type {Scenery | null} */
  #scenery = null;
  /** @type {WeakMap<Level, Scenery>} A replay goes to and fro between its levels. */
  #built = new WeakMap();
  #figures = new Figures();
  #drawnAt = 0;
  #restUntil = 0;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Context} context
   * @param {AbortSignal} signal
   */
  constructor(canvas, context, signal) {
    this.#canvas = canvas;
    this.#context = context;
    canvas.addEventListener('webglcontextlost', (event) => this.#loseContext(event), { signal });
    signal.addEventListener('abort', () => release(context.gl));
  }

  get lost() {
    return this.#context.gl.isContextLost();
  }

  /**
   * Returns the camera that it drew with, or null if it skipped the frame.
   * @param {Subject} subject
   */
  draw({ level, view, fieldOfView, figures, now, heldAt, hurried, addShapes }) {
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    if (!width || !height || this.lost || performance.now() < this.#restUntil) return null;
    const relief = level.hasShapes ? reliefModules() : undefined;
    if (level.hasShapes && !relief) return null;
    if (this.#context.software) this.#restAfterThisFrame();
    const elapsed = Math.max(now - this.#drawnAt, 1);
    this.#drawnAt = now;

    this.#gpu ??= new Gpu(this.#context);
    if (this.#scenery?.pieces.isStale) {
      this.#built.delete(this.#scenery.level);
      this.#scenery = null;
    }
    if (this.#scenery?.level !== level) {
      const known = this.#built.get(level);
      known?.load();
      this.#scenery = known ?? new Scenery(level, this.#gpu, hurried, relief);
      this.#built.set(level, this.#scenery);
    }
    const scenery = this.#scenery;
    scenery.update(elapsed);

    const camera = new Camera(view, fieldOfView, width, height);
    const shapes = new Shapes(camera, scenery);
    addShapes?.(shapes); // first, since a game may replace figures
    this.#figures.draw(shapes, figures, elapsed, heldAt !== undefined);
    const time = heldAt ?? now;
    drawFittings(shapes, scenery.lighting?.lamps.all ?? [], time);
    scenery.drawMarkers(shapes, time);

    this.#resize(width, height);
    this.#gpu.draw(camera, scenery, shapes, time);
    return camera;
  }

  /**
   * Where the CPU draws, a slow frame blocks the page. So messages get a turn after it, half as
   * long as it took. The timer runs once the frame has reached the screen.
   */
  #restAfterThisFrame() {
    const start = performance.now();
    this.#restUntil = Infinity;
    setTimeout(() => {
      const end = performance.now();
      const slack = 8; // a frame that fits the display's rate needs no rest
      this.#restUntil = end + Math.min((end - start) / 2, MOST_REST_MS) - slack;
    });
  }

  /**
   * @param {number} width In CSS pixels.
   * @param {number} height
   */
  #resize(width, height) {
    const ratio = this.#context.software
      ? Math.min(1, Math.sqrt(MOST_SOFTWARE_PIXELS / (width * height)))
      : Math.min(devicePixelRatio, MOST_PIXEL_RATIO);
    const size = { width: Math.ceil(width * ratio), height: Math.ceil(height * ratio) };
    // Setting a size reallocates the canvas, even the size that it has.
    if (this.#canvas.width === size.width && this.#canvas.height === size.height) return;
    Object.assign(this.#canvas, size);
  }

  /** @param {Event} event */
  #loseContext(event) {
    event.preventDefault(); // asks for it back
    this.#gpu = null;
    this.#scenery = null;
    this.#built = new WeakMap();
  }
}
