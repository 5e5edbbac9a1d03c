import { dot, subtract } from './interp/vec.js';
import { eyeOf, facing } from './physics/step.js';
import { shapeOf } from './proto/shape.js';

/** @import {Aim, Body, Drawn, Seen} from '../api.js' */

/** Keeps an aim well within a host's limit on a message. */
const MAX_SEEN = 32;

/**
 * What the host needs to rewind a shot: the players nearest its line, as they were drawn.
 * @param {Body} shooter
 * @param {Drawn[]} others
 * @param {Seen[]} [actors] Those nearest the line.
 * @returns {Aim}
 */
export function aim(shooter, others, actors = []) {
  const seen = others
    .map((other) => ({ other, miss: squaredMiss(shooter, other) }))
    .sort((a, b) => a.miss - b.miss)
    .slice(0, MAX_SEEN)
    .map(({ other }) => brief(other));
  return {
    yaw: shooter.yaw,
    pitch: shooter.pitch,
    seen,
    ...(actors[0] && { actors: actors.map(brief) }),
  };
}

/**
 * Keeps only the digits that can decide a hit.
 * @type {(drawn: Seen) => Seen}
 */
function brief({ id, from, to, frac, back }) {
  const seen = { id, from, to, frac: Number(frac.toFixed(4)) };
  return back ? { ...seen, back: Number(back.toFixed(2)) } : seen;
}

/**
 * From the line of aim to the middle of the target.
 * @param {Body} shooter
 * @param {Body} target
 */
function squaredMiss(shooter, target) {
  const [dx, dy, dz] = facing(shooter);
  const [x, y, z] = eyeOf(shooter);
  const toTarget = subtract({ ...target, y: target.y + shapeOf(target).height / 2 }, { x, y, z });
  const along = Math.max(dot(toTarget, { x: dx, y: dy, z: dz }), 0);
  return dot(toTarget, toTarget) - along * along;
}
