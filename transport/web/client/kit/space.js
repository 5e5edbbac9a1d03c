// Points and directions. None of these changes its arguments.

/** @import {Point} from '../api.js' */

/** @typedef {{eye: Point, yaw: number, pitch: number}} Pose A position and a direction, as in a View. */

/**
 * Returns the position of an entity, or of a player's or an actor's feet.
 * @type {(thing: {x: number, y: number, z: number}) => Point}
 */
export const placeOf = ({ x, y, z }) => [x, y, z];

/** @type {(from: Point, way: Point, times: number) => Point} Returns from + way * times. */
export function along([x, y, z], way, times) {
  return [x + way[0] * times, y + way[1] * times, z + way[2] * times];
}

/** @type {(point: Point, metres: number) => Point} */
export const raised = (point, metres) => along(point, [0, 1, 0], metres);

/** @type {(from: Point, to: Point, share: number) => Point} */
export const mix = (from, to, share) => along(from, along(to, from, -1), share);

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(...along(a, b, -1));

/**
 * Returns the unit vector for a yaw and a pitch.
 * @type {(yaw: number, pitch: number) => Point}
 */
export function facing(yaw, pitch) {
  return [-Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), -Math.cos(yaw) * Math.cos(pitch)];
}

/**
 * Returns the point at an offset of [right, up, ahead] metres from a pose.
 * @type {(pose: Pose, offset: Point) => Point}
 */
export function beside({ eye, yaw, pitch }, [right, up, ahead]) {
  const flat = ahead * Math.cos(pitch) - up * Math.sin(pitch);
  return [
    eye[0] + right * Math.cos(yaw) - flat * Math.sin(yaw),
    eye[1] + ahead * Math.sin(pitch) + up * Math.cos(pitch),
    eye[2] - right * Math.sin(yaw) - flat * Math.cos(yaw),
  ];
}

/** @type {(from: Point, to: Point) => Pose} */
export function lookingAt(from, to) {
  const [x, y, z] = along(to, from, -1);
  return { eye: from, yaw: Math.atan2(-x, -z), pitch: Math.atan2(y, Math.hypot(x, z)) };
}

/**
 * Returns the distance along a unit vector to a player's or an actor's body, or Infinity for a miss.
 * Use it only for drawing: the server decides what a shot hits.
 * @type {(from: Point, way: Point, body: {x: number, y: number, z: number, shape: {radius: number, height: number}}) => number}
 */
export function castAt(from, way, { x, y, z, shape }) {
  const [dx, dz, flat] = [x - from[0], z - from[2], way[0] ** 2 + way[2] ** 2];
  const nearest = (dx * way[0] + dz * way[2]) / flat;
  const half = Math.sqrt(nearest ** 2 - (dx ** 2 + dz ** 2 - shape.radius ** 2) / flat);
  const ends = [y, y + shape.height].map((height) => (height - from[1]) / way[1]);
  const enters = Math.max(nearest - half, Math.min(...ends), 0);
  return enters <= Math.min(nearest + half, Math.max(...ends)) ? enters : Infinity;
}
