// Arithmetic on anything that has an x, a y and a z, such as a body or a sample.

/** @typedef {{x: number, y: number, z: number}} Vec */

/** @type {Readonly<Vec>} */
export const ZERO = { x: 0, y: 0, z: 0 };

/** @type {(a: Vec, b: Vec) => Vec} */
export const add = (a, b) => ({ x: a.x + b.x, y: a.y + b.y, z: a.z + b.z });

/** @type {(a: Vec, b: Vec) => Vec} */
export const subtract = (a, b) => ({ x: a.x - b.x, y: a.y - b.y, z: a.z - b.z });

/** @type {(a: Vec, factor: number) => Vec} */
export const scale = (a, factor) => ({ x: a.x * factor, y: a.y * factor, z: a.z * factor });

/** @type {(a: Vec, b: Vec) => number} */
export const dot = (a, b) => a.x * b.x + a.y * b.y + a.z * b.z;

/** @type {(a: Vec, b: Vec) => number} */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);
