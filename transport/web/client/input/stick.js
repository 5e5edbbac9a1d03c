// What a stick, real or on the screen, asks for.

/** @typedef {[forward: number, right: number]} Tilt Its length is at most 1, which is full speed. */

/** @type {Tilt} */
export const AT_REST = [0, 0];

/** Many sticks do not quite reach 1. */
const FULL = 0.95;

/**
 * The speed starts from 0 at the dead zone's rim. The corners of a square gate are no faster than
 * its sides.
 * @type {(right: number, back: number, deadZone: number) => Tilt}
 */
export function tiltOf(right, back, deadZone) {
  const amount = Math.hypot(right, back);
  if (amount <= deadZone) return AT_REST;
  const speed = Math.min((amount - deadZone) / (FULL - deadZone), 1);
  return [(-back * speed) / amount, (right * speed) / amount];
}
