// A game's sprites: images that stand upright in the level. There may be hundreds, and a software
// renderer is slow at instances, so all of them are one mesh that is made each frame.

import { Buffers } from '../buffers.js';
import { COMMON } from '../shaders.js';
import { parseColor, WHITE } from '../shapes.js';
import { axesOf, move, scale } from '../vec.js';

/** @import {Point, Sprite} from '../../api.js' */
/** @import {Gpu} from '../gpu.js' */
/** @import {Moment} from '../shader.js' */
/** @import {Program} from '../shaders.js' */
/** @import {Lit, Shapes} from '../shapes.js' */
/** @import {Image, Images} from './images.js' */

/** @typedef {{sprite: Sprite, image: Image, part: number[], width: number, height: number, depth: number}} Card */

/** With more images than this, those that are not in the frame are let go. */
const MOST_IMAGES = 512;
/** Farther off, a shadow is too thin to be worth its cost. */
const SHADOW_METRES = 16;
/** @type {Point} The paint that changes nothing. */
const MAGENTA = [1, 0, 1];

/** @type {Program} */
const PROGRAM = {
  vertexSizes: [3, 2, 4, 3, 3, 1],
  instanceSizes: [],
  vertex: `${COMMON}
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 place;
layout(location = 2) in vec4 part; // its lower left corner on the image, and its upper right
layout(location = 3) in vec3 color;
layout(location = 4) in vec3 paint;
layout(location = 5) in float flash;
out vec2 onImage;
flat out vec4 bounds;
flat out vec3 tint;
flat out vec3 repaint;
flat out vec2 veils;

void main() {
  gl_Position = project(position);
  onImage = place;
  bounds = part;
  tint = color;
  repaint = paint - vec3(${MAGENTA});
  veils = vec2(flash, fog(gl_Position.w) * .7);
}`,
  fragment: `${COMMON}
uniform sampler2D image;
uniform float cutout;
in vec2 onImage;
flat in vec4 bounds;
flat in vec3 tint;
flat in vec3 repaint;
flat in vec2 veils;
out vec4 pixel;

void main() {
  vec2 rim = fwidth(onImage); // or from far off a sheet's next cell would blend in
  vec4 texel = texture(image, min(max(onImage, bounds.xy + rim), bounds.zw - rim));
  if (texel.a < mix(.06, .4, cutout)) discard; // or a clear corner would hide the beams behind it
  texel /= mix(1., texel.a, cutout);
  vec3 painted = texel.rgb + repaint * max(min(texel.r, texel.b) - texel.g, 0.);
  vec3 color = mix(painted * tint, vec3(texel.a), veils.x);
  pixel = vec4(mix(color, FOG * texel.a, veils.y), texel.a);
}`,
};

export class Pictures {
  #gpu;
  #images;
  #buffers;
  /** @type {WeakMap<object, Lit>} By a sprite's key. */
  #lits = new WeakMap();

  /**
   * @param {Gpu} gpu
   * @param {Images} images Its names are URLs and canvases.
   */
  constructor(gpu, images) {
    this.#gpu = gpu;
    this.#images = images;
    this.#buffers = new Buffers(gpu.context.gl, PROGRAM);
  }

