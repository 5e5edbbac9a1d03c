// A game's sprites: images that stand upright in the level.

import { Buffers } from '../buffers.js';
import { COMMON } from '../shaders.js';
import { SQUARE_MESH } from '../solids.js';
import { scale } from '../vec.js';

/** @import {Gpu} from '../gpu.js' */
/** @import {Moment} from '../shader.js' */
/** @import {Program} from '../shaders.js' */
/** @import {Picture} from '../shapes.js' */
/** @import {Images} from './images.js' */

/** With more images than this, those that are not in the frame are let go. */
const MOST_IMAGES = 512;

/** @type {Program} */
const PROGRAM = {
  vertexSizes: [2],
  instanceSizes: [3, 3, 1, 3],
  vertex: `${COMMON}
layout(location = 0) in vec2 corner;
layout(location = 2) in vec3 foot;
layout(location = 3) in vec3 right; // from the middle to the side
layout(location = 4) in float height;
layout(location = 5) in vec3 color;
out vec2 onImage;
out vec3 tint;
out float haze;

void main() {
  onImage = corner * .5 + .5;
  gl_Position = project(foot + right * corner.x + vec3(0, height * onImage.y, 0));
  tint = color;
  haze = fog(gl_Position.w) * .7;
}`,
  fragment: `${COMMON}
uniform sampler2D image;
in vec2 onImage;
in vec3 tint;
in float haze;
out vec4 pixel;

void main() {
  vec4 texel = texture(image, onImage);
  if (texel.a < .06) discard; // or a clear corner would hide the beams behind it
  pixel = vec4(mix(texel.rgb * tint, FOG * texel.a, haze), texel.a);
}`,
};

export class Pictures {
  #gpu;
  #images;
  #square;

  /**
   * @param {Gpu} gpu
   * @param {Images} images Its names are URLs.
   */
  constructor(gpu, images) {
    this.#gpu = gpu;
    this.#images = images;
    this.#square = new Buffers(gpu.context.gl, PROGRAM).load(SQUARE_MESH);
  }

  /** @type {(moment: Moment, pictures: Picture[]) => void} */
  draw(moment, pictures) {
    const { gl } = this.#gpu.context;
    this.#gpu.use(PROGRAM, moment);
    for (const run of farthestFirst(pictures, moment)) {
      const { aspect, loading } = this.#images.bind(run[0].url);
      if (loading) continue;
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
      this.#square.drawEach(run.flatMap((picture) => instanceOf(picture, aspect)));
    }
    if (this.#images.size > MOST_IMAGES)
      this.#images.clear(new Set(pictures.map(({ url }) => url)));
  }
}

/**
 * Soft edges must blend with what is behind them. This gives that order, in runs of one image.
 * @type {(pictures: Picture[], moment: Moment) => Picture[][]}
 */
function farthestFirst(pictures, { camera }) {
  /** @type {Picture[][]} */
  const runs = [];
  for (const picture of pictures.sort((a, b) => camera.depthOf(b.foot) - camera.depthOf(a.foot))) {
    const run = runs.at(-1);
    if (run?.[0].url === picture.url) run.push(picture);
    else runs.push([picture]);
  }
  return runs;
}

/** @type {(picture: Picture, aspect: number) => number[]} */
function instanceOf({ foot, right, width, height, color }, aspect) {
  const tall = height ?? (width === undefined ? 1 : width / aspect);
  const wide = width ?? tall * aspect;
  return [...foot, ...scale(right, wide / 2), tall, ...color];
}
