// How players set movers off: the twin of Go's level/internal/geom/trigger.go. Both must agree to
// the bit.

import { arrival, end, heightAt, moves, NOTICE, pause, redirect, straight } from './course.js';
import { isNear } from './edge.js';
import { FARTHEST_CALL } from './effects.js';
import { ends, holds } from './movers.js';
import { shape } from './surface.js';

/** @import {Vec} from '../interp/vec.js' */
/** @import {Mover} from './effects.js' */
/** @import {Movers} from './movers.js' */

/** A door opens for someone this near, however slow. */
const NEAREST_CALL = 2;
/** The distance from which a lift is called. */
const LIFT_CALL = 2;

/**
 * Sets off the doors and lifts that a player is near, who can run at pace.
 * @type {(movers: Movers, feet: Vec, pace: number, tick: number) => void}
 */
export function approach(movers, feet, pace, tick) {
  for (const mover of movers.level.movers) {
    if (!holds(mover.zone, feet.x, feet.z) || movers.stateOf(mover).locked) continue;
    if (mover.sector.door) approachDoor(movers, mover, feet, pace, tick);
    else if (mover.sector.lift) approachLift(movers, mover, feet, tick);
  }
}

/** @type {(movers: Movers, mover: Mover, feet: Vec, pace: number, tick: number) => void} */
function approachDoor(movers, mover, feet, pace, tick) {
  const { rest: shut, far: open, speed, wait } = ends(mover, 'ceil');
  // A radius, and the run while it rises over a head and a tenth of a second more.
  const call = Math.max(NEAREST_CALL, Math.min(0.4 + pace * (1.8 / speed + 0.1), FARTHEST_CALL));
  if (!isBeside(mover, feet, call) && !isInside(movers, mover, feet)) return;

  const course = movers.stateOf(mover).ceil;
  // A game left it higher. Opening would lower it, maybe on someone.
  if (heightAt(course, tick) > open) return;
  let { from, first, second } = course;
  // It starts afresh unless it is on its way up already, or open.
  const yetToStart = tick < first.start && from === shut;
  if (!moves(course) || first.to !== open || tick > second.start || yetToStart) {
    from = heightAt(course, tick);
    first = { start: tick, to: open, speed };
    second = { start: moves(course) ? second.start : tick, to: shut, speed };
  }
  const start = Math.max(second.start, Math.max(tick, arrival(first, from)) + wait);
  movers.change(mover, { ceil: { from, first, second: { ...second, start } } });
}

/** @type {(movers: Movers, mover: Mover, feet: Vec, tick: number) => void} */
function approachLift(movers, mover, feet, tick) {
  const { rest, far, speed, wait } = ends(mover, 'floor');
  const course = movers.stateOf(mover).floor;
  if (tick < end(course) + wait) return;
  const here = course.second.to;
  const there = here === far ? rest : far; // It is at far if it gave way to someone, and stayed.
  const under = shape(mover.sector, { floor: here, ceil: mover.sector.ceil }, feet.x, feet.z);
  const called = isInside(movers, mover, feet)
    ? feet.y <= under.floor + 0.01
    : Math.abs(feet.y - there) < Math.abs(feet.y - here) && isBeside(mover, feet, LIFT_CALL);
  if (!called) return;

  const out = { start: tick + NOTICE, to: there, speed };
  const floor = straight(here, out);
  if (there !== rest) floor.second = { start: arrival(out, here) + wait, to: rest, speed };
  movers.change(mover, { floor });
}

/** @type {(movers: Movers, mover: Mover, feet: Vec) => boolean} */
function isInside({ level }, mover, { x, z }) {
  return level.moverOf[level.sectorAt(x, z)] === mover;
}

/** @type {(mover: Mover, feet: Vec, distance: number) => boolean} */
function isBeside({ portals }, { x, z }, distance) {
  return portals.some((portal) => isNear(portal, x, z, distance));
}

/**
 * Keeps a sector from closing any further after a tick, since a player is in the way. A lift goes
 * back down, and anything else tries again in half a second.
 * @type {(movers: Movers, sector: number, tick: number) => void}
 */
export function giveWay(movers, sector, tick) {
  const mover = movers.level.moverOf[sector];
  if (!mover) return;
  const now = movers.moverHeights(mover, tick);
  const next = movers.moverHeights(mover, tick + 1);
  if (next.floor <= now.floor && next.ceil >= now.ceil) return;
  const { locked, floor, ceil } = movers.stateOf(mover);
  const { lift } = mover.sector;
  if (lift && !locked && next.floor > now.floor) {
    const down = { start: tick, to: Math.min(mover.sector.floor, lift.to), speed: lift.speed };
    movers.change(mover, { floor: redirect(floor, tick, down) });
  } else {
    movers.change(mover, { floor: pause(floor, tick), ceil: pause(ceil, tick) });
  }
}
