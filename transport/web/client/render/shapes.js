// All that is drawn besides the level is boxes, soft sprites and a game's pictures.
// This gathers one frame's.

import { floorAt, topAt } from './pieces.js';
import { add, axesOf, cross, length, mix, scale, subtract, unit } from './vec.js';

/** @import {Point, Scene} from '../api.js' */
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
  /** @type {import('../api.js').Sprite[]} */
  pictures = [];
  /** @type {Set<number>} The players whom the game draws itself, and the actors by their ids negated. */
  replaced = new Set();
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

  /** @type {Scene['box']} A game's box. */
  box = (centre, size, color, { yaw = 0, pitch = 0, glow = false } = {}) => {
    checkPoint('box', centre);
    checkPoint('box', size);
    const light = glow ? undefined : this.light.at(centre);
    this.addBox({ centre, axes: axesOf(yaw, pitch), size, color: parseColor(color), light });
  };

  /** @type {Scene['beam']} A game's beam: a white core in a coloured glow. */
  beam = (from, to, color, { width = 0.1, alpha = 1 } = {}) => {
    checkPoint('beam', from);
    checkPoint('beam', to);
    const strength = Math.max(0, Math.min(alpha, 1));
    this.addLine(from, to, width, scale(parseColor(color), strength), strength / 3);
    this.addLine(from, to, width / 3, scale(WHITE, strength * strength));
  };

  /** @type {Scene['sprite']} A game's picture. */
  sprite = (foot, image, options) => {
    checkPoint('sprite', foot);
    const source = typeof image === 'object' && 'width' in image ? image : String(image);
    this.pictures.push({ ...options, foot: [foot[0], foot[1], foot[2]], image: source });
  };

  /** @type {Scene['replaceFigure']} */
  replaceFigure = (id) => {
    this.replaced.add(id);
  };

  /** @type {Scene['project']} */
  project = (point) => {
    const { eye, width, height } = this.camera;
    const { x, y, depth } = this.camera.project(point);
    const inPicture = depth > 0 && x >= 0 && x <= width && y >= 0 && y <= height;
    return { x, y, depth, visible: inPicture && !this.#isHidden(eye, point) };
  };

  /**
   * hides looks only at edges, so it misses a point under the floor or over the ceiling.
   * @type {(eye: Point, point: Point) => boolean}
   */
  #isHidden(eye, point) {
    const [x, y, z] = point;
    const piece = this.pieces.at(x, z);
    const slack = 0.01; // for feet, which are rounded on the wire
    if (!piece || y < floorAt(piece, x, z) - slack || y > topAt(piece, x, z) + slack) return true;
    return this.pieces.level.hides(eye, point);
  }
}

/** @type {Set<string>} */
const warnedOf = new Set();

/**
 * A point that lacks a number draws nothing, so say why, but not on every frame.
 * @type {(shape: string, point: Point) => void}
 */
function checkPoint(shape, point) {
  if (!Number.isNaN(point[0] + point[1] + point[2]) || warnedOf.has(shape)) return;
  warnedOf.add(shape);
  console.warn(`tinyFps: ${shape} needs three numbers, as [x, y, z], and got`, point);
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
