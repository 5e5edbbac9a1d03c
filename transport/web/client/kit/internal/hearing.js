// How a sound in the level reaches the camera. It needs no browser.

import { along, distance, facing } from '../space.js';

/** @import {Point} from '../../api.js' */
/** @import {Pose} from '../space.js' */

/** @typedef {{gain: number, pan: number, cutoff: number}} Heard pan is -1 at the left ear. */

const CLEAR_HZ = 20000;
const BEHIND_HZ = 2500;
/** A source nearer than about this is in both ears, so that one's own steps do not flit about. */
const NEAR_METRES = 1.5;

/** @type {Heard} */
export const IN_THE_HEAD = { gain: 1, pan: 0, cutoff: CLEAR_HZ };
/** @type {Heard} */
export const UNHEARD = { ...IN_THE_HEAD, gain: 0 };

/**
 * Two speakers cannot tell behind from ahead, so what is behind is muffled, as an ear muffles it.
 * @type {(listener: Pose, source: Point, range: number) => Heard} At range it is half as loud.
 */
export function hear({ eye, yaw }, source, range) {
  const metres = distance(source, eye);
  if (!Number.isFinite(metres)) return UNHEARD;
  const [x, , z] = along(source, eye, -1);
  /** @param {Point} way */
  const toward = (way) => (x * way[0] + z * way[2]) / (metres + NEAR_METRES);
  const behind = Math.max(-toward(facing(yaw, 0)), 0);
  return {
    gain: range / (range + metres),
    pan: toward(facing(yaw - Math.PI / 2, 0)),
    cutoff: CLEAR_HZ * (BEHIND_HZ / CLEAR_HZ) ** behind,
  };
}
