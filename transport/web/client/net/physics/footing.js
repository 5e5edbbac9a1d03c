// What is under and over a body, and what stops it. Go has these in physics/move.go and slide.go.

import { offsetFrom } from '../level/edge.js';
import { HEIGHT, SKIN } from './step.js';

/** @import {Heights} from '../../api.js' */
/** @import {Edge} from '../level/edge.js' */
/** @import {Live} from '../level/live.js' */

/**
 * A body with its feet at y, that can take a ledge as high as step, at a tick.
 * @typedef {{live: Live, y: number, step: number, tick: number}} Stance
 */

/**
 * How near an edge must be to be stood on or under. One that a body only leans on is further,
 * however its place was rounded.
 */
export const FOOTHOLD = 0.398;

/**
 * The heights at the stance's tick of the sectors that a body overlapped at the tick since. It has
 * the sector -1 outside the map.
 * @type {(stance: Stance, x: number, z: number, since: number) => Heights & {sector: number}}
 */
export function footingAt(stance, x, z, since) {
  const { live, tick } = stance;
  const sector = live.level.sectorAt(x, z);
  let { floor, ceil } = live.heightsAt(Math.max(sector, 0), tick);
  for (const edge of live.level.near(x, z)) {
    if (edge.back < 0 || !isWithin(edge, x, z, FOOTHOLD) || isShut(stance, edge, since)) continue;
    const opening = live.opening(edge, tick);
    floor = Math.max(floor, opening.floor);
    ceil = Math.min(ceil, opening.ceil);
  }
  return { sector, floor, ceil };
}

/** @param {Heights} heights */
export function isCramped({ floor, ceil }) {
  return ceil - floor < HEIGHT - SKIN;
}

/**
 * Whether an edge stops the body at a tick.
 * @type {(stance: Stance, edge: Edge, tick: number) => boolean}
 */
export function isShut({ live, y, step }, edge, tick) {
  if (edge.back < 0 || edge.block) return true;
  const opening = live.opening(edge, tick);
  return opening.floor > y + step + SKIN || opening.ceil < y + HEIGHT - SKIN || isCramped(opening);
}

/**
 * Whether (x, z) is nearer to an edge than a distance.
 * @type {(edge: Edge, x: number, z: number, distance: number) => boolean}
 */
export function isWithin(edge, x, z, distance) {
  return offsetFrom(edge, x, z).squared < distance * distance;
}
