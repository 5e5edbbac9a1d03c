// What is under and over a body, and what stops it: the twin of Go's physics/footing.go.
// It also has the few parts of room.go that every map needs, since room.js loads on demand.

import { offsetFrom } from '../level/edge.js';
import { SKIN } from './step.js';

/** @import {Heights} from '../../api.js' */
/** @import {Edge} from '../level/edge.js' */
/** @import {View} from '../level/space.js' */
/** @import {Grade, Room, Spot, Stance} from './room.js' */

/** The most that a floor may rise in a metre and be walked on: about 46°. */
const STEEPEST = 1.05;

/** @type {Room} */
export const NO_ROOM = {
  floor: -Infinity,
  ceil: Infinity,
  floorGrade: { x: 0, z: 0 },
  ceilGrade: { x: 0, z: 0 },
};

/** @param {Grade} grade */
export const isSteep = ({ x, z }) => x * x + z * z > STEEPEST * STEEPEST;

/** @type {(grade: Grade, from: Spot, to: Spot) => number} */
export const climb = ({ x, z }, from, to) => x * (to.x - from.x) + z * (to.z - from.z);

/**
 * Whether the body is too tall for the space between two heights.
 * @type {(stance: Stance, heights: Heights) => boolean}
 */
export function isCramped({ shape }, { floor, ceil }) {
  return ceil - floor < shape.height - SKIN;
}

/**
 * The point of an edge that is nearest to (x, z).
 * @type {(edge: Edge, x: number, z: number) => Spot}
 */
export function nearestOn(edge, x, z) {
  const offset = offsetFrom(edge, x, z);
  return { x: x - offset.x, z: z - offset.z };
}

/**
 * How near an edge must be to be stood on or under. One that a body only leans on is further,
 * however its place was rounded.
 * @param {Stance} stance
 */
function foothold({ shape }) {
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
    if (!isOverlapped(stance, was, edge, x, z)) continue;
    const opening = view.opening(edge, feet);
    footing.floor = Math.max(footing.floor, opening.floor);
    footing.ceil = Math.min(footing.ceil, opening.ceil);
  }
  return footing;
}

/**
 * The footing where the body is, after movers have come from where they were.
 * @type {(stance: Stance, was: View) => Heights & {sector: number}}
 */
export function footingSince(stance, was) {
  const { shapes, x, z } = stance;
  if (!shapes) return footingAt(stance, x, z, was);
  shapes.findOwnRoom(stance, was);
  return shapes.placeAt(stance, x, z, was);
}

/**
 * Whether the body at (x, z) is partly through a portal of a view.
 * @type {(stance: Stance, view: View, edge: Edge, x: number, z: number) => boolean}
 */
export function isOverlapped(stance, view, edge, x, z) {
  return (
    edge.back >= 0 && isWithin(edge, x, z, foothold(stance)) && !isShut(stance, view, edge, x, z)
  );
}

/**
 * Whether an edge of a view stops the body at (x, z).
 * @type {(stance: Stance, view: View, edge: Edge, x: number, z: number) => boolean}
 */
export function isShut(stance, view, edge, x, z) {
  const { y, step, shape, shapes } = stance;
  if (edge.back < 0 || edge.block) return true;
  if (shapes) return shapes.stops(stance, shapes.thresholdAt(stance, view, view, edge, x, z));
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
