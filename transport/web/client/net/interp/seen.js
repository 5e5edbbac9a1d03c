// Names where a player was drawn in terms that the host can rewind to.

import { clamp } from './interp.js';
import { LOOK_BACK, PAUSE_TICKS } from './track.js';
import { add, distance, dot, scale, subtract } from './vec.js';

/** @import {Seen} from '../../api.js' */
/** @import {Pose, Track} from './track.js' */
/** @import {Vec} from './vec.js' */

/**
 * The point between two snapshots that is nearest to a pose. That is the pose itself, except while
 * a wrong guess fades: the body is then off its own pair's line, and often nearer to the line that
 * it was guessed along.
 * @param {Track} track
 * @param {Pose} pose
 * @returns {Seen}
 */
export function seen(track, pose) {
  let best = project(track, pose, pose.from, pose.to);
  for (let to = pose.to; to >= pose.to - LOOK_BACK && best.miss > 0.01; to--) {
    for (let from = to - 1; from >= Math.max(to - 2, 0); from--) {
      const fresh = track.age(track.samples[from]) < PAUSE_TICKS; // or the host will not go back to it
      const other = project(track, pose, from, to);
      if (fresh && other.miss < best.miss - 0.001) best = other;
    }
  }
  return best.seen;
}

/**
 * Finds the point nearest to a place on a pair's line, and how far off it is.
 * @param {Track} track
 * @param {Vec} place
 * @param {number} from
 * @param {number} to
 * @returns {{seen: Seen, miss: number}}
 */
function project(track, place, from, to) {
  const { id, samples } = track;
  const a = samples[from];
  const b = samples[to];
  const line = subtract(b, a);
  const resting = track.paused && b === track.newest && track.clock >= b.at;
  if (resting || dot(line, line) === 0) {
    return { seen: { id, from: b.tick, to: b.tick, frac: 0 }, miss: distance(place, b) };
  }
  const frac = clamp(dot(subtract(place, a), line) / dot(line, line), 0, 2);
  const miss = distance(place, add(a, scale(line, frac)));
  return { seen: { id, from: a.tick, to: b.tick, frac }, miss };
}
