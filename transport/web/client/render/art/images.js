// Loads images into textures. One is grey on its way, and a checkerboard if it fails to come.

import { createTexture, GREY } from '../sampling.js';

/** @typedef {string | HTMLCanvasElement} Name */

/**
 * @typedef {object} Image
 * @property {WebGLTexture} texture
 * @property {number} aspect Its width over its height.
 * @property {number} width In pixels.
 * @property {number} height
 * @property {boolean} loading
 * @property {boolean} isStandIn
 * @property {number} failures
 * @property {number} retryAt On the clock of performance.now.
 */

/** An image up to this many pixels a side is taken for pixel art, and is not smoothed. */
const SHARP_PIXELS = 256;

/** A page cannot tell a missing image from an outage, so it asks again, half as often each time. */
const FIRST_RETRY_MS = 2000;

const STAND_IN = checkerboard(4, [230, 0, 200, 255], [25, 25, 25, 255]);

export class Images {
  #gl;
  #software;
  #locate;
  #mostPixels;
  /** @type {Map<Name, Image>} */
  #images = new Map();

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {boolean} software
   * @param {(name: string) => string} locate Gives an image's URL.
   */
  constructor(gl, software, locate) {
    this.#gl = gl;
    this.#software = software;
    this.#locate = locate;
    this.#mostPixels = gl.getParameter(gl.MAX_TEXTURE_SIZE);
    gl.canvas.addEventListener('webglcontextlost', () => this.#images.clear(), { once: true });
  }

  get size() {
    return this.#images.size;
  }

  /**
   * Gives an image as it is now, and starts to load it if it is new or due for another try.
   * @param {Name} name
   */
  get(name) {
    let image = this.#images.get(name);
    if (!image) {
      const texture = createTexture(this.#gl, GREY, { software: true });
      const size = { width: 1, height: 1, aspect: 1 };
      image = { texture, ...size, loading: true, isStandIn: false, failures: 0, retryAt: 0 };
      this.#images.set(name, image);
    }
    if (image.retryAt < Infinity && image.retryAt <= performance.now()) this.#load(name, image);
    return image;
  }

  /** @param {string} name */
  bind(name) {
    const image = this.get(name);
    this.#gl.bindTexture(this.#gl.TEXTURE_2D, image.texture);
    return image;
  }

  /**
   * Binds an image of which a part of this size is drawn, with no repeats.
   * @type {(image: Image, width: number, height: number) => void}
   */
  bindPart({ texture }, width, height) {
    const gl = this.#gl;
    const filter = Math.max(width, height) <= SHARP_PIXELS ? gl.NEAREST : gl.LINEAR;
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  }

  /** @param {Set<Name>} [kept] */
  clear(kept) {
    for (const [name, { texture }] of this.#images) {
      if (kept?.has(name)) continue;
      this.#gl.deleteTexture(texture);
      this.#images.delete(name);
    }
  }

  /** @type {(name: Name, image: Image) => Promise<void>} */
  async #load(name, image) {
    const gl = this.#gl;
    const found = typeof name === 'string' ? this.#locate(name) : name;
    image.retryAt = Infinity;
    const source = await sourceOf(found, this.#mostPixels).catch((error) => {
      const label = typeof found === 'string' ? `the image ${found}` : "a sprite's canvas";
      if (image.failures === 0) console.warn(`tinyFps: ${label} ${error.message}`);
      image.retryAt = performance.now() + FIRST_RETRY_MS * 2 ** image.failures++;
      return STAND_IN;
    });
    if (this.#images.get(name) !== image) return; // it was cleared meanwhile
    gl.deleteTexture(image.texture);
    const { width, height } = source;
    const sharp = Math.max(width, height) <= SHARP_PIXELS;
    image.texture = createTexture(gl, source, { software: this.#software, sharp });
    Object.assign(image, { width, height, aspect: width / height });
    image.isStandIn = source === STAND_IN;
    image.loading = false;
  }
}

/** @type {(found: Name, mostPixels: number) => Promise<HTMLImageElement | HTMLCanvasElement>} */
async function sourceOf(found, mostPixels) {
  const source = typeof found === 'string' ? await fetchImage(found) : found;
  if (Math.max(source.width, source.height) <= mostPixels) return source;
  throw new Error(`is over this device's limit of ${mostPixels} pixels a side`);
}

/** @type {(url: string) => Promise<HTMLImageElement>} */
function fetchImage(url) {
  return new Promise((resolve, reject) => {
    const element = document.createElement('img');
    element.crossOrigin = 'anonymous'; // WebGL refuses another origin's image without CORS
    element.onerror = () => {
      reject(new Error("is missing, damaged, or refused by CORS or the page's policy"));
    };
    element.onload = () => resolve(element);
    element.src = url;
  });
}

/** @type {(side: number, ...colors: number[][]) => typeof GREY} */
function checkerboard(side, ...colors) {
  const data = new Uint8ClampedArray(side * side * 4);
  for (let i = 0; i < side * side; i++) data.set(colors[(i + Math.floor(i / side)) % 2], i * 4);
  return { width: side, height: side, data };
}
