// The players: suited figures of boxes, which fit a player's cylinder.

import { shapeOf, STANDARD } from '../net/proto/shape.js';
import { GUNMETAL, parseColor } from './shapes.js';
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

/** @type {Record<'head' | 'trunk' | 'arm' | 'thigh' | 'shin' | 'boot', Part[]>} */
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
  thigh: [{ up: -0.24, back: 0, size: [0.19, 0.46, 0.21], rounding: 0.6 }],
  shin: [{ up: -0.16, back: 0.01, size: [0.16, 0.4, 0.18], rounding: 0.6, color: GUNMETAL }],
  boot: [{ up: 0.07, back: -0.04, size: [0.19, 0.14, 0.31], rounding: 0.6 }],
};

// The metres from a standing figure's feet to its hips, and from there to its neck.
const LEG = 0.84;
const TRUNK = 0.56;

const RUN_METRES_A_MS = 0.006;
const SETTLE_MS = 90; // for the stride and the light to follow a change
const JUMP_SWING = 0.45;

export class Figures {
  /** @type {Map<number, Gait>} */
  #gaits = new Map();

  /**
   * @param {Shapes} shapes
   * @param {Figure[]} figures
   * @param {number} elapsed Since the last frame. While no time passes, each keeps its stride.
   * @param {Set<number>} replaced Those who get only a shadow.
   */
  draw(shapes, figures, elapsed, replaced) {
    const gaits = new Map();
    for (const figure of figures) {
      const { id, x, y, z } = figure;
      const light = shapes.light.at([x, y + (shapeOf(figure).height * 2) / 3, z]);
      const before = this.#gaits.get(id) ?? { x, z, phase: 0, stride: 0, light };
      const gait = elapsed > 0 ? walk(before, figure, light, elapsed) : { ...before, x, z, light };
      gaits.set(id, gait);
      if (shapes.camera.depthOf([x, y, z]) < -2) continue; // well behind the camera
      if (!replaced.has(id)) drawBody(shapes, figure, gait);
      shapes.addShadow([x, y, z], (0.85 * shapeOf(figure).radius) / STANDARD.radius);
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

/**
 * The head is centred on the eye and reaches the top, which is Go's physics.Head. Where the rest has
 * too little room under it, the knees bend and it shrinks a little.
 * @type {(shapes: Shapes, figure: Figure, gait: Gait) => void}
 */
function drawBody(shapes, figure, { phase, stride, light }) {
  const { radius, height, eye } = shapeOf(figure);
  const wide = radius / STANDARD.radius;
  const head = Math.min(height - eye, eye) / (STANDARD.height - STANDARD.eye);
  const neck = Math.max(2 * eye - height, 0.01);
  const upright = neck / (LEG + TRUNK); // how much it would stretch with straight legs
  const crouched = Math.min(Math.sqrt(upright * Math.min(wide, 1)), 1.5 * upright);
  const tall = Math.max(upright, crouched);
  const hip = neck - TRUNK * tall;
  const bend = Math.acos(Math.min(hip / (LEG * tall), 1));

  const suit = parseColor(figure.color);
  const swing = (figure.ground ? Math.sin(phase) * stride * 0.75 : JUMP_SWING) * Math.cos(bend);
  const feet = figure.y - Math.abs(swing) * 0.05; // the body dips as the legs part
  const [right] = axesOf(figure.yaw, 0);
  /** @type {(aside: number, up: number) => Point} */
  const joint = (aside, up) => move([figure.x, feet + up, figure.z], right, aside * wide);

  /** @type {(parts: Part[], pivot: Point, pitch: number, stretch?: number) => void} */
  function drawLimb(parts, pivot, pitch, stretch = tall) {
    const axes = axesOf(figure.yaw, pitch);
    for (const { up, back, size, rounding, color = suit, glows } of parts) {
      shapes.addBox({
        centre: move(move(pivot, axes[1], up * stretch), axes[2], back * wide),
        size: [size[0] * wide, size[1] * stretch, size[2] * wide],
        light: glows ? undefined : light,
        axes,
        color,
        rounding,
      });
    }
  }

  drawLimb(PARTS.head, joint(0, eye - 0.05 * head), figure.pitch * 0.7, head);
  drawLimb(PARTS.trunk, joint(0, hip + 0.06 * tall), -0.12 * stride);
  for (const side of [-1, 1]) {
    drawLimb(PARTS.arm, joint(side * 0.32, neck - 0.08 * tall), 0.12 + bend / 4 - side * swing);
    const top = joint(side * 0.125, hip);
    const knee = move(top, axesOf(figure.yaw, side * swing + bend)[1], (-LEG * tall) / 2);
    drawLimb(PARTS.thigh, top, side * swing + bend);
    drawLimb(PARTS.shin, knee, side * swing - bend);
    const sole = move(knee, axesOf(figure.yaw, side * swing - bend)[1], (-LEG * tall) / 2);
    drawLimb(PARTS.boot, sole, side * swing);
  }
}
