// What is under and over a body, and what stops it: the twin of Go's physics/footing.go.

import { offsetFrom } from '../level/edge.js';
import {
  findOwnRoom,
  isCramped,
  isSteep,
  ledge,
  lintel,
  NO_ROOM,
  roomIn,
  stops,
  thresholdAt,
} from './room.js';
import { SKIN } from './step.js';

/** @import {Heights} from '../../api.js' */
/** @import {Edge} from '../level/edge.js' */
/** @import {View} from '../level/space.js' */
/** @import {Room, Spot, Stance} from './room.js' */

/**
 * A footing on a map that has shapes. own is the room at the body's middle, and sliding says that
 * nothing holds it up but a floor that is too steep.
 * @typedef {Spot & Heights & {sector: number, own: Room, sliding: boolean}} Place
 */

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
 * footingAt for a map that has shapes.
 * @type {(stance: Stance, x: number, z: number, was: View) => Place}
 */
export function placeAt(stance, x, z, was) {
  const { level, view } = stance;
  const sector = level.sectorAt(x, z);
  const own = sector < 0 ? NO_ROOM : roomIn(stance, view, was, sector, { x, z }, stance);
  const { floor, ceil } = sector < 0 ? view.heights(0) : own;
  const onSteep = isSteep(own.floorGrade);
  const place = { x, z, sector, floor, ceil, own, sliding: onSteep };
  for (const edge of sector < 0 ? [] : level.near(x, z)) {
    const addsNothing = !edge.varies && edge.floor <= place.floor && edge.ceil >= place.ceil;
    if (addsNothing || !isOverlapped(stance, was, edge, x, z)) continue;
    const threshold = thresholdAt(stance, view, was, edge, x, z);
    const { front, back } = threshold;
    // The brink of a steep slope is a ledge too.
    const held = onSteep && isSteep(front.floorGrade) ? back.floor : ledge(threshold, own.floor);
    if (held > place.floor + 1e-6 && !isSteep(back.floorGrade)) {
      place.floor = held;
      place.sliding = false;
    }
    place.ceil = Math.min(place.ceil, lintel(threshold, own.ceil));
  }
  return place;
}

/**
 * The footing where the body is, after movers have come from where they were.
 * @type {(stance: Stance, was: View) => Heights & {sector: number}}
 */
export function footingSince(stance, was) {
  if (!stance.level.hasShapes) return footingAt(stance, stance.x, stance.z, was);
  findOwnRoom(stance, was);
  return placeAt(stance, stance.x, stance.z, was);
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
  const { y, step, shape } = stance;
  if (edge.back < 0 || edge.block) return true;
  if (stance.level.hasShapes) return stops(stance, thresholdAt(stance, view, view, edge, x, z));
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
