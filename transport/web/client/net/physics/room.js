// The room that a body has among slopes, slabs and rails: the twin of Go's physics/room.go. It stands
// on the floor under its middle, so that it keeps to a ramp, and on any ledge that it overlaps.
// shapes.js loads it.

import { plane, planeAt } from '../level/plane.js';
import { slabAt } from '../level/slab.js';
import { climb, isCramped, isOverlapped, isSteep, nearestOn, NO_ROOM } from './footing.js';
import { SKIN } from './step.js';

/** @import {Heights, Shape} from '../../api.js' */
/** @import {Edge} from '../level/edge.js' */
/** @import {Level} from '../level/level.js' */
/** @import {Plane} from '../level/plane.js' */
/** @import {View} from '../level/space.js' */
/** @import {Shapes} from './shapes.js' */

/** @typedef {{x: number, z: number}} Spot A point on the plan. */

/** @typedef {{x: number, z: number}} Grade How much a surface rises for each metre along x and z. */

/**
 * The floor and the ceiling that a body would have at one point of a sector.
 * @typedef {Heights & {floorGrade: Grade, ceilGrade: Grade}} Room
 */

/**
 * The room on each side of a portal, at one point of it. A rail counts as a part of the back.
 * @typedef {{at: Spot, front: Room, back: Room}} Threshold
 */

/**
 * A body with its feet at (x, y, z), that can take a ledge as high as step, in a level as it stands
 * at the tick of a step. own is the room at its middle. It and shapes are set only on a map that has shapes.
 * @typedef {Spot & {level: Level, view: View, y: number, step: number, shape: Shape, own: Room, shapes?: Shapes}} Stance
 */

/**
 * A footing on a map that has shapes. own is the room at the body's middle, and sliding says that
 * nothing holds it up but a floor that is too steep.
 * @typedef {Spot & Heights & {sector: number, own: Room, sliding: boolean}} Place
 */

/** @type {(plane: Plane) => Grade} */
const gradeOf = ({ slope }) => ({ x: slope[2], z: slope[3] });

/**
 * Takes a slab or a rail into a room. It is under the body, or else over it.
 * @type {(room: Room, under: boolean, faces: {bottom: Plane, top: Plane}, at: Spot) => void}
 */
function add(room, under, faces, { x, z }) {
  const { bottom, top } = slabAt(faces, x, z);
  if (under && top >= room.floor) {
    room.floor = top;
    room.floorGrade = gradeOf(faces.top);
  } else if (!under && bottom < room.ceil) {
    room.ceil = bottom;
    room.ceilGrade = gradeOf(planeAt(faces.bottom, x, z) > top ? faces.top : faces.bottom);
  }
}

/**
 * The highest floor at a spot that the body can step onto. That is higher up the ramp that it is on.
 * @type {(stance: Stance, at: Spot) => number}
 */
function reach(stance, at) {
  const { y, step, own } = stance;
  const onRamp = y - own.floor <= step + SKIN && !isSteep(own.floorGrade);
  return y + step + SKIN + (onRamp ? Math.max(climb(own.floorGrade, stance, at), 0) : 0);
}

/**
 * Whether the body is over a slab at a spot, or can step onto it. A steep one is also judged at
 * another, so that no stride passes through it.
 * @type {(stance: Stance, faces: {bottom: Plane, top: Plane}, at: Spot, from?: Spot) => boolean}
 */
export function isOver(stance, faces, at, from = at) {
  const there = slabAt(faces, at.x, at.z);
  const before = slabAt(faces, from.x, from.z);
  const underHead = Math.max(there.bottom, before.bottom) < stance.y + stance.shape.height - SKIN;
  return Math.min(there.top, before.top) <= reach(stance, at) && underHead;
}

/**
 * The room at a spot of a sector in a view. Which side of a slab the body is on goes by the view
 * as it was.
 * @type {(stance: Stance, view: View, was: View, sector: number, at: Spot, from?: Spot) => Room}
 */
export function roomIn(stance, view, was, sector, at, from = at) {
  const { floor, ceil } = view.planes(sector);
  const room = {
    floor: planeAt(floor, at.x, at.z),
    ceil: planeAt(ceil, at.x, at.z),
    floorGrade: gradeOf(floor),
    ceilGrade: gradeOf(ceil),
  };
  for (const slab of stance.level.slabsOf[sector]) {
    if (slab.kind === 'water') continue;
    add(room, isOver(stance, was.slabPlanes(slab), at, from), view.slabPlanes(slab), at);
  }
  return room;
}

/**
 * The threshold that is nearest to (x, z).
 * @type {(stance: Stance, view: View, was: View, edge: Edge, x: number, z: number) => Threshold}
 */
export function thresholdAt(stance, view, was, edge, x, z) {
  const at = nearestOn(edge, x, z);
  const back = roomIn(stance, view, was, edge.back, at);
  if (edge.rail) {
    const faces = { bottom: plane(edge.rail[0]), top: plane(edge.rail[1]) };
    add(back, isOver(stance, faces, at), faces, at);
  }
  return { at, front: roomIn(stance, view, was, edge.front, at), back };
}

/**
 * The floor that a threshold gives a body whose own is base. A small step in a ramp lifts it by
 * little more than its own height, however much higher up it is.
 * @type {(threshold: Threshold, base: number) => number}
 */
export function ledge({ front, back }, base) {
  return Math.min(back.floor, base + 2 * (back.floor - front.floor));
}

/**
 * The same for the ceiling.
 * @type {(threshold: Threshold, base: number) => number}
 */
export function lintel({ front, back }, base) {
  const low = Math.min(front.ceil, back.ceil);
  if (isSteep(front.ceilGrade) || isSteep(back.ceilGrade)) return low;
  return Math.max(low, base - 2 * Math.abs(front.ceil - back.ceil));
}

/**
 * Whether a threshold is a wall to the body. One across which gentle surfaces run on is none: the
 * body meets those with its middle.
 * @type {(stance: Stance, threshold: Threshold) => boolean}
 */
export function stops(stance, threshold) {
  const { at, front, back } = threshold;
  const floor = Math.max(front.floor, back.floor);
  const ceil = Math.min(front.ceil, back.ceil);
  const hasLedge =
    Math.abs(front.floor - back.floor) > SKIN ||
    isSteep(front.floorGrade) ||
    isSteep(back.floorGrade);
  const hasLintel =
    Math.abs(front.ceil - back.ceil) > SKIN || isSteep(front.ceilGrade) || isSteep(back.ceilGrade);
  return (
    (hasLedge && floor > reach(stance, at)) ||
    (hasLintel && lintel(threshold, stance.own.ceil) < stance.y + stance.shape.height - SKIN) ||
    ((hasLedge || hasLintel) && isCramped(stance, { floor, ceil }))
  );
}

/**
 * Must come before any other question about a map that has shapes.
 * @type {(stance: Stance, was: View) => void}
 */
export function findOwnRoom(stance, was) {
  const sector = stance.level.sectorAt(stance.x, stance.z);
  stance.own = NO_ROOM;
  if (sector >= 0) stance.own = roomIn(stance, was, was, sector, stance);
}

/**
 * footingAt for a map that has shapes. Go has it in footing.go.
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
