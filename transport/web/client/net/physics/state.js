// The movement state, and how a snapshot carries it: the twin of Go's physics/state.go.

import { readMotion } from '../level/wire.js';

/** @import {Body, Motion} from '../../api.js' */
/** @import {Extras} from '../proto/extras.js' */

/**
 * All that move knows of a player. vx and vz are what is left of pushes. tick is the player's own
 * clock: a step advances it by one, and meets doors and lifts as they are at that tick.
 * @typedef {Body & {vx: number, vz: number, motion: Motion, tick: number}} State
 */

/**
 * A player's state from its body and extras in a snapshot, whose tick becomes tick 0, and whether a
 * step can start from it.
 * @type {(level: {motion: Motion}, body: Body, extras: Extras) => {state: State, ok: boolean}}
 */
export function unpack(level, player, { vx, vz, lead, motion }) {
  const { x, y, z, vy, yaw, pitch, ground, shape } = player;
  const body = { x, y, z, vy, yaw, pitch, ground, ...(shape && { shape }) };
  const state = { ...body, vx, vz, motion: readMotion(level.motion, motion), tick: lead };
  return { state, ok: Number.isFinite(x + y + z + vx + vy + vz) };
}
