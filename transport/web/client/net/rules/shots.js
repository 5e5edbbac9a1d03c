// Our own projectiles: the twin of Go's interp/predict/entities.go and shot.go. Only a player in a
// room with rules loads it.

import { ticksSince } from '../interp/entities.js';
import { add, distance, scale, subtract, ZERO } from '../interp/vec.js';
import { facing } from '../physics/step.js';
import { flown } from '../proto/entity.js';
import { diff, TICK_MS, TICK_RATE } from '../proto/proto.js';
import { NO_SEAT } from '../proto/text.js';

/** @import {Entity, Point} from '../../api.js' */
/** @import {Level} from '../level/level.js' */
/** @import {Version} from '../proto/entity.js' */
/** @import {Launch, Ledger} from './ledger.js' */

/** How many steps sooner or later the host may launch a shot. */
const PATIENCE_STEPS = 6;
/** A shot is given up if the host has not launched it so many steps after its input, */
const LAUNCH_STEPS = 2 * PATIENCE_STEPS;
/** or so many ticks after it left. */
const LAUNCH_TICKS = 2 * TICK_RATE;
/** The share of its speed at which a shot flies while it is ahead of the host's. */
const LEAD_PACE = 0.75;
/** The share of its first speed at which it moves over to the host's course. */
const MERGE_PACE = 0.5;
/** How far short of a surface it waits, in metres. */
const STAND_OFF = 0.05;

/** @param {Point} point */
const vec = ([x, y, z]) => ({ x, y, z });

/**
 * One projectile. It leaves a round trip before the host's is drawn, so it has a clock of its own,
 * which then runs slow until the host's has caught up. By then it is in step with the players whom
 * it may hit.
 */
class Shot {
  /** Ticks, for the host's. */
  waited = 0;
  /** In ticks, on its own clock. */
  age = 0;
  /** It is 0 until the host's has come. */
  hostId = 0;
  slot = 0;
  /** Whether it is drawn at the same tick as all else. */
  inStep = false;

  #speed;
  /** @type {Pick<Version, 'kind' | 'at' | 'velocity' | 'gravity' | 'yaw' | 'state'>} */
  #course;
  /** Its age at the tick of its course. */
  #began = 0;
  /** What is left of the difference from earlier courses. */
  #offset = ZERO;

  /**
   * @param {number} id As the game knows it.
   * @param {Launch} launch
   */
  constructor(id, launch) {
    const { kind, speed, gravity } = launch.projectile;
    const [x, y, z] = facing(launch);
    this.id = id;
    this.seq = launch.seq;
    this.#speed = Math.abs(speed);
    /** @type {Point} */
    const velocity = [x * speed, y * speed, z * speed];
    this.#course = { kind, at: launch.from, velocity, gravity, yaw: 0, state: null };
  }

