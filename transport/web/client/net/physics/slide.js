// Keeps a walker out of walls and other players: the twin of Go's physics/slide.go.

import { offsetFrom, side } from '../level/edge.js';
import { shapeOf } from '../proto/shape.js';
import { isCramped, isShut, isWithin } from './footing.js';
import { RADIUS, SKIN, TOUCH } from './step.js';

/** @import {Shape} from '../../api.js' */
/** @import {Vec} from '../interp/vec.js' */
/** @import {Edge} from '../level/edge.js' */
/** @import {Walker} from './move.js' */

/** @typedef {Vec & {shape?: Shape}} Other Another body. */

/** @typedef {Edge | Other} Obstacle */

/**
 * A body's depth in an obstacle, and the unit vector that leads out.
 * @typedef {{x: number, z: number, depth: number}} Contact
 */

/** @typedef {{x: number, z: number, buried: boolean}} Slid buried says that it is still in a wall. */

/** Limits one slide to less than a radius: any more could cross a wall and end clear of it. */
const FARTHEST = 0.399;
/** How far one slide brings a body out of a wall that it was put in. */
const EASE = 0.14;
/** How far a player moves out of another in one step. */
const PARTING = 0.05;
/** How far two players may overlap and not part, so that rounding nudges nobody. */
const LEANING = 0.02;
/** Of other players' places in a snapshot. The host rounds them alike. */
const GRAIN = 256;
const MAX_CONTACTS = 8;
const PARALLEL = 1e-9;

/**
 * Where a short move ends.
 * @type {(walker: Walker, dx: number, dz: number) => Slid}
 */
export function slide(walker, dx, dz) {
  let x = walker.x + dx;
  let z = walker.z + dz;
  const first = deepest(walker, x, z, []);
  if (!first) return { x, z, buried: false };

  // With one obstacle, the nearest free place is straight out of it.
  x += first.x * first.depth;
  z += first.z * first.depth;
  if (!deepest(walker, x, z, []) && isShort(walker, x - walker.x, z - walker.z)) {
    absorb(walker, first);
    return { x, z, buried: false };
  }
  const eased = wedge(walker, dx, dz, first.obstacle, EASE * walker.scale);
  if (eased) return eased;
  // Where there is no room to come out, it goes no further in.
  const held = wedge(walker, dx, dz, first.obstacle, 0) ?? walker;
  return { x: held.x, z: held.z, buried: false };
}

/** @type {(walker: Walker, dx: number, dz: number) => boolean} */
function isShort({ scale }, dx, dz) {
  const most = FARTHEST * scale;
  return dx * dx + dz * dz <= most * most;
}

/**
 * Finds the move nearest to (dx, dz) that clears several obstacles, or comes out of each by limit.
 * It takes each as a straight wall that faces where the body is now. No such move goes backward, so
 * a body pressed into a corner comes to rest.
 * @type {(walker: Walker, dx: number, dz: number, first: Obstacle, limit: number) => Slid | null}
 */
function wedge(walker, dx, dz, first, limit) {
  const met = [first];
  /** @type {Contact[]} */
  const walls = [];
  let buried = false;
  while (walls.length < MAX_CONTACTS) {
    const wall = contact(walker, met[walls.length], walker.x, walker.z);
    buried ||= wall.depth > limit;
    wall.depth = Math.min(wall.depth, limit);
    const way = along(wall, walls, dx, dz);
    if (!way) break;
    walls.push(wall);
    const x = walker.x + way.x;
    const z = walker.z + way.z;
    const next = deepest(walker, x, z, met);
    if (next) {
      met.push(next.obstacle);
      continue;
    }
    if (!isShort(walker, way.x, way.z)) break;
    for (const each of walls) absorb(walker, each);
    return { x, z, buried };
  }
  return null;
}

/**
 * The move nearest to (dx, dz) that just clears a wall, and clears the others.
 * @type {(wall: Contact, others: Contact[], dx: number, dz: number) => {x: number, z: number} | null}
 */
function along({ x, z, depth }, others, dx, dz) {
  let least = -Infinity; // of the way along the wall
  let most = Infinity;
  for (const other of others) {
    const rate = other.x * -z + other.z * x;
    const need = other.depth - depth * (other.x * x + other.z * z);
    if (rate > PARALLEL) least = Math.max(least, need / rate);
    else if (rate < -PARALLEL) most = Math.min(most, need / rate);
    else if (need > PARALLEL) return null;
  }
  const way = Math.max(least, Math.min(dx * -z + dz * x, most));
  return least <= most ? { x: x * depth + -z * way, z: z * depth + x * way } : null;
}

