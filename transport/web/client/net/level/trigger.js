// How players set movers off: the twin of Go's level/internal/geom/trigger.go. Both must agree to
// the bit.

import { arrival, end, heightAt, moves, NOTICE, pause, redirect, straight } from './course.js';
import { isNear } from './edge.js';
import { FARTHEST_CALL } from './effects.js';
import { ends, holds } from './movers.js';
import { rise } from './plane.js';

/** @import {Vec} from '../interp/vec.js' */
/** @import {Mover} from './effects.js' */
/** @import {Movers} from './movers.js' */
/** @import {Slab} from './slab.js' */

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
  const { slope, inside } = slopeUnder(movers, mover, feet);
  const raised = rise(slope, feet.x, feet.z);
  const y = feet.y - raised;
  const called = inside
    ? feet.y <= here + raised + 0.01 && (!mover.isSlab || feet.y >= here + raised - 0.01)
    : Math.abs(y - there) < Math.abs(y - here) && isBeside(mover, feet, LIFT_CALL);
  if (!called) return;

  const out = { start: tick + NOTICE, to: there, speed };
  const floor = straight(here, out);
  if (there !== rest) floor.second = { start: arrival(out, here) + wait, to: rest, speed };
  movers.change(mover, { floor });
}

/**
 * The slope of a mover's floor, and whether a point is within the mover on the plan.
 * @type {(movers: Movers, mover: Mover, feet: Vec) => {slope?: number[], inside: boolean}}
 */
function slopeUnder({ level }, mover, { x, z }) {
  const sector = level.sectorAt(x, z);
  if (level.moverOf[sector] === mover) {
    return { slope: level.sectors[sector].floorslope, inside: true };
  }
  const slab = level.slabsOf[sector]?.find((each) => level.slabMovers.get(each) === mover);
  return { slope: slab ? slab.topslope : mover.sector.floorslope, inside: slab !== undefined };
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

/**
 * The same for a slab that is under a player, or else over one. A lift turns back after a
 * moment, in which anyone on its other side can stop it too.
 * @type {(movers: Movers, slab: Slab, under: boolean, tick: number) => void}
 */
export function slabGivesWay(movers, slab, under, tick) {
  const mover = movers.level.slabMovers.get(slab);
  if (!mover) return;
  const top = movers.moverHeights(mover, tick).floor;
  const next = movers.moverHeights(mover, tick + 1).floor;
  if (under ? next <= top : next >= top) return;
  const { locked, floor } = movers.stateOf(mover);
  const { lift } = slab;
  if (lift && !locked) {
    const to = under ? Math.min(slab.top, lift.to) : Math.max(slab.top, lift.to);
    movers.change(mover, { floor: straight(top, { start: tick + NOTICE, to, speed: lift.speed }) });
  } else {
    movers.change(mover, { floor: pause(floor, tick) });
  }
}
