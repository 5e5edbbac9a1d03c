// Pure functions of two samples and a time, as in the Go package interp.

/** @typedef {{at: number, x: number, y: number, z: number, yaw: number, pitch: number}} Sample */

const TURN = 2 * Math.PI;

/** The shortest turn from one angle to another, within ±π.
 * @param {number} from @param {number} to */
export function arc(from, to) {
  return to - from - TURN * Math.floor((to - from) / TURN + 0.5);
}

/** Moves a value toward a target, the same at any frame rate. Rate is per unit of dt.
 * @param {number} value @param {number} target @param {number} rate @param {number} dt */
export function smooth(value, target, rate, dt) {
  return rate * dt > 0 ? lerp(value, target, 1 - Math.exp(-rate * dt)) : value;
}

/** Where a body was at time t. It never leaves the pair; times out of order or NaN give b.
 * @param {Sample} a @param {Sample} b @param {number} t @returns {Sample} */
export function interpolate(a, b, t) {
  const f = (t - a.at) / (b.at - a.at);
  if (!(b.at > a.at && f < 1)) return pose(b);
  if (f <= 0) return pose(a);
  return {
    at: t,
    x: lerp(a.x, b.x, f),
    y: lerp(a.y, b.y, f),
    z: lerp(a.z, b.z, f),
    yaw: a.yaw + arc(a.yaw, b.yaw) * f,
    pitch: lerp(a.pitch, b.pitch, f),
  };
}

/** Like interpolate, but past b the position carries on for at most b.at - a.at, then holds.
 * @param {Sample} a @param {Sample} b @param {number} t @returns {Sample} */
export function extrapolate(a, b, t) {
  const f = Math.min((t - b.at) / (b.at - a.at), 1);
  if (!(b.at > a.at && f > 0)) return interpolate(a, b, t);
  return { ...pose(b), at: t, x: b.x + (b.x - a.x) * f, y: b.y + (b.y - a.y) * f, z: b.z + (b.z - a.z) * f };
}

/** @param {Sample} s */
const pose = ({ at, x, y, z, yaw, pitch }) => ({ at, x, y, z, yaw, pitch });

/** From a to b by f, never outside them.
 * @param {number} a @param {number} b @param {number} f */
export const lerp = (a, b, f) => Math.max(Math.min(a, b), Math.min(a + (b - a) * f, Math.max(a, b)));
