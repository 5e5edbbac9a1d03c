// Moves a walker along slopes: the twin of Go's physics/slope.go. shapes.js loads it.

import { climb, isCramped, isSteep } from './footing.js';
import { absorb, slide } from './slide.js';
import { round, SKIN } from './step.js';

/** @import {Heights} from '../../api.js' */
/** @import {Walker} from './move.js' */
/** @import {Grade, Place} from './room.js' */
/** @import {Shapes} from './shapes.js' */

/** How far rounding may put feet into a steep floor. */
const GRAZE = 0.001;
/** A move that the rounding of a place cannot undo, anywhere in a map. */
const LEAST_SHIFT = 0.004;

/** @param {Grade} grade */
const rateOf = ({ x, z }) => Math.sqrt(x * x + z * z);

/** @type {(walker: Walker, x: number, z: number) => Place} */
const placeOf = (walker, x, z) =>
  /** @type {Shapes} */ (walker.shapes).placeAt(walker, x, z, walker.view);

/**
 * Makes one short move on a map that has shapes, and says whether the body is still in a wall.
 * @type {(walker: Walker, dx: number, dz: number) => boolean}
 */
export function strideAmongShapes(walker, dx, dz) {
  const first = attempt(walker, dx, dz);
  const { deeper } = first;
  let { to, buried, depth } = first;
  const rate = rateOf(deeper);
  if (depth > 0 && rate > 0) {
    // It goes along the slope that is in its way, as along a wall.
    const out = { x: -deeper.x / rate, z: -deeper.z / rate, depth: depth / rate + LEAST_SHIFT };
    const x = to.x - walker.x + out.x * out.depth;
    const z = to.z - walker.z + out.z * out.depth;
    const most = walker.longestStride + 2 * LEAST_SHIFT;
    if (x * x + z * z <= most * most) {
      absorb(walker, out);
      ({ to, buried, depth } = attempt(walker, x, z));
    }
  }
  if (to.sector < 0 || depth > 0) {
    const here = placeOf(walker, walker.x, walker.z);
    if (here.sector >= 0 && (to.sector < 0 || !isWayOut(walker, here, to, depth))) to = here;
  }
  to.floor = fitted(walker, to, to.own);
  const most = incline(walker, to);
  if (keepsTo(walker, to.floor, most)) {
    walker.y += Math.max(-most, Math.min(to.floor - walker.y, most));
    const rise = to.floor - walker.y;
    if (Math.abs(rise) > SKIN) {
      walker.y = to.floor;
      walker.stair += rise;
    }
  }
  if (to.sector >= 0 && isCramped(walker, { floor: walker.y, ceil: to.ceil })) {
    // It ducks now, or the next stride might step onto the slab.
    walker.y = Math.max(to.ceil - walker.shape.height, to.floor);
  }
  Object.assign(walker, { x: to.x, z: to.z, footing: to, own: to.own, sliding: to.sliding });
  return buried;
}

/**
 * Where a short move would end, and how far into a floor or a ceiling.
 * @type {(walker: Walker, dx: number, dz: number) => {to: Place, buried: boolean, depth: number, deeper: Grade}}
 */
function attempt(walker, dx, dz) {
  const { x, z, buried } = slide(walker, dx, dz);
  const to = placeOf(walker, round(x), round(z));
  return { to, buried, ...overlap(walker, to) };
}

/**
 * Whether a body that is already in a floor or a ceiling would be no worse off at another place.
 * @type {(walker: Walker, here: Place, to: Place, depth: number) => boolean}
 */
function isWayOut(walker, here, to, depth) {
  const before = overlap(walker, here).depth;
  /** @type {(from: Heights, next: Heights) => boolean} */
  const noTighter = (from, next) => isCramped(walker, from) || !isCramped(walker, next);
  return before > 0 && depth <= before + 1e-6 && noTighter(here, to) && noTighter(here.own, to.own);
}

/**
 * A footing's floor, less as much of a ledge as would lift the body into the ceiling. One step up
 * can bring such a ledge within reach.
 * @type {(walker: Walker, footing: Heights & {sector: number}, own: Heights) => number}
 */
export function fitted(walker, footing, own) {
  if (footing.sector < 0 || !isCramped(walker, footing)) return footing.floor;
  return Math.max(own.floor, footing.ceil - walker.shape.height);
}

/**
 * The most that slopes raise or lower the floor on the way to a place. So much is no stair.
 * @type {(walker: Walker, to: Place) => number}
 */
function incline(walker, to) {
  const ahead = Math.abs(climb(to.own.floorGrade, walker, to));
  if (walker.y - walker.own.floor > SKIN) return ahead;
  return Math.max(ahead, Math.abs(climb(walker.own.floorGrade, walker, to)));
}

/**
 * Whether a stride puts the feet on a floor.
 * @type {(walker: Walker, floor: number, incline: number) => boolean}
 */
function keepsTo({ y, grounded, step }, floor, most) {
  return floor > y || (grounded && y - floor <= most + step + SKIN);
}

/**
 * How far into a floor or a ceiling a place would put the body, and how that grows across the plan.
 * @type {(walker: Walker, to: Place) => {depth: number, deeper: Grade}}
 */
function overlap(walker, to) {
  const { y, shape } = walker;
  const { floorGrade: floor, ceilGrade: ceil } = to.own;
  if (to.sliding && to.floor > y + GRAZE) return { depth: to.floor - y, deeper: floor };
  if (isCramped(walker, to)) {
    const deeper = { x: floor.x - ceil.x, z: floor.z - ceil.z };
    return { depth: shape.height - SKIN - (to.ceil - to.floor), deeper };
  }
  if (keepsTo(walker, to.floor, incline(walker, to))) return { depth: 0, deeper: floor };
  // A gentle ceiling pushes the head down.
  const given = isSteep(ceil) ? 0 : Math.abs(climb(ceil, walker, to));
  const depth = Math.max(y + shape.height - SKIN - to.ceil - given, 0);
  return { depth, deeper: { x: -ceil.x, z: -ceil.z } };
}

/**
 * The way down a steep floor that takes feet as low as they would have fallen, and how far down
 * that is.
 * @type {(walker: Walker, fallen: number) => {x: number, z: number, drop: number}}
 */
export function downhill({ own, footing }, fallen) {
  const { x, z } = own.floorGrade;
  const rate = rateOf(own.floorGrade);
  const distance = Math.max((footing.floor - fallen) / rate, LEAST_SHIFT);
  return { x: (-x / rate) * distance, z: (-z / rate) * distance, drop: rate * distance };
}

/**
 * The height and the speed of a body that has tried to slip down by drop. One that got nowhere is
 * wedged. It stands where it was, so that it can jump out.
 * @param {Walker} walker
 * @param {{x: number, y: number, z: number, grade: Grade}} from A point on a floor, and its grade.
 * @param {number} drop
 * @param {number} vy
 */
export function afterSlip(walker, from, drop, vy) {
  const { y, footing, own, sliding } = walker;
  const { floor } = footing;
  const crossedGully = own.floorGrade.x * from.grade.x + own.floorGrade.z * from.grade.z < 0;
  const least = Math.max(drop / 100, crossedGully ? rateOf(from.grade) * LEAST_SHIFT : 0);
  if (y > floor + SKIN) return { y, vy, ground: false };
  if (!sliding) return { y: floor, vy: 0, ground: true };
  if (from.y - floor >= least) return { y: floor, vy, ground: false };
  Object.assign(walker, { x: from.x, z: from.z });
  return { y: from.y, vy: 0, ground: true };
}
