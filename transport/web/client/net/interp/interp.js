// Where a body was between two samples: pure functions of the samples and a time.
// This folder is the twin of Go's package interp, file for file. Times are in milliseconds.

/**
 * A body's place and look angles at one time.
 * @typedef {{at: number, x: number, y: number, z: number, yaw: number, pitch: number}} Sample
 */

const TURN = 2 * Math.PI;

/**
 * Where the body was at a time. The position never leaves the pair: up to a.at the result is a,
 * and from b.at on it is b. It is also b when the two times are equal or out of order, or any
 * time is NaN. Yaw goes the short way round.
 * @param {Sample} a
 * @param {Sample} b
 * @param {number} time
 * @returns {Sample}
 */
export function interpolate(a, b, time) {
  const fraction = (time - a.at) / (b.at - a.at);
  const ordered = a.at < b.at && fraction < 1;
  if (!ordered) return copy(b);
  if (fraction <= 0) return copy(a);
  return {
    at: time,
    x: lerp(a.x, b.x, fraction),
    y: lerp(a.y, b.y, fraction),
    z: lerp(a.z, b.z, fraction),
    yaw: a.yaw + arc(a.yaw, b.yaw) * fraction,
    pitch: lerp(a.pitch, b.pitch, fraction),
  };
}

/**
 * Interpolates, with a guess for a missed snapshot. Past b the position carries on in a straight
 * line for at most one interval, b.at - a.at, and then holds. The angles stay those of b.
 * @param {Sample} a
 * @param {Sample} b
 * @param {number} time
 * @returns {Sample}
 */
export function extrapolate(a, b, time) {
  const fraction = Math.min((time - b.at) / (b.at - a.at), 1);
  const beyond = a.at < b.at && fraction > 0;
  if (!beyond) return interpolate(a, b, time);
  return {
    at: time,
    x: b.x + (b.x - a.x) * fraction,
    y: b.y + (b.y - a.y) * fraction,
    z: b.z + (b.z - a.z) * fraction,
    yaw: b.yaw,
    pitch: b.pitch,
  };
}

/**
 * The shortest turn from one angle to another, within ±π.
 * @param {number} from
 * @param {number} to
 */
export function arc(from, to) {
  const turn = to - from;
  return turn - TURN * Math.floor(turn / TURN + 0.5);
}

/**
 * Moves a value toward a target along the same curve at any frame rate.
 * @param {number} value
 * @param {number} target
 * @param {number} rate Per unit of elapsed.
 * @param {number} elapsed
 */
export function smooth(value, target, rate, elapsed) {
  return rate * elapsed > 0 ? lerp(value, target, 1 - Math.exp(-rate * elapsed)) : value;
}

/**
 * A fraction of the way from a to b. It clamps, because rounding alone could carry it past b.
 * @param {number} a
 * @param {number} b
 * @param {number} fraction
 */
export function lerp(a, b, fraction) {
  return clamp(a + (b - a) * fraction, Math.min(a, b), Math.max(a, b));
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.max(least, Math.min(value, most));
}

/**
 * Leaves out whatever else the caller keeps in a sample.
 * @param {Sample} sample
 */
function copy({ at, x, y, z, yaw, pitch }) {
  return { at, x, y, z, yaw, pitch };
}
