// Where to draw doors and lifts: the twin of Go's interp/predict/stage.go.

import { Movers, restingHeights } from '../level/movers.js';
import { readMovers } from '../level/wire.js';
import { carried, risen } from '../physics/carry.js';
import { diff } from '../proto/proto.js';

/** @import {Drawn, Heights} from '../../api.js' */
/** @import {Mover} from '../level/effects.js' */
/** @import {Level} from '../level/level.js' */

/**
 * How far above its own place another player is drawn.
 * @typedef {object} Carry
 * @property {boolean} over It is on a mover, or in the air over one.
 * @property {number} total In metres.
 * @property {number} fading The part of that which eases a step or a jump on or off.
 */

/** @type {Carry} */
const NO_CARRY = { over: false, total: 0, fading: 0 };

/** How many ticks past a snapshot a spectator's movers run on. */
const MOST_AHEAD = 30;
/** The share of its error that a spectator's clock loses with each snapshot. */
const SETTLING = 0.05;
/** A height in metres that is not worth fading. */
const UNSEEN = 1e-4;
/** How far from a slope interpolation may take feet that are on it. */
const ASTRAY = 0.2;

/**
 * A room's doors and lifts as one client has them. They are drawn at the player's own clock, so
 * that it meets them where it sees them.
 */
export class Stage {
  /** The tick being drawn. The newest snapshot's is 0. */
  clock = 0;
  /**
   * That snapshot's tick on the wire.
   * @type {number | undefined}
   */
  tick;
  /**
   * What is left to fade of surprises, such as a door that someone else has opened.
   * @type {Map<Mover, Heights>}
   */
  #offsets = new Map();
  /**
   * How far lifts have taken other players from where they were seen, by id.
   * @type {Map<number, Carry>}
   */
  #carries = new Map();
  /** How much of that has yet to fade since the last frame. */
  #left = 1;

  /** @param {Level} level */
  constructor(level) {
    this.level = level;
    this.movers = new Movers(level);
  }

  /**
   * Takes a snapshot's movers, and steers the clock as for one who takes no steps.
   * @param {number[]} bytes
   * @param {number} tick
   */
  take(bytes, tick) {
    readMovers(this.movers, bytes);
    const isFirst = this.tick === undefined;
    this.clock = (this.clock - diff(tick, this.tick ?? tick)) * (1 - SETTLING);
    if (isFirst || Math.abs(this.clock) > MOST_AHEAD) this.clock = 0;
    this.tick = tick;
  }

  /** The heights to draw, of the movers that are not at rest. */
  picture() {
    /** @type {Map<Mover, Heights>} */
    const picture = new Map();
    for (const mover of [...this.movers.moved.keys(), ...this.#offsets.keys()]) {
      const exact = this.movers.moverHeights(mover, this.clock);
      const offset = this.#offsets.get(mover) ?? { floor: 0, ceil: 0 };
      const floor = exact.floor + offset.floor;
      picture.set(mover, { floor, ceil: Math.max(floor, exact.ceil + offset.ceil) });
    }
    return picture;
  }

  /**
   * Sets the offsets that keep the picture as it was before a snapshot. With null, it snaps.
   * @param {Map<Mover, Heights> | null} before
   */
  easeFrom(before) {
    this.#offsets.clear();
    if (!before) return;
    for (const mover of [...before.keys(), ...this.movers.moved.keys()]) {
      const old = before.get(mover) ?? restingHeights(mover);
      const exact = this.movers.moverHeights(mover, this.clock);
      const offset = { floor: old.floor - exact.floor, ceil: old.ceil - exact.ceil };
      if (Math.abs(offset.floor) + Math.abs(offset.ceil) > UNSEEN) this.#offsets.set(mover, offset);
    }
  }

  /**
   * Lets some ticks pass, in which all but a share of each offset fades.
   * @param {number} ticks
   * @param {number} left
   */
  advance(ticks, left) {
    this.clock = Math.min(this.clock + ticks, Math.max(this.clock, MOST_AHEAD));
    this.#left *= left;
    for (const offset of this.#offsets.values()) {
      offset.floor *= left;
      offset.ceil *= left;
    }
  }

  /** Has the level answer with the heights to draw. */
  show() {
    this.level.drawn = this.picture();
  }

  /**
   * Stands other players on the lifts that are shown. They are drawn in the past and lifts in the
   * present. One who is in the air over a lift keeps its height above it, and one who comes or goes
   * gains or loses the difference gently.
   * @param {Drawn[]} others
   */
  carry(others) {
    const { level } = this;
    if (level.movers.length === 0) return;
    const carries = new Map();
    for (const other of others) {
      const { sector, floor } = level.view.locate(other);
      if (sector < 0) continue;
      const { y, riding } = carried(level, other);
      const carry = riding
        ? { over: true, total: y - other.y, fading: 0 }
        : this.#looseCarry(other);

      const isCarried = carry.over || Math.abs(carry.total) > UNSEEN;
      if (isCarried) carries.set(other.id, carry);
      other.y = isCarried ? Math.max(other.y + carry.total, floor) : y;
    }
    this.#carries = carries;
    this.#left = 1;
  }

  /**
   * Keeps other players' feet to the slopes that they walk on. Interpolation cuts the corner at the
   * end of a ramp, and extrapolation holds the height.
   * @param {Drawn[]} others
   */
  settle(others) {
    if (!this.level.hasShapes) return;
    for (const other of others) {
      const { sector, floor } = this.level.locate([other.x, other.y + ASTRAY, other.z]);
      if (other.ground && sector >= 0 && Math.abs(floor - other.y) < ASTRAY) other.y = floor;
    }
  }

  /**
   * The carry of one who does not stand on a mover.
   * @type {(other: Drawn) => Carry}
   */
  #looseCarry(other) {
    const { id, ground, from, to, frac } = other;
    const then = diff(from, this.tick ?? 0) + frac * diff(to, from);
    const { by, moves: over } = ground
      ? { by: 0, moves: false }
      : risen(this.movers.atTick(then), other);
    const was = this.#carries.get(id) ?? NO_CARRY;
    const fading = (over === was.over ? was.fading : was.total - by) * this.#left;
    return { over, total: by + fading, fading };
  }
}
