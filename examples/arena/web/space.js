// Points and directions.

/** @import {Point} from 'tinyfps' */
/** @typedef {{eye: Point, yaw: number, pitch: number}} Pose */

/** @type {(from: Point, to: Point, share: number) => Point} */
export function mix([x, y, z], to, share) {
  return [x + (to[0] - x) * share, y + (to[1] - y) * share, z + (to[2] - z) * share];
}

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);

/**
 * The point so many metres to the right of a pose, above it and ahead of it.
 * @type {(pose: Pose, right: number, up: number, ahead: number) => Point}
 */
export function beside({ eye, yaw, pitch }, right, up, ahead) {
  const flat = ahead * Math.cos(pitch) - up * Math.sin(pitch);
  return [
    eye[0] + right * Math.cos(yaw) - flat * Math.sin(yaw),
    eye[1] + ahead * Math.sin(pitch) + up * Math.cos(pitch),
    eye[2] - right * Math.sin(yaw) - flat * Math.cos(yaw),
  ];
}

/** @type {(yaw: number, pitch: number, length: number) => Point} */
export const heading = (yaw, pitch, length) => beside({ eye: [0, 0, 0], yaw, pitch }, 0, 0, length);

/** @type {(from: Point, to: Point) => Pose} */
export function lookingAt(from, to) {
  const [x, y, z] = to.map((value, axis) => value - from[axis]);
  return { eye: from, yaw: Math.atan2(-x, -z), pitch: Math.atan2(y, Math.hypot(x, z)) };
}
