// Names where a player was drawn in terms that the host can rewind to.

import { clamp } from './interp.js';
import { LOOK_BACK, PAUSE_TICKS } from './track.js';
import { add, distance, dot, scale, subtract } from './vec.js';

/** @import {Seen} from '../../api.js' */
/** @import {Step} from './entry.js' */
/** @import {Pose, Track} from './track.js' */
/** @import {Vec} from './vec.js' */

const MOST_GUESSED = 2; // steps: the longest interval between snapshots

/**
 * The point of the host's record that is nearest to a pose. That is the pose itself, except while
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
  const later = samples[to];
  const resting = track.paused && later === track.newest && track.clock >= later.at;
  if (!resting && later.stepped && from === to - 1) {
    return projectOnStep(id, place, samples[from], later);
  }
  // The host knows no other line than that between two snapshots.
  const a = samples[from + samples[from].back];
  const b = samples[to + later.back];
  if (resting || distance(a, b) === 0) {
    return { seen: { id, from: b.tick, to: b.tick, frac: 0 }, miss: distance(place, b) };
  }
  const { frac, miss } = nearest(place, a, b, 2);
  return { seen: { id, from: a.tick, to: b.tick, frac }, miss };
}

/**
 * The same for a pair that is one step of the host's own path.
 * @param {number} id
 * @param {Vec} place
 * @param {Step} a
 * @param {Step} b
 * @returns {{seen: Seen, miss: number}}
 */
function projectOnStep(id, place, a, b) {
  const { frac, miss } = nearest(place, a, b, b.back === 0 ? 1 + MOST_GUESSED : 1);
  const back = b.back + 1 - frac;
  const overall = Math.min(1 - back / b.steps, 2);
  return { seen: { id, from: b.since, to: b.tick, frac: overall, back }, miss };
}

/**
 * The fraction of the way from a to b that comes nearest to a place, and by how much it misses.
 * @param {Vec} place
 * @param {Vec} a
 * @param {Vec} b
 * @param {number} most
 */
function nearest(place, a, b, most) {
  const line = subtract(b, a);
  const squared = dot(line, line);
  const frac = squared === 0 ? 1 : clamp(dot(subtract(place, a), line) / squared, 0, most);
  return { frac, miss: distance(place, add(a, scale(line, frac))) };
}
