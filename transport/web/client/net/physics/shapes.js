// Loads the code that moves a body among slopes, slabs and rails, for a map that has any.

import { onDemand } from '../demand.js';

/** @import {Level} from '../level/level.js' */

/** @typedef {typeof import('./room.js') & typeof import('./slope.js')} Shapes */

/** @type {() => Shapes | undefined} */
const code = onDemand(
  new URL('./room.js', import.meta.url),
  new URL('./slope.js', import.meta.url),
);

/**
 * Whether move and operate can run on a level yet. If not, this starts to load what they need.
 * @param {Level} level
 */
export function isReady(level) {
  return !level.hasShapes || code() !== undefined;
}

/**
 * That code, or undefined for a level that needs none.
 * @param {Level} level
 */
export function shapesFor(level) {
  if (!isReady(level)) throw new Error('tinyFps: the code for slopes has not loaded');
  return level.hasShapes ? code() : undefined;
}
