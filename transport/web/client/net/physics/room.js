// The room that a body has among slopes, slabs and rails: the twin of Go's physics/room.go. It stands
// on the floor under its middle, so that it keeps to a ramp, and on any ledge that it overlaps.

import { offsetFrom } from '../level/edge.js';
import { plane, planeAt } from '../level/plane.js';
import { slabAt } from '../level/slab.js';
import { SKIN } from './step.js';

/** @import {Heights, Shape} from '../../api.js' */
/** @import {Edge} from '../level/edge.js' */
/** @import {Level} from '../level/level.js' */
/** @import {Plane} from '../level/plane.js' */
/** @import {View} from '../level/space.js' */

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
 * at the tick of a step. own is the room at its middle, and is kept only on a map that has shapes.
 * @typedef {Spot & {level: Level, view: View, y: number, step: number, shape: Shape, own: Room}} Stance
 */

/** The most that a floor may rise in a metre and be walked on: about 46°. */
const STEEPEST = 1.05;

/** @type {Room} */
export const NO_ROOM = {
  floor: -Infinity,
  ceil: Infinity,
  floorGrade: { x: 0, z: 0 },
  ceilGrade: { x: 0, z: 0 },
};

/** @type {(plane: Plane) => Grade} */
const gradeOf = ({ slope }) => ({ x: slope[2], z: slope[3] });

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
 * The point of an edge that is nearest to (x, z).
 * @type {(edge: Edge, x: number, z: number) => Spot}
 */
export function nearestOn(edge, x, z) {
  const offset = offsetFrom(edge, x, z);
  return { x: x - offset.x, z: z - offset.z };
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
