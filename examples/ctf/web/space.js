// Points and directions.

/** @import {Point} from 'tinyfps' */
/** @typedef {{eye: Point, yaw: number, pitch: number}} Pose */

/** @type {(thing: {x: number, y: number, z: number}) => Point} */
export const placeOf = ({ x, y, z }) => [x, y, z];

/** @type {(from: Point, way: Point, times: number) => Point} */
export function along([x, y, z], way, times) {
  return [x + way[0] * times, y + way[1] * times, z + way[2] * times];
}

/** @type {(point: Point, metres: number) => Point} */
export const raised = (point, metres) => along(point, [0, 1, 0], metres);

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(...along(a, b, -1));

/** @type {(yaw: number, pitch: number) => Point} */
export function facing(yaw, pitch) {
  return [-Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), -Math.cos(yaw) * Math.cos(pitch)];
}

/**
 * The point so far to the right of a pose, above it and ahead of it.
 * @type {(pose: Pose, offset: Point) => Point}
 */
export function beside({ eye, yaw, pitch }, [right, up, ahead]) {
  const aside = along(eye, facing(yaw - Math.PI / 2, 0), right);
  return along(along(aside, facing(yaw, pitch + Math.PI / 2), up), facing(yaw, pitch), ahead);
}
