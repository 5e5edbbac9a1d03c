// All that is drawn besides the level is boxes and sprites. This gathers one frame's.

import { add, axesOf, cross, scale, subtract, unit } from './vec.js';

/** @import {Point, Scene} from '../api.js' */
/** @import {Camera} from './camera.js' */
/** @import {Lighting} from './lighting.js' */
/** @import {Axes} from './vec.js' */

/**
 * @typedef {object} Box
 * @property {Point} centre
 * @property {Axes} axes
 * @property {Point} size
 * @property {Point} color
 * @property {Point} [light] A box with none glows.
 * @property {number} [rounding] From 0, for sharp edges, to 1.
 */

/**
 * @typedef {object} Sprite
 * @property {Point} centre
 * @property {Point} along From the centre to one side,
 * @property {Point} across and to the next.
 * @property {Point} color The light that it adds.
 * @property {number} [darkness] The share of light that it takes away.
 * @property {boolean} [line] Soft at two sides only, rather than round.
 */

/** @type {Point} */
export const GUNMETAL = [0.17, 0.18, 0.22];
/** @type {Point} */
export const WHITE = [1, 1, 1];
/** @type {Point} */
export const BLACK = [0, 0, 0];

export class Shapes {
  /** @type {number[]} Instances of BOX_PROGRAM. */
  boxes = [];
  /** @type {number[]} Instances of SPRITE_PROGRAM. */
  sprites = [];

  /**
   * @param {Camera} camera
   * @param {Lighting} lighting
   */
  constructor(camera, lighting) {
    this.camera = camera;
    this.lighting = lighting;
  }

  /** @param {Box} box */
  addBox({ centre, axes, size, color, light, rounding = 0.1 }) {
    this.boxes.push(...centre);
    for (let i = 0; i < 3; i++) this.boxes.push(...scale(axes[i], size[i] / 2));
    this.boxes.push(...color, ...(light ?? BLACK), rounding, light ? 0 : 1);
  }

  /** @param {Sprite} sprite */
  addSprite({ centre, along, across, color, darkness = 0, line = false }) {
    this.sprites.push(...centre, ...along, ...across, ...color, darkness, line ? 0 : 1);
  }

  /**
   * A spot of light that faces the camera.
   * @type {(centre: Point, radius: number, color: Point) => void}
   */
  addHalo(centre, radius, color) {
    const [right, up] = this.camera.axes;
    this.addSprite({ centre, along: scale(right, radius), across: scale(up, radius), color });
  }

  /** @type {Scene['box']} A game's box. */
  box = (centre, size, color, { yaw = 0, pitch = 0, glow = false } = {}) => {
    const light = glow ? undefined : this.lighting.at(centre);
    this.addBox({ centre, axes: axesOf(yaw, pitch), size, color: parseColor(color), light });
  };

  /** @type {Scene['beam']} A game's beam: a white core in a coloured glow. */
  beam = (from, to, color, { width = 0.1, alpha = 1 } = {}) => {
    const along = scale(subtract(to, from), 0.5);
    const centre = add(from, along);
    const sideways = unit(cross(along, subtract(from, this.camera.eye)));
    const strength = Math.max(0, Math.min(alpha, 1));
    this.addSprite({
      centre,
      along,
      across: scale(sideways, width),
      color: scale(parseColor(color), strength),
      darkness: strength / 3,
      line: true,
    });
    this.addSprite({
      centre,
      along,
      across: scale(sideways, width / 3),
      color: scale(WHITE, strength * strength),
      line: true,
    });
  };
}

/**
 * Reads "#rrggbb" or "#rgb". Anything else is grey.
 * @type {(color: string) => Point}
 */
export function parseColor(color) {
  const digits = color.length === 4 ? color.slice(1).replace(/./g, '$&$&') : color.slice(1, 7);
  const packed = parseInt(digits, 16);
  if (Number.isNaN(packed)) return [0.7, 0.7, 0.7];
  return scale([packed >> 16, (packed >> 8) & 255, packed & 255], 1 / 255);
}
