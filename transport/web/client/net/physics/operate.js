// Players and movers together: the twin of Go's physics/operate.go.

import { approach, giveWay, slabGivesWay } from '../level/trigger.js';
import { shapeOf } from '../proto/shape.js';
import { footingSince, isCramped, isOverlapped, nearestOn, NO_ROOM } from './footing.js';
import { shapesFor } from './shapes.js';

/** @import {Movers} from '../level/movers.js' */
/** @import {Spot} from './room.js' */
/** @import {State} from './state.js' */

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
  const { level } = movers;
  const [shape, shapes] = [shapeOf(state), shapesFor(level)];
  const stance = { level, view, x, y, z, step: motion.step, shape, own: NO_ROOM, shapes };
  const next = footingSince(stance, now);
  if (next.sector < 0 || !isCramped(stance, next)) return;
  /** @type {(sector: number, at: Spot) => void} */
  const makeRoom = (sector, at) => {
    giveWay(movers, sector, tick);
    for (const slab of level.slabsOf[sector]) {
      if (!shapes || slab.kind === 'water') continue;
      slabGivesWay(movers, slab, shapes.isOver(stance, now.slabPlanes(slab), at), tick);
    }
  };
  makeRoom(next.sector, stance);
  for (const edge of level.near(x, z)) {
    if (edge.moves && isOverlapped(stance, now, edge, x, z))
      makeRoom(edge.back, nearestOn(edge, x, z));
  }
}
