// Other players on lifts: the twin of Go's physics/carry.go.

import { planeAt } from '../level/plane.js';
import { shapeOf } from '../proto/shape.js';
import { isWithin, nearestOn } from './footing.js';
import { RADIUS } from './step.js';

/** @import {Body} from '../../api.js' */
/** @import {Level} from '../level/level.js' */
/** @import {View} from '../level/space.js' */
/** @import {Spot} from './room.js' */

/**
 * The floors that a body may be standing on. Each is -Infinity if there is none.
 * @typedef {object} Floors
 * @property {number} fixed The highest that stays where it is, at or under the feet.
 * @property {number} lift The highest of the sectors that move.
 * @property {number} slab The nearest top of a slab that moves.
 * @property {boolean} engulfed Such a slab has come up into the body.
 */

/** More than the rounding of a place in a snapshot. */
const BLUR = 0.02;

/**
 * How high a body is when it keeps to the moving floors as they are drawn, and whether it stands
 * on one.
 * @type {(level: Level, body: Body) => {y: number, riding: boolean}}
 */
export function carried(level, body) {
  const { x, y, z, ground } = body;
  const sector = level.sectorAt(x, z);
  if (sector < 0) return { y, riding: false };
  const floors = { fixed: -Infinity, lift: -Infinity, slab: -Infinity, engulfed: false };
  add(floors, level, body, sector, body);
  const own = { ...floors };
  for (const edge of level.near(x, z)) {
    if (edge.back < 0 || !isWithin(edge, x, z, RADIUS - BLUR / 2)) continue;
    add(floors, level, body, edge.back, nearestOn(edge, x, z));
  }
  const { fixed, lift, slab } = floors;
  const onSlab = slab > lift && (own.engulfed || Math.abs(slab - y) < Math.abs(lift - y));
  const moving = onSlab ? slab : lift;
  // It cannot be standing on what is fixed if it is over a lift alone, or in a slab.
  const unsupported = y > fixed + BLUR || own.fixed === -Infinity || own.engulfed;
  if (ground && moving > -Infinity && unsupported) {
    return { y: Math.max(moving, fixed), riding: true };
  }
  return { y: Math.max(y, own.lift), riding: false };
}

/**
 * How much higher the floor or the slab under a body in the air is drawn than it was when the body
 * was there, and whether it can move at all. In Go this is SupportOf and Support.Risen.
 * @type {(then: View, body: Body) => {by: number, moves: boolean}}
 */
export function risen(then, body) {
  const { level } = then;
  const { sector, floor } = then.locate(body);
  if (sector < 0) return { by: 0, moves: false };
  for (const slab of level.slabsOf[sector]) {
    const { top } = then.slabPlanes(slab);
    if (slab.kind === 'water' || planeAt(top, body.x, body.z) !== floor) continue;
    const by = level.view.slabPlanes(slab).top.height - top.height;
    return { by, moves: level.slabMovers.has(slab) };
  }
  const by = level.heights(sector).floor - then.heights(sector).floor;
  return { by, moves: level.moves(sector) };
}

/**
 * Takes in the floors at a spot of a sector.
 * @type {(floors: Floors, level: Level, body: Body, sector: number, at: Spot) => void}
 */
function add(floors, level, body, sector, { x, z }) {
  const { y } = body;
  const floor = planeAt(level.view.planes(sector).floor, x, z);
  if (lifts(level, sector)) floors.lift = Math.max(floors.lift, floor);
  else if (floor <= y + BLUR) floors.fixed = Math.max(floors.fixed, floor);
  for (const slab of level.slabsOf[sector]) {
    if (slab.kind === 'water') continue;
    const faces = level.view.slabPlanes(slab);
    const top = planeAt(faces.top, x, z);
    if (slab.lift || faces.top.height !== slab.top) {
      if (Math.abs(top - y) < Math.abs(floors.slab - y)) floors.slab = top;
      const underHead = planeAt(faces.bottom, x, z) < y + shapeOf(body).height - BLUR;
      floors.engulfed ||= top > y - BLUR && underHead;
    } else if (top <= y + BLUR) {
      floors.fixed = Math.max(floors.fixed, top);
    }
  }
}

/** @type {(level: Level, sector: number) => boolean} */
function lifts(level, sector) {
  const own = level.moverOf[sector]?.sector;
  return own !== undefined && (own.lift !== undefined || level.heights(sector).floor !== own.floor);
}
