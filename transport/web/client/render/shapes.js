// All that is drawn besides the level is boxes, soft sprites and a game's pictures.
// This gathers one frame's.

import { add, axesOf, cross, length, mix, scale, subtract, unit } from './vec.js';

/** @import {Picture, Point} from '../api.js' */
/** @import {Camera} from './camera.js' */
/** @import {Scenery} from './scenery.js' */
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

/**
 * The light that a body is drawn in, the light that it eases to, and where that was measured.
 * @typedef {{light: Point, wanted: Point, at: Point}} Lit
 */

/** A body's light is measured again after it has gone this far, and eases by this share a frame. */
const RELIGHT_METRES = 0.5;
const RELIGHT_SHARE = 0.2;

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
  /** @type {Picture['sprites']} */
  pictures = [];
  /** @type {((gpu: any, moment: import('./shader.js').Moment) => void) | undefined} Set by actors.js. */
  drawActors;

  /**
   * @param {Camera} camera
   * @param {Scenery} scenery
   */
  constructor(camera, { pieces, light }) {
    this.camera = camera;
    this.pieces = pieces;
    this.light = light;
  }

  /**
   * The light on one of a crowd, which would cost too much to measure in each frame.
   * @type {(at: Point, before?: Lit) => Lit}
   */
  relight(at, before) {
    if (before && length(subtract(at, before.at)) < RELIGHT_METRES) {
      before.light = mix(before.light, before.wanted, RELIGHT_SHARE);
      return before;
    }
    const wanted = this.light.at(at);
    return { light: before?.light ?? wanted, wanted, at };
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

  /**
   * A dark spot on the floor under some feet, which fades as they leave it.
   * @type {(feet: Point, radius: number) => void}
   */
  addShadow([x, y, z], radius) {
    const piece = this.pieces.at(x, z);
    /** @type {(dx: number, dz: number) => number} */
    const under = (dx, dz) => (piece ? this.pieces.roomAt(piece, [x + dx, y, z + dz]).floor : y);
    const floor = under(0, 0);
    const near = 1e-4; // where the slope is measured
    this.addSprite({
      centre: [x, floor + 0.02, z],
      along: scale([near, under(near, 0) - floor, 0], radius / near),
      across: scale([0, under(0, near) - floor, near], radius / near),
      color: BLACK,
      darkness: 0.7 / (1 + Math.max(y - floor, 0)),
    });
  }

  /**
   * A line of light that turns its side to the camera.
   * @type {(from: Point, to: Point, width: number, color: Point, darkness?: number) => void}
   */
  addLine(from, to, width, color, darkness) {
    const along = scale(subtract(to, from), 0.5);
    const across = scale(unit(cross(along, subtract(from, this.camera.eye))), width);
    this.addSprite({ centre: add(from, along), along, across, color, darkness, line: true });
  }

  /** @param {Picture} picture Of which this takes what a game has added. */
  addFromGame({ boxes, beams, sprites }) {
    for (const { center, size, color, yaw, pitch, glow } of boxes) {
      const light = glow ? undefined : this.light.at(center);
      this.addBox({
        centre: center,
        axes: axesOf(yaw, pitch),
        size,
        color: parseColor(color),
        light,
      });
    }
    // A beam is a white core in a coloured glow.
    for (const { from, to, color, width, alpha } of beams) {
      this.addLine(from, to, width, scale(parseColor(color), alpha), alpha / 3);
      this.addLine(from, to, width / 3, scale(WHITE, alpha * alpha));
    }
    this.pictures = sprites;
  }
}

/**
 * Reads "#rrggbb" or "#rgb". Anything else is grey.
 * @type {(color: string) => Point}
 */
export function parseColor(color) {
  const digits = color.length === 4 ? color.slice(1).replace(/./g, '$&$&') : color.slice(1, 7);
  const packed = parseInt(digits, 16);
  if (color[0] !== '#' || Number.isNaN(packed)) return [0.7, 0.7, 0.7];
  return scale([packed >> 16, (packed >> 8) & 255, packed & 255], 1 / 255);
}
