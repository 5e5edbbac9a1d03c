// The players: suited figures of boxes, which fit a player's cylinder.

import { floorAt } from './pieces.js';
import { BLACK, GUNMETAL, parseColor } from './shapes.js';
import { axesOf, mix, move } from './vec.js';

/** @import {Body, Point} from '../api.js' */
/** @import {Shapes} from './shapes.js' */

/** @typedef {Body & {id: number, color: string}} Figure */

/**
 * What a figure carries over from one frame to the next.
 * @typedef {object} Gait
 * @property {number} x
 * @property {number} z
 * @property {number} phase Of the legs' swing.
 * @property {number} stride From 0, standing, to 1, running.
 * @property {Point} light
 */

/**
 * A box that turns with a joint, so far up and back from it. With no colour it has the player's.
 * @typedef {{up: number, back: number, size: Point, rounding: number, color?: Point, glows?: boolean}} Part
 */

/** @type {Record<'head' | 'trunk' | 'arm' | 'leg', Part[]>} */
// prettier-ignore
const PARTS = {
  head: [
    { up: 0.05, back: 0, size: [0.42, 0.4, 0.42], rounding: 0.75 }, // helmet
    { up: 0.05, back: -0.12, size: [0.35, 0.2, 0.22], rounding: 0.7, color: [0.04, 0.05, 0.08] }, // visor
    { up: 0.06, back: -0.215, size: [0.25, 0.055, 0.05], rounding: 0.9, color: [0.6, 0.97, 1], glows: true },
    { up: 0.04, back: 0.02, size: [0.47, 0.14, 0.14], rounding: 0.8, color: GUNMETAL }, // ears
  ],
  trunk: [
    { up: 0.3, back: 0, size: [0.5, 0.42, 0.34], rounding: 0.55 }, // chest
    { up: 0.33, back: -0.14, size: [0.28, 0.17, 0.1], rounding: 0.6, color: [0.85, 0.87, 0.9] }, // plate
    { up: 0.02, back: 0, size: [0.4, 0.28, 0.27], rounding: 0.5, color: GUNMETAL }, // hips
    { up: 0.28, back: 0.22, size: [0.34, 0.4, 0.18], rounding: 0.5, color: GUNMETAL }, // pack
  ],
  arm: [
    { up: -0.02, back: 0, size: [0.19, 0.22, 0.23], rounding: 0.8 }, // shoulder
    { up: -0.3, back: 0, size: [0.13, 0.46, 0.14], rounding: 0.8, color: GUNMETAL },
    { up: -0.44, back: 0, size: [0.16, 0.22, 0.17], rounding: 0.6 }, // glove
  ],
  leg: [
    { up: -0.24, back: 0, size: [0.19, 0.46, 0.21], rounding: 0.6 }, // thigh
    { up: -0.58, back: 0.01, size: [0.16, 0.4, 0.18], rounding: 0.6, color: GUNMETAL },
    { up: -0.77, back: -0.04, size: [0.19, 0.14, 0.31], rounding: 0.6 }, // boot
  ],
};

const RUN_METRES_A_MS = 0.006;
const SETTLE_MS = 90; // for the stride and the light to follow a change
const JUMP_SWING = 0.45;

export class Figures {
  /** @type {Map<number, Gait>} */
  #gaits = new Map();

  /**
   * @param {Shapes} shapes
   * @param {Figure[]} figures
   * @param {number} elapsed Since the last frame.
   * @param {boolean} held Keeps each in mid-stride.
   */
  draw(shapes, figures, elapsed, held) {
    const gaits = new Map();
    for (const figure of figures) {
      const { id, x, y, z } = figure;
      const light = shapes.light.at([x, y + 1.2, z]);
      const before = this.#gaits.get(id) ?? { x, z, phase: 0, stride: 0, light };
      const gait = walk(before, figure, light, elapsed);
      if (held) gait.stride = before.stride;
      gaits.set(id, gait);
      if (shapes.camera.depthOf([x, y, z]) < -2) continue; // well behind the camera
      if (!shapes.replaced.has(id)) drawBody(shapes, figure, gait);
      drawShadow(shapes, figure);
    }
    this.#gaits = gaits;
  }
}

/**
 * The legs go by the ground covered, so that the feet do not slide.
 * @type {(before: Gait, figure: Figure, light: Point, elapsed: number) => Gait}
 */
function walk(before, { x, z }, light, elapsed) {
  const moved = Math.hypot(x - before.x, z - before.z);
  const pace = Math.min(moved / elapsed / RUN_METRES_A_MS, 1);
  const settled = 1 - Math.exp(-elapsed / SETTLE_MS);
  return {
    x,
    z,
    phase: before.phase + moved * 2,
    stride: before.stride + (pace - before.stride) * settled,
    light: mix(before.light, light, settled),
  };
}

/** @type {(shapes: Shapes, figure: Figure, gait: Gait) => void} */
function drawBody(shapes, figure, { phase, stride, light }) {
  const suit = parseColor(figure.color);
  const swing = figure.ground ? Math.sin(phase) * stride * 0.75 : JUMP_SWING;
  const feet = figure.y - Math.abs(swing) * 0.05; // the body dips as the legs part

  /** @type {(parts: Part[], joint: {aside: number, height: number, pitch: number}) => void} */
  function drawLimb(parts, { aside, height, pitch }) {
    const axes = axesOf(figure.yaw, pitch);
    const pivot = move([figure.x, feet + height, figure.z], axes[0], aside);
    for (const { up, back, size, rounding, color = suit, glows } of parts) {
      const centre = move(move(pivot, axes[1], up), axes[2], back);
      shapes.addBox({ centre, axes, size, color, rounding, light: glows ? undefined : light });
    }
  }

  drawLimb(PARTS.head, { aside: 0, height: 1.55, pitch: figure.pitch * 0.7 });
  drawLimb(PARTS.trunk, { aside: 0, height: 0.9, pitch: -0.12 * stride });
  for (const side of [-1, 1]) {
    drawLimb(PARTS.arm, { aside: side * 0.32, height: 1.32, pitch: 0.12 - side * swing });
    drawLimb(PARTS.leg, { aside: side * 0.125, height: 0.84, pitch: side * swing });
  }
}

/** @type {(shapes: Shapes, figure: Figure) => void} */
function drawShadow(shapes, { x, y, z }) {
  const piece = shapes.pieces.at(x, z);
  const floor = piece ? floorAt(piece, x, z) : y;
  shapes.addSprite({
    centre: [x, floor + 0.02, z],
    along: [0.85, 0, 0],
    across: [0, 0, 0.85],
    color: BLACK,
    darkness: 0.7 / (1 + Math.max(y - floor, 0)),
  });
}
