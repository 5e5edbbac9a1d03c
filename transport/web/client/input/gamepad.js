// Gamepads in the standard mapping. They have no events, so they are read once a frame. Loaded
// on demand.

import { padSource } from './bindings.js';
import { settings } from './settings.js';
import { AT_REST, tiltOf } from './stick.js';

/** @import {Controls, Menu} from './controls.js' */
/** @import {RestingAxes} from './rest.js' */

const RADIANS_A_SECOND = { yaw: 3.4, pitch: 2.2 }; // at full tilt
const LONGEST_FRAME_MS = 100; // so that the first frame after a pause is no leap

export class Gamepads {
  /** @type {Set<number>} */
  #pressed = new Set();
  /** @type {Map<string, RestingAxes>} By the pad. */
  #resting = new Map();
  #controls;
  #restingAxes;

  /**
   * @param {Controls} controls
   * @param {typeof RestingAxes} restingAxes
   */
  constructor(controls, restingAxes) {
    this.#controls = controls;
    this.#restingAxes = restingAxes;
  }

  /**
   * All the pads count as one, so it does not matter which of them the player picks up.
   * @param {Gamepad[]} pads
   * @param {number} elapsed Since the last reading.
   */
  read(pads, elapsed) {
    const { menu } = this.#controls;
    const actions = menu ?? this.#controls.actions;
    const ms = Math.min(elapsed, LONGEST_FRAME_MS);
    const axes = pads.map((pad) => this.#movedAxes(pad, ms));
    const run = strongestTilt(axes, 0);
    const look = strongestTilt(axes, 2);
    if (Math.max(run.amount, look.amount) > 0.5) this.#controls.use('pad');
    this.#controls.sticks.pad = menu ? AT_REST : tiltOf(run.x, run.y, settings.deadZone);
    if (menu) menu.tilt(run.x, run.y);
    else this.#look(look, ms / 1000);
    this.#readButtons(pads, actions);
  }

  /** @type {(pad: Gamepad, elapsed: number) => number[]} */
  #movedAxes({ index, id, axes }, elapsed) {
    const key = `${index} ${id}`;
    const resting = this.#resting.get(key) ?? new this.#restingAxes(axes);
    this.#resting.set(key, resting);
    return resting.filter(axes, elapsed);
  }

  /** @type {(pads: Gamepad[], actions: Omit<Menu, 'tilt'>) => void} */
  #readButtons(pads, actions) {
    const before = this.#pressed;
    const now = new Set(pads.flatMap(pressedButtons));
    this.#pressed = now;
    for (const button of before) if (!now.has(button)) actions.release(padSource(button));
    for (const button of now) {
      if (before.has(button)) continue;
      this.#controls.use('pad');
      actions.press(padSource(button));
    }
  }

  /**
   * The speed starts from 0 at the dead zone's rim and grows as a square, which leaves most of the
   * stick's travel for fine aim.
   * @param {{x: number, y: number, amount: number}} stick
   * @param {number} seconds
   */
  #look({ x, y, amount }, seconds) {
    if (amount === 0) return;
    const { deadZone } = settings;
    const beyond = (Math.min(amount, 1) - deadZone) / (1 - deadZone);
    const turn = (beyond * beyond * seconds) / amount;
    this.#controls.look(x * turn * RADIANS_A_SECOND.yaw, y * turn * RADIANS_A_SECOND.pitch);
  }
}

/** @param {Gamepad} pad */
function pressedButtons({ buttons }) {
  return [...buttons.keys()].filter((index) => buttons[index].pressed);
}

/**
 * A stick within the dead zone has no tilt.
 * @param {number[][]} pads The axes of each.
 * @param {number} axis The first of the stick's two.
 */
function strongestTilt(pads, axis) {
  let strongest = { x: 0, y: 0, amount: 0 };
  for (const axes of pads) {
    const [x, y] = axes.slice(axis);
    const amount = Math.hypot(x, y);
    if (amount > Math.max(strongest.amount, settings.deadZone)) strongest = { x, y, amount };
  }
  return strongest;
}