  /** @type {(moment: Moment, shapes: Shapes) => void} */
  draw(moment, shapes) {
    const { gl } = this.#gpu.context;
    const runs = inRuns(shapes.pictures.flatMap((sprite) => this.#cardOf(sprite, shapes) ?? []));
    /** @type {{vertices: number[], indices: number[]}} */
    const mesh = { vertices: [], indices: [] };
    runs.flat().forEach((card, i) => {
      this.#addCorners(mesh.vertices, card, shapes);
      mesh.indices.push(4 * i, 4 * i + 1, 4 * i + 2, 4 * i, 4 * i + 2, 4 * i + 3);
      const { shadow, foot } = card.sprite;
      if (shadow && card.depth < SHADOW_METRES) shapes.addShadow(foot, shadow);
    });

    const shader = this.#gpu.use(PROGRAM, moment);
    this.#buffers.load(mesh);
    let first = 0;
    for (const run of runs) {
      const [{ sprite, image, part }] = run;
      this.#images.bindPart(image, part[2], part[3]);
      shader.setNumber('cutout', sprite.cutout ? 1 : 0);
      if (sprite.cutout) gl.disable(gl.BLEND);
      this.#buffers.drawPart({ first, count: 6 * run.length });
      gl.enable(gl.BLEND);
      first += 6 * run.length;
    }
    if (this.#images.size > MOST_IMAGES)
      this.#images.clear(new Set(shapes.pictures.map(({ image }) => image)));
  }

  /**
   * Null for a sprite that is outside the picture, or whose image is on its way.
   * @type {(sprite: Sprite, shapes: Shapes) => Card | null}
   */
  #cardOf(sprite, { camera }) {
    const image = this.#images.get(sprite.image);
    if (image.loading) return null;
    const asked = sprite.part ?? [0, 0, image.width, image.height];
    const aspect = asked[2] / asked[3];
    const height = sprite.height ?? (sprite.width === undefined ? 1 : sprite.width / aspect);
    const width = sprite.width ?? height * aspect;
    const middle = move(sprite.foot, [0, 1, 0], height / 2);
    if (!camera.mayShow(middle, Math.hypot(width, height) / 2)) return null;
    const part = image.isStandIn ? [0, 0, image.width, image.height] : asked;
    return { sprite, image, part, width, height, depth: camera.depthOf(sprite.foot) };
  }

  /** @type {(vertices: number[], card: Card, shapes: Shapes) => void} */
  #addCorners(vertices, { sprite, image, part, width, height }, shapes) {
    const { foot, yaw, mirror, flash = 0 } = sprite;
    const right = yaw === undefined ? shapes.camera.axes[0] : scale(axesOf(yaw, 0)[0], -1);
    const reach = (mirror ? -width : width) / 2;
    const [dx, dz] = [right[0] * reach, right[2] * reach];
    const [x, y, z] = foot;
    const [u0, u1] = [part[0] / image.width, (part[0] + part[2]) / image.width];
    const [v0, v1] = [1 - (part[1] + part[3]) / image.height, 1 - part[1] / image.height];
    const light = this.#lightOn(sprite, shapes);
    const tint = sprite.color ? parseColor(sprite.color) : WHITE;
    const [red, green, blue] = [tint[0] * light[0], tint[1] * light[1], tint[2] * light[2]];
    const paint = sprite.paint ? parseColor(sprite.paint) : MAGENTA;
    /** @type {(side: number, up: number, u: number, v: number) => void} */
    function corner(side, up, u, v) {
      vertices.push(x + side * dx, y + up, z + side * dz, u, v, u0, v0, u1, v1);
      vertices.push(red, green, blue, paint[0], paint[1], paint[2], flash);
    }
    corner(-1, 0, u0, v0);
    corner(1, 0, u1, v0);
    corner(1, height, u1, v1);
    corner(-1, height, u0, v1);
  }

  /**
   * It is lit as a box is, so that none is lost in the dark.
   * @type {(sprite: Sprite, shapes: Shapes) => Point}
   */
  #lightOn({ foot: [x, y, z], glow, key }, shapes) {
    if (glow) return WHITE;
    const lit = shapes.relight([x, y + 0.5, z], key && this.#lits.get(key));
    if (key) this.#lits.set(key, lit);
    return move([0.3, 0.3, 0.3], lit.light, 0.8);
  }
}

/**
 * Puts cards in the order of drawing, in runs of one image. Cutouts need no order, so each image has
 * one run of them. Soft edges must blend with what is behind them, so those follow, farthest first.
 * @type {(cards: Card[]) => Card[][]}
 */
function inRuns(cards) {
  cards.sort((a, b) => a.depth - b.depth); // so that what the nearest cutouts hide is not shaded
  /** @type {Map<Image, Card[]>} */
  const cutouts = new Map();
  for (const card of cards.filter(({ sprite }) => sprite.cutout)) {
    if (!cutouts.has(card.image)) cutouts.set(card.image, []);
    cutouts.get(card.image)?.push(card);
  }
  /** @type {Card[][]} */
  const soft = [];
  for (const card of cards.filter(({ sprite }) => !sprite.cutout).reverse()) {
    const run = soft.at(-1);
    if (run?.[0].image === card.image) run.push(card);
    else soft.push([card]);
  }
  return [...cutouts.values(), ...soft];
}
