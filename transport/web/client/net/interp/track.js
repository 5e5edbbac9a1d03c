import { TICK_MS, TICK_RATE, wrap } from '../proto/proto.js';
import { appendSamples, isNewcomer, lastStep, stepsSince } from './entry.js';
import { clamp, extrapolate, lerp, smooth } from './interp.js';
import { Link } from './link.js';
import { STOCK_STYLE, styleFor } from './style.js';
import { add, distance, scale, subtract, ZERO } from './vec.js';

/** @import {Entry, Step} from './entry.js' */
/** @import {Sample} from './interp.js' */

/**
 * A track at one instant, drawn from the samples with the indexes from and to.
 * @typedef {Sample & {from: number, to: number}} Pose
 */

/** With no step for this long, a player has paused. */
export const PAUSE_TICKS = 24;
/** How many samples before the drawn one a wrong guess can come from. */
export const LOOK_BACK = 6;

const TRAIL_TICKS = 15; // the most that a player may trail its timing by tick
const SKIP_STEPS = 60; // a longer gap between samples is not played through
const BANK_STEPS = 12; // how far an honest ack may run ahead of the ticks
const STEP_METRES = 0.125; // more than one step covers at the stock speed
const NEAR_METRES = 0.5; // a stair, or a push off a wall
const SNAP_METRES = 4; // a larger miss is not faded

/** Plays back one player. It changes only as snapshots arrive. */
export class Track {
  /** Set this to have the next sample snapped to. */
  respawned = false;
  link = new Link();
  /**
   * Oldest first. There is at least one after the first push.
   * @type {Step[]}
   */
  samples = [];
  /** The time being drawn, as of #now. */
  clock = 0;
  ack = 0;

  #style = STOCK_STYLE;
  /** Steps that the ack may still claim. */
  #credit = BANK_STEPS;
  /** Ticks since the last step. */
  #idle = 0;
  /** When the clock and the fields below held. */
  #now = 0;
  /** How fast the clock runs. */
  #speed = 1;
  /** How far the clock may pass the newest sample. */
  #reach = 0;
  /** What is left of wrong guesses. */
  #offset = ZERO;

  /** @param {number} id */
  constructor(id) {
    this.id = id;
  }

  get newest() {
    return this.samples[this.samples.length - 1];
  }

  get paused() {
    return this.#idle >= PAUSE_TICKS;
  }

  /**
   * How many ticks older a sample is than the newest.
   * @param {Step} sample
   */
  age(sample) {
    return wrap(this.newest.tick - sample.tick);
  }

