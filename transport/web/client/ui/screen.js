// A canvas and the renderer that draws on it, whether that is ours or a game's.

import { report } from '../net/events.js';

/** @import {CreateRenderer, Lens, Level, Picture, Renderer, View} from '../api.js' */

/** On a screen that is taller than this many widths, the field of view spans only that much. */
const TALLEST = 1.25;

/**
 * Returns null if the browser cannot draw.
 * @type {(canvas: HTMLCanvasElement, createRenderer: CreateRenderer, signal: AbortSignal) => Screen | null}
 */
export function openScreen(canvas, createRenderer, signal) {
  const renderer = createRenderer(canvas, signal);
  if (renderer === null) return null;
  if (typeof renderer?.draw !== 'function') {
    throw new TypeError('tinyFps: a renderer must return {draw} or null, and cannot be async');
  }
  return new Screen(canvas, renderer, signal);
}

export class Screen {
  /** Whether the browser has taken the WebGL context away. */
  lost = false;
  #canvas;
  #renderer;
  /** Whether the last frame threw. A fault is likely to recur in every frame, and is told once. */
  #isFailing = false;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Renderer} renderer
   * @param {AbortSignal} signal
   */
  constructor(canvas, renderer, signal) {
    this.#canvas = canvas;
    this.#renderer = renderer;
    /** @param {Event} event */
    const lose = (event) => {
      event.preventDefault(); // asks for it back
      this.lost = true;
    };
    canvas.addEventListener('webglcontextlost', lose, { signal });
    canvas.addEventListener('webglcontextrestored', () => (this.lost = false), { signal });
  }

  /**
   * Draws what compose returns, and gives that. If the frame is skipped, it gives null.
   * @type {(level: Level, view: View, fieldOfView: number, compose: (camera: Lens) => Picture) => Picture | null}
   */
  show(level, view, fieldOfView, compose) {
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    if (!width || !height || this.lost) return null;
    try {
      if (this.#renderer.ready && !this.#renderer.ready(level)) return null;
      const picture = compose(lensOf(view, fieldOfView, width, height));
      this.#renderer.draw(picture);
      this.#isFailing = false;
      return picture;
    } catch (error) {
      if (!this.#isFailing) report(error);
      this.#isFailing = true;
      return null;
    }
  }
}

/**
 * An upright phone would see a narrow slit, so its field of view is widened.
 * @type {(view: View, degrees: number, width: number, height: number) => Lens}
 */
export function lensOf({ eye, yaw, pitch }, degrees, width, height) {
  const widening = Math.max(height / (width * TALLEST), 1);
  const fieldOfView = (Math.atan(Math.tan((degrees * Math.PI) / 360) * widening) * 360) / Math.PI;
  return { eye: [...eye], yaw, pitch, fieldOfView, width, height };
}
