// Where a level's doors and lifts are: the twin of Go's level/internal/geom/movers.go.

import { TICK_RATE } from '../proto/proto.js';
import { heightAt, moves, still } from './course.js';
import { FARTHEST_CALL } from './effects.js';
import { View } from './space.js';

/** @import {Heights} from '../../api.js' */
/** @import {Course} from './course.js' */
/** @import {Mover} from './effects.js' */
/** @import {Level} from './level.js' */

/** @typedef {{locked: boolean, floor: Course, ceil: Course}} MoverState */

/** Takes a mover's zone in to what a body that overlaps it can be in. */
const INSET = FARTHEST_CALL - 0.5;

export class Movers {
  /**
   * A mover that is not listed is at rest.
   * @type {Map<Mover, MoverState>}
   */
  moved = new Map();

  /** @param {Level} level */
  constructor(level) {
    this.level = level;
  }

  /** @param {Mover} mover */
  stateOf(mover) {
    return this.moved.get(mover) ?? resting(mover);
  }

  /** @type {(mover: Mover, changes: Partial<MoverState>) => void} */
  change(mover, changes) {
    this.moved.set(mover, { ...this.stateOf(mover), ...changes });
  }

  /**
   * The level as it stands at a tick.
   * @param {number} tick
   */
  atTick(tick) {
    return new View(this.level, (mover) => this.moverHeights(mover, tick));
  }

  /** @type {(mover: Mover, tick: number) => Heights} */
  moverHeights(mover, tick) {
    const state = this.moved.get(mover);
    if (!state) return restingHeights(mover);
    const floor = heightAt(state.floor, tick);
    return { floor, ceil: Math.max(floor, heightAt(state.ceil, tick)) };
  }

  /**
   * Whether a sector that a body at (x, z) may overlap is on its way somewhere, or lately was.
   * @type {(x: number, z: number) => boolean}
   */
  busyNear(x, z) {
    for (const [{ zone }, { floor, ceil }] of this.moved) {
      if ((moves(floor) || moves(ceil)) && holds(zone, x, z, INSET)) return true;
    }
    return false;
  }
}

/** @type {(zone: Mover['zone'], x: number, z: number, inset?: number) => boolean} */
export function holds({ x0, z0, x1, z1 }, x, z, inset = 0) {
  return x >= x0 + inset && x <= x1 - inset && z >= z0 + inset && z <= z1 - inset;
}

/** @type {(mover: Mover) => Heights} */
export function restingHeights({ sector: { floor, ceil, door } }) {
  return { floor, ceil: door ? floor : ceil };
}

/** @type {(mover: Mover) => MoverState} */
function resting(mover) {
  const { floor, ceil } = restingHeights(mover);
  return { locked: mover.sector.door?.locked ?? false, floor: still(floor), ceil: still(ceil) };
}

/**
 * Where a plane rests and where else the map sends it, at what speed, and how many ticks it waits.
 * @param {Mover} mover
 * @param {'floor' | 'ceil'} plane
 */
export function ends(mover, plane) {
  const { ceil, door, lift } = mover.sector;
  const rest = restingHeights(mover)[plane];
  const trip = plane === 'floor' ? lift : door && { ...door, to: ceil };
  if (!trip) return { rest, far: rest, speed: 0, wait: 0 };
  return { rest, far: trip.to, speed: trip.speed, wait: Math.ceil(trip.wait * TICK_RATE) };
}