  /**
   * Takes the player's entry in a snapshot.
   * @param {Entry} entry
   * @param {number} now
   * @param {Link} host
   */
  push(entry, now, host) {
    this.#style = styleFor(entry.compact);
    const { samples } = this;
    if (samples.length === 0) {
      this.#start(entry, now, host);
      return;
    }
    const shown = this.pose(now);
    const last = this.newest;
    this.clock = this.clockAt(now);
    this.#now = now;

    const { steps, honest } = this.#countSteps(entry, distance(entry, last) > 0);
    const known = samples.length;
    appendSamples(samples, entry, last, steps);
    this.#idle += entry.ticks;
    if (steps > 0) {
      this.#idle = 0;
      this.link.add(now, this.newest.at, host.interval);
    }
    if (this.respawned) {
      this.#restart(Math.min(known, samples.length - 1), now);
      return;
    }
    const reusedId = !honest && isNewcomer(entry);
    for (let i = samples.length - 1; i >= known; i--) {
      if (leapt(samples[i - 1], samples[i], entry.fastest, reusedId)) {
        this.#restart(i, now);
        return;
      }
    }
    this.#steerClock(steps, host);
    samples.splice(0, this.#later(this.clock) - LOOK_BACK - 2);
    this.#fadeFrom(shown);
  }

  /**
   * Where to draw the player.
   * @param {number} now
   * @returns {Pose}
   */
  pose(now) {
    const clock = this.clockAt(now);
    const to = this.#later(clock);
    const later = this.samples[to];
    const guessing = clock > later.at;
    let from = Math.max(to - 1, 0);
    let earlier = this.samples[from];
    // A pair of one step reaches only one step, so a guess needs a longer one.
    const short = guessing && later.at - earlier.at < this.#reach - 1;
    if (short && later.stepped) {
      earlier = {
        ...earlier,
        ...subtract(scale(earlier, 2), later),
        at: 2 * earlier.at - later.at,
      };
    } else if (short && from > 0) {
      from--;
      earlier = this.samples[from];
    }
    const sample = extrapolate(earlier, later, clock);
    if (guessing && later.ground) sample.y = later.y; // a landing or a stair does not go on
    const left = smooth(1, 0, this.#style.fadeRate, now - this.#now);
    const { x, y, z } = add(sample, scale(this.#offset, left));
    // Spreading the two would cost more than all the rest, for each player in each frame.
    return { at: sample.at, x, y, z, yaw: sample.yaw, pitch: sample.pitch, from, to };
  }

  /**
   * Takes a player who has just joined, or come into sight. Its steps will be at least as uneven as
   * the host's snapshots are.
   * @param {Entry} entry
   * @param {number} now
   * @param {Link} host
   */
  #start(entry, now, host) {
    this.ack = entry.ack;
    appendSamples(this.samples, entry, lastStep(entry), 1 + entry.via.length);
    this.link.jitter = host.jitter;
    this.link.late = host.late;
    this.link.add(now, this.newest.at, host.interval);
    this.#restart(0, now);
  }

  /**
   * How many steps a snapshot has moved the player on. It goes by the ack, unless that runs
   * backwards, leaps, or stands still under a moving body.
   * @param {Entry} entry
   * @param {boolean} moved
   */
  #countSteps(entry, moved) {
    const steps = stepsSince(entry, this.ack);
    this.ack = entry.ack;
    this.#credit = Math.min(this.#credit, 5 * TICK_RATE) + (entry.ticks - steps);
    if (steps < 0 || this.#credit < 0 || (steps === 0 && moved)) {
      this.#credit = 0;
      return { steps: entry.ticks, honest: false };
    }
    this.#credit = smooth(this.#credit, BANK_STEPS, 0.02, steps);
    return { steps, honest: true };
  }

  /**
   * Keeps the clock within the samples, and sets its speed to close in on the link's delay.
   * @param {number} steps That the newest snapshot brought.
   * @param {Link} host
   */
  #steerClock(steps, host) {
    const { link, newest } = this;
    const delay = link.delay(this.#style);
    this.#reach = this.samples.length === 1 || this.paused ? 0 : host.interval;
    const earliest = this.#byTick(TRAIL_TICKS + host.delay(this.#style) / TICK_MS);
    this.clock = clamp(this.clock, earliest, newest.at + this.#reach);
    if (steps > SKIP_STEPS) this.clock = Math.max(this.clock, newest.at - delay);
    // A small error is made up too gently to see, and a stall's within a second or two.
    const { kneeMs, catchUpMs, topSpeed } = this.#style;
    const behind = this.#now - link.floor - delay - this.clock;
    this.#speed = clamp(1 + (behind * (1 + Math.abs(behind) / kneeMs)) / catchUpMs, 0.9, topSpeed);
  }

  /**
   * Carries on from what was on the screen, so that a wrong guess is put right gradually.
   * @param {Pose} shown
   */
  #fadeFrom(shown) {
    this.#offset = ZERO;
    const right = this.pose(this.#now);
    if (distance(shown, right) < SNAP_METRES) this.#offset = subtract(shown, right);
  }

  /**
   * Snaps to the samples from one on.
   * @param {number} first
   * @param {number} now
   */
  #restart(first, now) {
    this.samples.splice(0, first);
    const { at } = this.newest;
    this.clock = Math.min(at, Math.max(now - this.link.floor, at) - this.link.delay(this.#style));
    this.respawned = false;
    this.#now = now;
    this.#speed = 1;
    this.#reach = 0;
    this.#offset = ZERO;
  }

  /**
   * The player's time as the host had it so many ticks ago.
   * @param {number} ago
   */
  #byTick(ago) {
    let b = this.newest;
    for (let i = this.samples.length - 2; i >= 0; i--) {
      const a = this.samples[i];
      if (a.back > 0) continue;
      if (this.age(a) >= ago) return lerp(a.at, b.at, (this.age(a) - ago) / wrap(b.tick - a.tick));
      b = a;
    }
    return -Infinity;
  }

  /**
   * Runs the clock on: slower while guessing, and not at all once holding.
   * @param {number} now
   */
  clockAt(now) {
    const { graceMs, guessSpeed } = this.#style;
    const sure = Math.max(this.newest.at + graceMs, this.clock);
    let clock = this.clock + this.#speed * (now - this.#now);
    if (clock > sure) clock = sure + ((clock - sure) * guessSpeed) / this.#speed;
    return Math.min(clock, this.newest.at + this.#reach);
  }

  /**
   * The index of the later of the two samples to draw a time from.
   * @param {number} clock
   */
  #later(clock) {
    let i = this.samples.length - 1;
    while (i > 1 && this.samples[i - 1].at > clock) i--;
    return i;
  }
}

/**
 * Whether b is too far from a to be reached in the time between.
 * @param {Step} a
 * @param {Step} b
 * @param {number} fastest The most that anyone has lately done, in m/s.
 * @param {boolean} strict Allows nothing for a stair or a push.
 */
function leapt(a, b, fastest, strict) {
  const steps = (b.at - a.at) / TICK_MS;
  const slack = strict ? 0 : NEAR_METRES;
  const fall = Math.max(Math.abs(a.vy), Math.abs(b.vy)) / TICK_RATE;
  const stride = Math.max(STEP_METRES, fastest / TICK_RATE);
  const tooFar = Math.hypot(b.x - a.x, b.z - a.z) > slack + steps * stride;
  const tooSteep = Math.abs(b.y - a.y) > slack + steps * (NEAR_METRES + fall);
  return tooFar || tooSteep;
}
