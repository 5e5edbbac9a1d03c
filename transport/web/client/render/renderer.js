// Our own renderer. It draws the level, its lamps, the players, and what a game adds.

import { onDemand } from '../net/demand.js';
import { Camera } from './camera.js';
import { Figures } from './figures.js';
import { drawFittings } from './fittings.js';
import { Gpu } from './gpu.js';
import { Scenery } from './scenery.js';
import { Shapes } from './shapes.js';

/** @import {CreateRenderer, Picture} from '../api.js' */
/** @import {Level} from '../net/level/level.js' */
/** @import {Context} from './gpu.js' */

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

/** @type {() => typeof import('./actors.js') | undefined} */
const actorFigures = onDemand(new URL('./actors.js', import.meta.url));

/**
 * @param {object} [options]
 * @param {string | URL} [options.art] The folder of the maps' images.
 * @param {boolean} [options.hurried] Shows a new level sooner, before all its light is baked.
 * @returns {CreateRenderer}
 */
export function ourRenderer({ art = OUR_ART, hurried = false } = {}) {
  return (canvas, signal) => {
    const artUrl = new URL(art, document.baseURI);
    if (!artUrl.pathname.endsWith('/')) artUrl.pathname += '/';
    const software = isSoftware(); // then smooth edges and sharp textures cost too much
    const gl = canvas.getContext('webgl2', { alpha: false, antialias: !software });
    return gl && new Renderer(canvas, { gl, software, artUrl }, hurried, signal);
  };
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

class Renderer {
  #canvas;
  #context;
  #hurried;
  /** @type {Gpu | null} */
  #gpu = null;
  /** @type {Scenery | null} */
  #scenery = null;
  /** @type {WeakMap<Level, Scenery>} A replay goes to and fro between its levels. */
  #built = new WeakMap();
  #figures = new Figures();
  /** The last frame's time on the page's clock, and on the picture's. */
  #drawnAt = 0;
  #pictureAt = 0;
  #restUntil = 0;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Context} context
   * @param {boolean} hurried
   * @param {AbortSignal} signal
   */
  constructor(canvas, context, hurried, signal) {
    this.#hurried = hurried;
    this.#canvas = canvas;
    this.#context = context;
    canvas.addEventListener('webglcontextlost', () => this.#forgetContext(), { signal });
    signal.addEventListener('abort', () => release(context.gl));
  }

  /** @param {Picture['level']} level */
  ready(level) {
    if (this.#context.gl.isContextLost() || performance.now() < this.#restUntil) return false;
    return !(/** @type {Level} */ (level).hasShapes) || Boolean(reliefModules());
  }

  /** @param {Picture} picture */
  draw(picture) {
    const { time: now, players, replaced } = picture;
    if (this.#context.software) this.#restAfterThisFrame();
    const gpu = (this.#gpu ??= new Gpu(this.#context));
    const frameMs = Math.max(performance.now() - this.#drawnAt, 1);
    this.#drawnAt = performance.now();
    const scenery = this.#sceneryOf(/** @type {Level} */ (picture.level), gpu);
    scenery.update(frameMs);

    const camera = new Camera(picture.camera);
    const shapes = new Shapes(camera, scenery);
    shapes.addFromGame(picture);
    const actors = picture.actors.filter(({ id }) => !replaced.actors.has(id));
    if (actors.length > 0) actorFigures()?.drawActors(shapes, actors);
    this.#figures.draw(shapes, players, now - this.#pictureAt, replaced.players);
    this.#pictureAt = now;
    drawFittings(shapes, scenery.lighting?.lamps.all ?? [], now);
    scenery.drawMarkers(shapes, now);

    this.#resize(camera.width, camera.height);
    gpu.draw(camera, scenery, shapes, now);
  }

  /** @type {(level: Level, gpu: Gpu) => Scenery} */
  #sceneryOf(level, gpu) {
    if (this.#scenery?.pieces.isStale) {
      this.#built.delete(this.#scenery.level);
      this.#scenery = null;
    }
    if (this.#scenery?.level !== level) {
      const known = this.#built.get(level);
      known?.load();
      const relief = level.hasShapes ? reliefModules() : undefined;
      this.#scenery = known ?? new Scenery(level, gpu, this.#hurried, relief);
      this.#built.set(level, this.#scenery);
    }
    return this.#scenery;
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

  #forgetContext() {
    this.#gpu = null;
    this.#scenery = null;
    this.#built = new WeakMap();
  }
}
