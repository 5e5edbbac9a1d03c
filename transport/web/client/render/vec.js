// Arithmetic on points and colours, which are arrays of three numbers.

/** @import {Point} from '../api.js' */

/** @type {(a: Point, b: Point) => Point} */
export const add = (a, b) => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];

/** @type {(a: Point, b: Point) => Point} */
export const subtract = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];

/** @type {(a: Point, factor: number) => Point} */
export const scale = (a, factor) => [a[0] * factor, a[1] * factor, a[2] * factor];

/** @type {(from: Point, direction: Point, distance: number) => Point} */
export const move = (from, direction, distance) => [
  from[0] + direction[0] * distance,
  from[1] + direction[1] * distance,
  from[2] + direction[2] * distance,
];

/** @type {(from: Point, to: Point, share: number) => Point} */
export const mix = (from, to, share) => move(from, subtract(to, from), share);

/** @type {(a: Point, b: Point) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(a: Point, b: Point) => Point} */
export const cross = (a, b) => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** @type {(a: Point) => number} */
export const length = (a) => Math.sqrt(dot(a, a));

/** @type {(a: Point) => Point} */
export const unit = (a) => scale(a, 1 / (length(a) || 1));

/** @typedef {[right: Point, up: Point, back: Point]} Axes */

/**
 * The axes of one who looks that way.
 * @type {(yaw: number, pitch: number) => Axes}
 */
export function axesOf(yaw, pitch) {
  const sinYaw = Math.sin(yaw);
  const cosYaw = Math.cos(yaw);
  const sinPitch = Math.sin(pitch);
  const cosPitch = Math.cos(pitch);
  return [
    [cosYaw, 0, -sinYaw],
    [sinYaw * sinPitch, cosPitch, cosYaw * sinPitch],
    [sinYaw * cosPitch, -sinPitch, cosYaw * cosPitch],
  ];
}
