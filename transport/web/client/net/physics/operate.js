// Players and movers together: the twin of Go's physics/operate.go.

import { approach, giveWay } from '../level/trigger.js';
import { FOOTHOLD, footingAt, isCramped, isShut, isWithin } from './footing.js';
import { RADIUS } from './step.js';

/** @import {Body} from '../../api.js' */
/** @import {Level} from '../level/level.js' */
/** @import {Live} from '../level/live.js' */
/** @import {State} from './move.js' */

/** More than the rounding of a place in a snapshot. */
const NEAR = 0.02;

/**
 * Does to a live level what a player does to it by being there: doors open, lifts set out, and
 * whatever is about to crush the player gives way. Call it with the result of each move.
 * @type {(live: Live, state: State) => void}
 */
export function operate(live, state) {
  const { x, y, z, tick, motion } = state;
  approach(live, state, Math.max(motion.run, motion.sprint), tick);
  if (!live.stirs(x, z)) return;

  const stance = { live, y, step: motion.step, tick: tick + 1 };
  const next = footingAt(stance, x, z, tick);
  if (next.sector < 0 || !isCramped(next)) return;
  giveWay(live, next.sector, tick);
  for (const edge of live.level.near(x, z)) {
    const overlapped = edge.moves && isWithin(edge, x, z, FOOTHOLD) && !isShut(stance, edge, tick);
    if (overlapped) giveWay(live, edge.back, tick);
  }
}

/**
 * How high a body is when it keeps to the moving floors as they are drawn, and whether it stands
 * on one.
 * @type {(level: Level, body: Body) => {y: number, riding: boolean}}
 */
export function carried(level, { x, y, z, ground }) {
  const sector = level.sectorAt(x, z);
  if (sector < 0) return { y, riding: false };
  const overlapped = [sector];
  for (const edge of level.near(x, z)) {
    if (edge.back >= 0 && isWithin(edge, x, z, RADIUS - NEAR / 2)) overlapped.push(edge.back);
  }
  let moving = -Infinity; // the highest floor of each kind
  let fixed = -Infinity;
  for (const each of overlapped) {
    const { floor } = level.heights(each);
    if (lifts(level, each)) moving = Math.max(moving, floor);
    else if (floor <= y + NEAR) fixed = Math.max(fixed, floor);
  }
  const inside = lifts(level, sector);
  if (ground && moving > -Infinity && (inside || y > fixed + NEAR)) {
    return { y: Math.max(moving, fixed), riding: true };
  }
  return { y: inside ? Math.max(y, level.heights(sector).floor) : y, riding: false };
}

/** @type {(level: Level, sector: number) => boolean} */
function lifts(level, sector) {
  const own = level.moverOf[sector]?.sector;
  return own !== undefined && (own.lift !== undefined || level.heights(sector).floor !== own.floor);
}
