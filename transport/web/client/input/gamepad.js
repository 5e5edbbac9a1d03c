// Gamepads in the standard mapping. They have no events, so they are read once a frame.

import { tilt } from './stick.js';

/** @import {Actions} from './actions.js' */

/** @param {number} button */
export const padSource = (button) => `Pad${button}`;

export const PAD = {
  a: padSource(0),
  y: padSource(3),
  leftBumper: padSource(4),
  rightBumper: padSource(5),
  rightTrigger: padSource(7),
  leftStick: padSource(10),
  up: padSource(12),
  down: padSource(13),
  left: padSource(14),
  right: padSource(15),
};

const LOOK_DEAD_ZONE = 0.15;
const RADIANS_A_SECOND = { yaw: 3.4, pitch: 2.2 }; // at full tilt
const LONGEST_FRAME_MS = 100; // so that the first frame after a pause is no leap

/** @typedef {{actions: Actions, look(right: number, down: number): void, use(device: 'pad'): void}} Target */

export class Gamepads {
  /** @type {Set<number>} */
  #pressed = new Set();
  #target;

  /** @param {Target} target */
  constructor(target) {
    this.#target = target;
  }

  /**
   * All the pads count as one, so it does not matter which of them the player picks up.
   * @param {Gamepad[]} pads
   * @param {number} elapsed Since the last reading.
   */
  read(pads, elapsed) {
    const { actions } = this.#target;
    const run = strongestTilt(pads, 0);
    const look = strongestTilt(pads, 2);
    this.#readButtons(pads);
    tilt(actions, 'Pad', run.x, run.y);
    this.#look(look, Math.min(elapsed, LONGEST_FRAME_MS) / 1000);
    const inUse = this.#pressed.size > 0 || Math.max(run.amount, look.amount) > 0.5;
    if (inUse) this.#target.use('pad');
  }

  /** @param {Gamepad[]} pads */
  #readButtons(pads) {
    const before = this.#pressed;
    const now = new Set(pads.flatMap(pressedButtons));
    this.#pressed = now;
    const { actions } = this.#target;
    for (const button of before) if (!now.has(button)) actions.release(padSource(button));
    for (const button of now) if (!before.has(button)) actions.press(padSource(button));
  }

  /**
   * The speed starts from 0 at the dead zone's rim and grows as a square, which leaves most of the
   * stick's travel for fine aim.
   * @param {{x: number, y: number, amount: number}} stick
   * @param {number} seconds
   */
  #look({ x, y, amount }, seconds) {
    if (amount <= LOOK_DEAD_ZONE) return;
    const beyond = (Math.min(amount, 1) - LOOK_DEAD_ZONE) / (1 - LOOK_DEAD_ZONE);
    const turn = (beyond * beyond * seconds) / amount;
    this.#target.look(x * turn * RADIANS_A_SECOND.yaw, y * turn * RADIANS_A_SECOND.pitch);
  }
}

/** The pads whose buttons are where we expect them. */
export function standardPads() {
  try {
    const pads = [...navigator.getGamepads()].filter((pad) => pad !== null);
    return pads.filter((pad) => pad.mapping === 'standard');
  } catch {
    return []; // over plain http, or in a frame that may not have them
  }
}

/** @param {Gamepad} pad */
function pressedButtons({ buttons }) {
  return [...buttons.keys()].filter((index) => buttons[index].pressed);
}

/**
 * @param {Gamepad[]} pads
 * @param {number} axis The first of the stick's two.
 */
function strongestTilt(pads, axis) {
  let strongest = { x: 0, y: 0, amount: 0 };
  for (const { axes } of pads) {
    const [x, y] = axes.slice(axis);
    const amount = Math.hypot(x, y);
    if (amount > strongest.amount) strongest = { x, y, amount };
  }
  return strongest;
}
