/** @import {Point} from '../api.js' */

/** a + b × k. @param {Point} a @param {Point} b @returns {Point} */
export const add = (a, b, k = 1) => [a[0] + b[0] * k, a[1] + b[1] * k, a[2] + b[2] * k];
/** @param {Point} a @param {number} k @returns {Point} */
export const scale = (a, k) => [a[0] * k, a[1] * k, a[2] * k];
/** @param {Point} a @param {Point} b */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @param {Point} a @param {Point} b @returns {Point} */
export const cross = (a, b) => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];
/** @param {Point} a */
export const unit = (a) => scale(a, 1 / (Math.sqrt(dot(a, a)) || 1));

/** Right, up and back, for one who looks that way. @param {number} yaw @param {number} pitch @returns {Point[]} */
export function axes(yaw, pitch) {
  const sy = Math.sin(yaw),
    cy = Math.cos(yaw),
    sp = Math.sin(pitch),
    cp = Math.cos(pitch);
  return [
    [cy, 0, -sy],
    [sy * sp, cp, cy * sp],
    [sy * cp, -sp, cy * cp],
  ];
}