/**
 * Takes away the part of a push that leads into an obstacle.
 * @type {(walker: Walker, contact: Contact) => void}
 */
export function absorb(walker, { x, z }) {
  const into = walker.vx * x + walker.vz * z;
  if (into >= 0) return;
  walker.vx -= into * x;
  walker.vz -= into * z;
}

/**
 * The obstacle, other than those known, that a body at (x, z) would be deepest in.
 * @param {Walker} walker
 * @param {number} x
 * @param {number} z
 * @param {Obstacle[]} known
 */
function deepest(walker, x, z, known) {
  const { radius, height } = walker.shape;
  const edges = walker.level.near(x, z).filter((edge) => {
    const inTheWay = isWithin(edge, x, z, radius - 1e-6) && isShut(walker, walker.view, edge, x, z);
    return inTheWay && side(edge, walker.x, walker.z) >= 0 && !escapes(walker, edge, x, z);
  });
  const bodies = walker.others.filter((other) => {
    const reach = radius + shapeOf(other).radius + 0.2;
    const near = Math.abs(other.x - x) < reach && Math.abs(other.z - z) < reach;
    const above = coarse(other.y) - walker.y;
    return near && above < height && -above < shapeOf(other).height;
  });
  let found = null;
  let depth = RADIUS - TOUCH;
  for (const obstacle of [...edges, ...bodies]) {
    const at = contact(walker, obstacle, x, z);
    if (at.depth <= depth || known.includes(obstacle)) continue;
    found = { ...at, obstacle };
    depth = at.depth;
  }
  return found;
}

/**
 * Measures a body at (x, z) against an obstacle. Its depth is negative where they are apart.
 * @type {(walker: Walker, obstacle: Obstacle, x: number, z: number) => Contact}
 */
function contact(walker, obstacle, x, z) {
  if ('x' in obstacle) return bodyContact(walker, obstacle, x, z);
  const { radius } = walker.shape;
  const offset = offsetFrom(obstacle, x, z);
  const distance = Math.sqrt(offset.squared);
  if (distance > 0) {
    return { x: offset.x / distance, z: offset.z / distance, depth: radius - distance };
  }
  // Right on the edge, it goes to the side whose sector holds the place.
  const { ax, az, bx, bz, back } = obstacle;
  const { level } = walker;
  const behind = back >= 0 && level.sectors[level.sectorAt(x, z)]?.of === level.sectors[back].of;
  const length = lengthOf(bx - ax, bz - az) * (behind ? -1 : 1);
  return { x: -(bz - az) / length, z: (bx - ax) / length, depth: radius };
}

/**
 * Lets two bodies that overlap, as after a spawn or a fall, part slowly.
 * @type {(walker: Walker, other: Other, x: number, z: number) => Contact}
 */
function bodyContact({ start, shape }, other, x, z) {
  const otherX = coarse(other.x);
  const otherZ = coarse(other.z);
  const radii = shape.radius + shapeOf(other).radius;
  let apart = Math.min(lengthOf(start.x - otherX, start.z - otherZ), radii);
  if (radii - apart > LEANING) apart = Math.min(apart + PARTING, radii);
  const distance = lengthOf(x - otherX, z - otherZ);
  if (distance === 0) return { x: 1, z: 0, depth: apart };
  return { x: (x - otherX) / distance, z: (z - otherZ) / distance, depth: apart - distance };
}

/**
 * Math.hypot would round otherwise than the host does.
 * @type {(x: number, z: number) => number}
 */
function lengthOf(x, z) {
  return Math.sqrt(x * x + z * z);
}

/** @param {number} value */
function coarse(value) {
  return Math.floor(value * GRAIN + 0.5) / GRAIN;
}

/**
 * Whether an edge is a way out of a sector that has shut on the body, as when a game has put it there.
 * @type {(walker: Walker, edge: Edge, x: number, z: number) => boolean}
 */
function escapes(walker, edge, x, z) {
  const { view, y, step, shape } = walker;
  if (!edge.moves || edge.block) return false;
  const { front, back } = walker.shapes?.thresholdAt(walker, view, view, edge, x, z) ?? {
    front: view.heights(edge.front),
    back: view.heights(edge.back),
  };
  if (!isCramped(walker, front)) return false;
  const { floor, ceil } = back;
  return floor <= y + step + SKIN && ceil >= Math.max(y, floor) + shape.height - SKIN;
}