  /**
   * How unlike a version of the host's it is. It is infinite if they cannot be the same.
   * @param {Version} host
   */
  misfit({ seq, kind, velocity }) {
    const steps = Math.abs(diff(seq ?? 0, this.seq));
    if (this.hostId || kind !== this.#course.kind || steps > PATIENCE_STEPS) return Infinity;
    // The velocity tells pellets apart.
    return steps + distance(vec(velocity), vec(this.#course.velocity)) / (2 * this.#speed + 1);
  }

  /**
   * Lets its clock run on to an age, or until the level stops it.
   * @type {(age: number, level: Level) => void}
   */
  fly(age, level) {
    const from = this.#placeAt(this.age);
    const { x, y, z } = subtract(this.#placeAt(age), from);
    const way = Math.hypot(x, y, z);
    const free = level.cast([from.x, from.y, from.z], [x, y, z], way + STAND_OFF) - STAND_OFF;
    const share = way > 0 ? Math.max(0, Math.min(free / way, 1)) : 1;
    this.age += Math.max(age - this.age, 0) * share;
  }

  /**
   * Lets some ticks pass for a shot that the host has too. versions are those of its slot, and tick
   * is the one that is drawn. It is false once the host's has ended.
   * @type {(versions: Version[], ticks: number, tick: number, level: Level) => boolean}
   */
  follow(versions, ticks, tick, level) {
    const own = versions.filter(({ kind, id }) => kind && id === this.hostId);
    if (own.length === 0) return false;
    let passed = ticks;
    if (!this.inStep) {
      const was = this.age;
      const { launched } = own[0];
      const next = versions[versions.indexOf(own[0]) + own.length];
      const end = next ? diff(next.tick, launched) : Infinity;
      this.fly(Math.min(this.age + ticks * LEAD_PACE, end), level);
      const hostAge = ticksSince(launched, tick);
      this.inStep = hostAge >= this.age && ticksSince(own[0].tick, tick) >= 0;
      this.age = Math.max(this.age, hostAge);
      this.#steer(own);
      passed = Math.min(this.age - was, ticks);
    }
    const length = distance(this.#offset, ZERO);
    const made = (passed * MERGE_PACE * Math.max(this.#speed, 1)) / TICK_RATE;
    if (length > 0) this.#offset = scale(this.#offset, Math.max(1 - made / length, 0));
    return true;
  }

  /**
   * It as it should be drawn.
   * @param {Entity} [host] The host's, as that would be.
   * @returns {Entity}
   */
  drawn(host) {
    const { kind, yaw, state } = this.#course;
    const ahead = { kind, ...this.#placeAt(this.age), yaw, follows: NO_SEAT, state };
    const entity = host && this.inStep ? host : ahead;
    return { ...entity, ...add(entity, this.#offset), id: this.id };
  }

  /** @param {number} age */
  #placeAt(age) {
    return flown(this.#course, age - this.#began);
  }

  /**
   * Takes up the host's course for its age, and stays where it is for now.
   * @param {Version[]} own
   */
  #steer(own) {
    const next = own.findLast(({ tick, launched }) => diff(tick, launched) <= this.age) ?? own[0];
    if (next.follow !== null) return; // It has no place of its own, so it waits to be in step.
    const before = this.#placeAt(this.age);
    this.#course = next;
    this.#began = diff(next.tick, next.launched);
    this.#offset = add(this.#offset, subtract(before, this.#placeAt(this.age)));
  }
}

export class Shots {
  /** @type {Shot[]} */
  #shots = [];
  #lastId = 0;
  #now = 0;

  /**
   * The entities of a frame, with our own projectiles last. Each of those has a negative id, which
   * it keeps as it becomes the host's.
   * @param {object} frame
   * @param {number} frame.now
   * @param {number} frame.tick
   * @param {Level} frame.level
   * @param {Ledger} frame.ledger
   * @param {Version[][]} frame.slots
   * @param {() => Entity[]} drawHosts It also takes what is past out of the slots.
   */
  at({ now, tick, level, ledger, slots }, drawHosts) {
    const elapsed = Math.max(now - this.#now, 0) / TICK_MS;
    this.#now = now;
    const old = this.#shots.length;
    for (const launch of ledger.launches.splice(0)) {
      this.#shots.push(new Shot(--this.#lastId, launch));
    }
    this.#claim(slots);

    const all = drawHosts();
    this.#shots = this.#shots.filter((shot, i) => {
      const ticks = i < old ? elapsed : 0; // It is at the gun in its first frame.
      if (shot.hostId) return shot.follow(slots[shot.slot] ?? [], ticks, tick, level);
      shot.fly(shot.age + ticks, level);
      shot.waited += ticks;
      return diff(ledger.ack, shot.seq) <= LAUNCH_STEPS && shot.waited <= LAUNCH_TICKS;
    });
    for (const shot of this.#shots) {
      const at = all.findIndex(({ id }) => id === shot.hostId);
      if (at >= 0) all.push(shot.drawn(all.splice(at, 1)[0]));
      else if (!shot.inStep) all.push(shot.drawn());
    }
    return all;
  }

  /**
   * Pairs each of our own entities with the waiting shot that is most like it.
   * @param {Version[][]} slots
   */
  #claim(slots) {
    const shots = this.#shots;
    if (shots.every(({ hostId }) => hostId)) return;
    for (const host of slots.flat()) {
      if (host.seq === null || shots.some(({ hostId }) => hostId === host.id)) continue;
      const best = shots.reduce((a, b) => (b.misfit(host) < a.misfit(host) ? b : a));
      if (best.misfit(host) < Infinity) Object.assign(best, { hostId: host.id, slot: host.slot });
    }
  }
}
