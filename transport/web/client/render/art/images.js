// Loads images into textures. One is grey on its way, and a checkerboard if it fails to come.

import { createTexture, GREY } from '../sampling.js';

/**
 * @typedef {object} Image
 * @property {WebGLTexture} texture
 * @property {number} aspect Its width over its height.
 * @property {boolean} loading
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
  /** @type {Map<string, Image>} */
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
   * Binds an image as it is now, and starts to load it if it is new or due for another try.
   * @param {string} name
   */
  bind(name) {
    const gl = this.#gl;
    let image = this.#images.get(name);
    if (!image) {
      const texture = createTexture(gl, GREY, { software: true });
      image = { texture, aspect: 1, loading: true, failures: 0, retryAt: 0 };
      this.#images.set(name, image);
    }
    if (image.retryAt <= performance.now()) this.#load(name, image);
    gl.bindTexture(gl.TEXTURE_2D, image.texture);
    return image;
  }

  /** @param {Set<string>} [kept] */
  clear(kept) {
    for (const [name, { texture }] of this.#images) {
      if (kept?.has(name)) continue;
      this.#gl.deleteTexture(texture);
      this.#images.delete(name);
    }
  }

  /** @type {(name: string, image: Image) => Promise<void>} */
  async #load(name, image) {
    const gl = this.#gl;
    const url = this.#locate(name);
    image.retryAt = Infinity;
    const source = await fetchImage(url, this.#mostPixels).catch((error) => {
      if (image.failures === 0) console.warn(`tinyFps: the image ${url} ${error.message}`);
      image.retryAt = performance.now() + FIRST_RETRY_MS * 2 ** image.failures++;
      return STAND_IN;
    });
    if (this.#images.get(name) !== image) return; // it was cleared meanwhile
    gl.deleteTexture(image.texture);
    const sharp = Math.max(source.width, source.height) <= SHARP_PIXELS;
    image.texture = createTexture(gl, source, { software: this.#software, sharp });
    image.aspect = source.width / source.height;
    image.loading = false;
  }
}

/** @type {(url: string, mostPixels: number) => Promise<HTMLImageElement>} */
function fetchImage(url, mostPixels) {
  return new Promise((resolve, reject) => {
    const element = document.createElement('img');
    element.crossOrigin = 'anonymous'; // WebGL refuses another origin's image without CORS
    element.onerror = () => {
      reject(new Error("is missing, damaged, or refused by CORS or the page's policy"));
    };
    element.onload = () => {
      if (Math.max(element.width, element.height) <= mostPixels) resolve(element);
      else reject(new Error(`is over this device's limit of ${mostPixels} pixels a side`));
    };
    element.src = url;
  });
}

/** @type {(side: number, ...colors: number[][]) => typeof GREY} */
function checkerboard(side, ...colors) {
  const data = new Uint8ClampedArray(side * side * 4);
  for (let i = 0; i < side * side; i++) data.set(colors[(i + Math.floor(i / side)) % 2], i * 4);
  return { width: side, height: side, data };
}
