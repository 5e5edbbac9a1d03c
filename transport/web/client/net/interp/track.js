import { diff, TICK_MS, TICK_RATE, wrap } from '../proto/proto.js';
import { clamp, extrapolate, lerp, smooth } from './interp.js';
import { Link } from './link.js';
import { add, distance, scale, subtract, ZERO } from './vec.js';

/** @import {Player} from '../proto/snapshot.js' */
/** @import {Sample} from './interp.js' */

/**
 * A player after one of its steps. at is on the player's own clock, and tick is that of the last
 * snapshot that showed it.
 * @typedef {Sample & {vy: number, ground: boolean, tick: number}} Step
 */

/**
 * A track at one instant, drawn from the samples with the indexes from and to.
 * @typedef {Sample & {from: number, to: number}} Pose
 */

/** With no step for this long, a player has paused. */
export const PAUSE_TICKS = 24;
/** How many samples before the drawn one a wrong guess can come from. */
export const LOOK_BACK = 3;

const TRAIL_TICKS = 15; // the most that a player may trail its timing by tick
const SKIP_STEPS = 60; // a longer gap between samples is not played through
const BANK_STEPS = 12; // how far an honest ack may run ahead of the ticks
const STEP_METRES = 0.125; // more than one step can cover
const NEAR_METRES = 0.5; // a stair, or a push off a wall
const NEWCOMER_ACK = 0xffff;

const GRACE_MS = 3; // of guessing at full speed
const GUESS_SPEED = 0.62; // after that
const FADE_RATE = 0.015; // per ms, of a wrong guess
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

  #ack = 0;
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
   * @param {Player} player
   * @param {number} tick
   * @param {number} ticks Since the last snapshot.
   * @param {number} now
   * @param {Link} host
   */
  push({ x, y, z, vy, yaw, pitch, ground, ack }, tick, ticks, now, host) {
    const sample = { at: 0, x, y, z, yaw, pitch, vy, ground, tick };
    if (this.samples.length === 0) {
      this.#ack = ack;
      this.link.add(now, sample.at, host.interval);
      this.#restart(sample, now);
      return;
    }
    const shown = this.pose(now);
    const last = this.newest;
    this.clock = this.#clockAt(now);
    this.#now = now;

    const { steps, honest } = this.#countSteps(ack, ticks, distance(sample, last) > 0);
    sample.at = last.at + steps * TICK_MS;
    this.#idle += ticks;
    if (steps > 0) {
      this.#idle = 0;
      this.link.add(now, sample.at, host.interval);
    }
    const reusedId = !honest && ack === NEWCOMER_ACK;
    if (this.respawned || leapt(last, sample, steps, reusedId)) {
      this.#restart(sample, now);
      return;
    }
    if (steps === 0) this.samples.pop();
    this.samples.push(sample);

    this.#steerClock(steps, host);
    this.samples.splice(0, this.#later(this.clock) - LOOK_BACK - 2);
    this.#fadeFrom(shown);
  }

  /**
   * Where to draw the player.
   * @param {number} now
   * @returns {Pose}
   */
  pose(now) {
    const clock = this.#clockAt(now);
    const to = this.#later(clock);
    const later = this.samples[to];
    const guessing = clock > later.at;
    let from = Math.max(to - 1, 0);
    if (guessing && from > 0 && later.at - this.samples[from].at < this.#reach - 1) {
      from--; // a pair of one step reaches only one step
    }
    const sample = extrapolate(this.samples[from], later, clock);
    if (guessing && later.ground) sample.y = later.y; // a landing or a stair does not go on
    const left = smooth(1, 0, FADE_RATE, now - this.#now);
    return { ...sample, ...add(sample, scale(this.#offset, left)), from, to };
  }

  /**
   * How many steps a snapshot has moved the player on. It goes by the ack, unless that runs
   * backwards, leaps, or stands still under a moving body.
   * @param {number} ack
   * @param {number} ticks
   * @param {boolean} moved
   */
  #countSteps(ack, ticks, moved) {
    const steps = diff(ack, this.#ack);
    this.#ack = ack;
    this.#credit = Math.min(this.#credit, 5 * TICK_RATE) + (ticks - steps);
    if (steps < 0 || this.#credit < 0 || (steps === 0 && moved)) {
      this.#credit = 0;
      return { steps: ticks, honest: false };
    }
    this.#credit = smooth(this.#credit, BANK_STEPS, 0.02, steps);
    return { steps, honest: true };
  }

  /**
   * Keeps the clock within the samples, and sets its speed to close in on the link's delay.
   * @param {number} steps That the newest sample brought.
   * @param {Link} host
   */
  #steerClock(steps, host) {
    const { link, newest } = this;
    this.#reach = this.samples.length === 1 || this.paused ? 0 : host.interval;
    const earliest = this.#byTick(TRAIL_TICKS + host.delay / TICK_MS);
    this.clock = clamp(this.clock, earliest, newest.at + this.#reach);
    if (steps > SKIP_STEPS) this.clock = Math.max(this.clock, newest.at - link.delay);
    // A small error is made up too gently to see, and a stall's within a second or two.
    const behind = this.#now - link.floor - link.delay - this.clock;
    this.#speed = clamp(1 + (behind * (1 + Math.abs(behind) / 250)) / 800, 0.9, 1.3);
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
   * Snaps to a sample.
   * @param {Step} sample
   * @param {number} now
   */
  #restart(sample, now) {
    const { floor, delay } = this.link;
    this.samples = [sample];
    this.clock = Math.min(sample.at, Math.max(now - floor, sample.at) - delay);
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
    for (let i = this.samples.length - 2; i >= 0; i--) {
      const a = this.samples[i];
      const b = this.samples[i + 1];
      if (this.age(a) >= ago) return lerp(a.at, b.at, (this.age(a) - ago) / wrap(b.tick - a.tick));
    }
    return -Infinity;
  }

  /**
   * Runs the clock on: slower while guessing, and not at all once holding.
   * @param {number} now
   */
  #clockAt(now) {
    const sure = Math.max(this.newest.at + GRACE_MS, this.clock);
    let clock = this.clock + this.#speed * (now - this.#now);
    if (clock > sure) clock = sure + ((clock - sure) * GUESS_SPEED) / this.#speed;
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
 * Whether b is too far from a to be reached in so many steps.
 * @param {Step} a
 * @param {Step} b
 * @param {number} steps
 * @param {boolean} strict Allows nothing for a stair or a push.
 */
function leapt(a, b, steps, strict) {
  const slack = strict ? 0 : NEAR_METRES;
  const fall = Math.max(Math.abs(a.vy), Math.abs(b.vy)) / TICK_RATE;
  const tooFar = Math.hypot(b.x - a.x, b.z - a.z) > slack + steps * STEP_METRES;
  const tooSteep = Math.abs(b.y - a.y) > slack + steps * (NEAR_METRES + fall);
  return tooFar || tooSteep;
}
