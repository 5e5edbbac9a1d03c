// What is under and over a body, and what stops it: the twin of Go's physics/footing.go.

import { offsetFrom } from '../level/edge.js';
import { SKIN } from './step.js';

/** @import {Heights, Shape} from '../../api.js' */
/** @import {Edge} from '../level/edge.js' */
/** @import {Level} from '../level/level.js' */
/** @import {View} from '../level/space.js' */

/**
 * A body with its feet at y, that can take a ledge as high as step, in a level as it stands at
 * the tick of a step.
 * @typedef {{level: Level, view: View, y: number, step: number, shape: Shape}} Stance
 */

/**
 * How near an edge must be to be stood on or under. One that a body only leans on is further,
 * however its place was rounded.
 * @param {Stance} stance
 */
export function foothold({ shape }) {
  return shape.radius - 0.002;
}

/**
 * The heights, at the stance's tick, of the sectors that a body overlapped in the level as it was.
 * It has the sector -1 outside the map.
 * @type {(stance: Stance, x: number, z: number, was: View) => Heights & {sector: number}}
 */
export function footingAt(stance, x, z, was) {
  const { level, view, y } = stance;
  const feet = { x, y, z };
  const footing = view.locate(feet);
  for (const edge of level.near(x, z)) {
    if (edge.back < 0 || !isWithin(edge, x, z, foothold(stance)) || isShut(stance, was, edge, x, z))
      continue;
    const opening = view.opening(edge, feet);
    footing.floor = Math.max(footing.floor, opening.floor);
    footing.ceil = Math.min(footing.ceil, opening.ceil);
  }
  return footing;
}

/**
 * Whether the body is too tall for the space between two heights.
 * @type {(stance: Stance, heights: Heights) => boolean}
 */
export function isCramped({ shape }, { floor, ceil }) {
  return ceil - floor < shape.height - SKIN;
}

/**
 * Whether an edge of a view stops the body at (x, z).
 * @type {(stance: Stance, view: View, edge: Edge, x: number, z: number) => boolean}
 */
export function isShut(stance, view, edge, x, z) {
  const { y, step, shape } = stance;
  if (edge.back < 0 || edge.block) return true;
  const opening = view.opening(edge, { x, y, z });
  const tooLow = opening.ceil < y + shape.height - SKIN || isCramped(stance, opening);
  return opening.floor > y + step + SKIN || tooLow;
}

/**
 * Whether (x, z) is nearer to an edge than a distance.
 * @type {(edge: Edge, x: number, z: number, distance: number) => boolean}
 */
export function isWithin(edge, x, z, distance) {
  return offsetFrom(edge, x, z).squared < distance * distance;
}
