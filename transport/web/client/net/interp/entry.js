// What one snapshot says of one player, and the samples that this makes.

import { diff, TICK_MS } from '../proto/proto.js';
import { interpolate } from './interp.js';

/** @import {Player} from '../proto/snapshot.js' */
/** @import {Sample} from './interp.js' */
/** @import {Vec} from './vec.js' */

/**
 * ticks counts those since the last snapshot, and fastest is that of the snapshot's extras.
 * @typedef {Player & {via: Vec[], compact: boolean, tick: number, ticks: number, fastest: number}} Entry
 */

/**
 * A player after one of its steps. at is on the player's own clock.
 * @typedef {Sample & Origin & Pick<Player, 'vy' | 'ground' | 'shape' | 'gear'>} Step
 */

/**
 * @typedef {object} Origin
 * @property {number} tick Of the last snapshot that showed the step.
 * @property {number} since The tick of the snapshot before.
 * @property {number} steps Between those two.
 * @property {number} back How many of them came after this one.
 * @property {boolean} stepped It is of a compact snapshot, and one step on from the sample before.
 */

/** @param {Entry} entry */
export function isFiniteEntry({ x, y, z, vy, yaw, pitch, via }) {
  const finitePlace = (/** @type {Vec} */ place) => Number.isFinite(place.x + place.y + place.z);
  return Number.isFinite(x + y + z + vy + yaw + pitch) && via.every(finitePlace);
}

/**
 * How far the ack has moved on. A compact one has only 8 bits, so of the counts that fit them this
 * takes the nearest to the ticks.
 * @param {Entry} entry
 * @param {number} before
 */
export function stepsSince({ ack, compact, ticks }, before) {
  return compact ? ticks + (((ack - before - ticks) << 24) >> 24) : diff(ack, before);
}

/**
 * Whether the ack is that of a player who has sent no input, which is how a reused id looks.
 * @param {Entry} entry
 */
export function isNewcomer({ ack, compact }) {
  return ack === 0xffff || (compact && ack === 0xff);
}

/**
 * The player after its last step, at time zero.
 * @param {Entry} entry
 * @returns {Step}
 */
export function lastStep({ x, y, z, yaw, pitch, vy, ground, shape, gear, tick }) {
  const origin = { tick, since: 0, steps: 0, back: 0, stepped: false };
  return { at: 0, x, y, z, yaw, pitch, vy, ground, shape, gear, ...origin };
}

/**
 * Adds a sample for each of so many steps after the last whose place is known. With no step, it
 * brings the newest sample up to date.
 * @param {Step[]} samples
 * @param {Entry} entry
 * @param {Step} last
 * @param {number} steps
 */
export function appendSamples(samples, entry, last, steps) {
  const end = { ...lastStep(entry), at: last.at + steps * TICK_MS, since: last.tick, steps };
  if (steps === 0) {
    samples.pop();
    samples.push({ ...end, since: last.since, steps: last.steps, stepped: last.stepped });
    return;
  }
  const known = Math.min(entry.via.length, steps - 1);
  for (let back = known; back >= 0; back--) {
    const stepped = entry.compact && (back < known || known === steps - 1);
    const sample = { ...end, back, stepped };
    if (back > 0) {
      const angles = interpolate(last, end, end.at - back * TICK_MS);
      Object.assign(sample, angles, entry.via.at(-back));
    }
    samples.push(sample);
  }
}
