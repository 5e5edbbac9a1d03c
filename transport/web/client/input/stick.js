// A stick, real or on the screen, runs in eight directions, since an input carries only keys.

/** @import {Actions} from './actions.js' */

/** @typedef {'Forward' | 'Back' | 'Left' | 'Right'} Direction */

/** A smaller tilt, as a share of the full one, is a stick at rest. */
const DEAD_ZONE = 0.3;
/** Each key covers three of the eight directions: 67.5° to either side of its own. */
const LEAST_SHARE = Math.cos((67.5 * Math.PI) / 180);

/** @param {Direction} direction */
export function stickSources(direction) {
  return [`Pad${direction}`, `Touch${direction}`];
}

/**
 * Holds the directions that a stick is tilted in, and lets go of the rest.
 * @param {Actions} actions
 * @param {'Pad' | 'Touch'} device
 * @param {number} right From -1 to 1.
 * @param {number} back
 */
export function tilt(actions, device, right, back) {
  const amount = Math.hypot(right, back);
  const toward = { Forward: -back, Back: back, Left: -right, Right: right };
  for (const [direction, part] of Object.entries(toward)) {
    if (amount > DEAD_ZONE && part > amount * LEAST_SHARE) actions.press(device + direction);
    else actions.release(device + direction);
  }
}
