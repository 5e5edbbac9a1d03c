// Players and movers together: the twin of Go's physics/operate.go.

import { approach, giveWay } from '../level/trigger.js';
import { shapeOf } from '../proto/shape.js';
import { foothold, footingAt, isCramped, isShut, isWithin } from './footing.js';
import { RADIUS } from './step.js';

/** @import {Body} from '../../api.js' */
/** @import {Level} from '../level/level.js' */
/** @import {Movers} from '../level/movers.js' */
/** @import {State} from './state.js' */

/** More than the rounding of a place in a snapshot. */
const NEAR = 0.02;

/**
 * Does to the movers what a player does to them by being there: doors open, lifts set out, and
 * whatever is about to crush the player gives way. Call it with the result of each move.
 * @type {(movers: Movers, state: State) => void}
 */
export function operate(movers, state) {
  const { x, y, z, tick, motion } = state;
  approach(movers, state, Math.max(motion.run, motion.sprint), tick);
  if (!movers.busyNear(x, z)) return;

  const now = movers.atTick(tick);
  const view = movers.atTick(tick + 1);
  const stance = { level: movers.level, view, y, step: motion.step, shape: shapeOf(state) };
  const next = footingAt(stance, x, z, now);
  if (next.sector < 0 || !isCramped(stance, next)) return;
  giveWay(movers, next.sector, tick);
  for (const edge of movers.level.near(x, z)) {
    const overlapped =
      edge.moves && isWithin(edge, x, z, foothold(stance)) && !isShut(stance, now, edge, x, z);
    if (overlapped) giveWay(movers, edge.back, tick);
  }
}

/**
 * How high a body is when it keeps to the moving floors as they are drawn, and whether it stands
 * on one.
 * @type {(level: Level, body: Body) => {y: number, riding: boolean}}
 */
export function carried(level, { x, y, z, ground }) {
  const feet = { x, y, z };
  const { sector, floor: own } = level.view.locate(feet);
  if (sector < 0) return { y, riding: false };
  const overlapped = [sector];
  for (const edge of level.near(x, z)) {
    if (edge.back >= 0 && isWithin(edge, x, z, RADIUS - NEAR / 2)) overlapped.push(edge.back);
  }
  let moving = -Infinity; // the highest floor of each kind
  let fixed = -Infinity;
  for (const each of overlapped) {
    const { floor } = level.view.heightsAt(each, feet);
    if (lifts(level, each)) moving = Math.max(moving, floor);
    else if (floor <= y + NEAR) fixed = Math.max(fixed, floor);
  }
  const inside = lifts(level, sector);
  if (ground && moving > -Infinity && (inside || y > fixed + NEAR)) {
    return { y: Math.max(moving, fixed), riding: true };
  }
  return { y: inside ? Math.max(y, own) : y, riding: false };
}

/** @type {(level: Level, sector: number) => boolean} */
function lifts(level, sector) {
  const own = level.moverOf[sector]?.sector;
  return own !== undefined && (own.lift !== undefined || level.heights(sector).floor !== own.floor);
}
