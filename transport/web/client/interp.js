// Where to draw the other players: pure functions of two samples and a time, and a
// timeline over them. Go's package interp is its twin, and says more. Times are in ms.

import { TICK_MS, diff } from './proto.js';

/** @import {Drawn, Entry, Sample, Snapshot, Vec} from './types.js' */

const TURN = 2 * Math.PI;

/** The shortest turn from one angle to another, within ±π.
 * @param {number} from @param {number} to */
export function arc(from, to) {
  return to - from - TURN * Math.floor((to - from) / TURN + 0.5);
}

/** Moves a value toward a target, the same at any frame rate. Rate is per unit of dt.
 * @param {number} value @param {number} target @param {number} rate @param {number} dt */
export function smooth(value, target, rate, dt) {
  return rate * dt > 0 ? lerp(value, target, 1 - Math.exp(-rate * dt)) : value;
}

/** Where a body was at time t. It never leaves the pair; times out of order or NaN give b.
 * @param {Sample} a @param {Sample} b @param {number} t @returns {Sample} */
export function interpolate(a, b, t) {
  const f = (t - a.at) / (b.at - a.at);
  if (!(b.at > a.at && f < 1)) return pose(b);
  if (f <= 0) return pose(a);
  return {
    at: t,
    x: lerp(a.x, b.x, f),
    y: lerp(a.y, b.y, f),
    z: lerp(a.z, b.z, f),
    yaw: a.yaw + arc(a.yaw, b.yaw) * f,
    pitch: lerp(a.pitch, b.pitch, f),
  };
}

/** Like interpolate, but past b the position carries on for at most b.at - a.at, then holds.
 * @param {Sample} a @param {Sample} b @param {number} t @returns {Sample} */
export function extrapolate(a, b, t) {
  const f = Math.min((t - b.at) / (b.at - a.at), 1);
  if (!(b.at > a.at && f > 0)) return interpolate(a, b, t);
  return { ...pose(b), at: t, x: b.x + (b.x - a.x) * f, y: b.y + (b.y - a.y) * f, z: b.z + (b.z - a.z) * f };
}

/** @param {Sample} s */
const pose = ({ at, x, y, z, yaw, pitch }) => ({ at, x, y, z, yaw, pitch });

/** From a to b by f, never outside them.
 * @param {number} a @param {number} b @param {number} f */
export const lerp = (a, b, f) => Math.max(Math.min(a, b), Math.min(a + (b - a) * f, Math.max(a, b)));

const FLOOR_MS = 500;
const MEMORY_MS = 6000;
const STALL_MS = 150;
const TRAIL_TICKS = 15; // the most that a player may trail its timing by tick
const PAUSE_TICKS = 24;
const SKIP_STEPS = 60; // a longer gap between samples is not played through
const BANK_STEPS = 12; // how far an honest ack may run ahead of the ticks
const STEP_METRES = 0.125;
const NEAR_METRES = 0.5; // a stair, or a push off a wall
const GRACE_MS = 3; // of guessing at full speed
const GUESS_SPEED = 0.62;
const FADE_RATE = 0.015; // of a wrong guess
const SNAP_METRES = 4;
const LOOK_BACK = 3; // samples that a wrong guess can come from
const ZERO = { x: 0, y: 0, z: 0 };

/** a + b × k. @param {Vec} a @param {Vec} b @param {number} k */
const add = (a, b, k) => ({ x: a.x + b.x * k, y: a.y + b.y * k, z: a.z + b.z * k });
/** @param {Vec} a @param {Vec} b */
const dot = (a, b) => a.x * b.x + a.y * b.y + a.z * b.z;
/** @param {Vec} a @param {Vec} b */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

/** Learns how the readings of a remote clock reach us: the host's ticks, or one player's steps. */
class Link {
  /** @type {{arrival: number, ms: number}[]} */
  recent = [];
  floor = 0; // least transit of late
  newest = 0;
  interval = 0;
  count = 0;
  jitter = 0; // mean transit above the floor
  late = 0; // mean wait for the next reading, beyond the floor and one interval

  /** @param {number} arrival @param {number} reading @param {number} interval */
  add(arrival, reading, interval) {
    const first = !this.recent.length;
    const ms = arrival - reading;
    const gap = reading - this.newest;
    this.recent = [...this.recent.filter((t) => t.ms < ms && t.arrival >= arrival - FLOOR_MS), { arrival, ms }];
    this.floor = this.recent[0].ms;
    this.newest = reading;
    this.interval = interval;
    const late = ms - this.floor + gap - interval;
    if (first || late > STALL_MS) return;
    const weight = Math.max(1 / (++this.count + 1), gap / MEMORY_MS);
    this.jitter += weight * (ms - this.floor - this.jitter);
    this.late += weight * (late - this.late);
  }

  get delay() {
    return this.interval + Math.max(0.8 * this.jitter, this.late + 1.5 * this.jitter - 19.5);
  }
}

/** Plays back one player. It changes only as snapshots arrive. */
class Track {
  /** @type {Entry[]} */
  samples = [];
  link = new Link();
  credit = BANK_STEPS; // steps that the ack may still claim
  idle = 0;
  respawned = false;
  now = 0;
  clock = 0; // the time being drawn
  speed = 1;
  reach = 0; // how far the clock may pass the newest sample
  offset = ZERO; // what is left of wrong guesses

  get newest() {
    return this.samples[this.samples.length - 1];
  }

  get paused() {
    return this.idle >= PAUSE_TICKS;
  }

  /** @param {Entry} s @param {number} ticks since the last @param {number} now @param {Link} host */
  push(s, ticks, now, host) {
    const { link, samples, newest: last } = this;
    if (!last) {
      link.add(now, s.at, host.interval);
      this.restart(s, now);
      return;
    }
    const shown = this.pose(now);
    this.clock = this.clockAt(now);
    this.now = now;

    // Go by the ack, unless it runs backwards, leaps, or stands still under a moving body.
    let steps = diff(s.ack, last.ack);
    this.credit = Math.min(this.credit, 300) + (ticks - steps);
    const forged = steps < 0 || this.credit < 0 || (steps === 0 && distance(s, last) > 0);
    this.credit = forged ? 0 : smooth(this.credit, BANK_STEPS, 0.02, steps);
    if (forged) steps = ticks;
    s.at = last.at + steps * TICK_MS;
    this.idle = steps ? 0 : this.idle + ticks;
    if (steps) link.add(now, s.at, host.interval);

    const slack = forged && s.ack === 0xffff ? 0 : NEAR_METRES; // a reused id looks like that
    const fall = Math.max(Math.abs(last.vy), Math.abs(s.vy)) / 60;
    if (
      this.respawned ||
      Math.hypot(s.x - last.x, s.z - last.z) > slack + steps * STEP_METRES ||
      Math.abs(s.y - last.y) > slack + steps * (NEAR_METRES + fall)
    ) {
      this.restart(s, now);
      return;
    }
    if (!steps) samples.pop();
    samples.push(s);

    this.reach = samples.length === 1 || this.paused ? 0 : host.interval;
    this.clock = Math.max(Math.min(this.clock, s.at + this.reach), this.byTick(TRAIL_TICKS + host.delay / TICK_MS));
    if (steps > SKIP_STEPS) this.clock = Math.max(this.clock, s.at - link.delay);
    const behind = now - link.floor - link.delay - this.clock;
    this.speed = Math.max(0.9, Math.min(1 + (behind * (1 + Math.abs(behind) / 250)) / 800, 1.3));
    samples.splice(0, this.later(this.clock) - LOOK_BACK - 2);

    this.offset = ZERO;
    const right = this.pose(now);
    if (distance(shown, right) < SNAP_METRES) this.offset = add(shown, right, -1);
  }

  /** @param {Entry} s @param {number} now */
  restart(s, now) {
    this.samples = [s];
    this.now = now;
    this.clock = Math.min(s.at, Math.max(now - this.link.floor, s.at) - this.link.delay);
    this.speed = 1;
    this.reach = 0;
    this.offset = ZERO;
    this.respawned = false;
  }

  /** @param {Entry} s */
  age(s) {
    return (this.newest.tick - s.tick) & 0xffff;
  }

  /** The player's time as the host had it so many ticks ago. @param {number} ago */
  byTick(ago) {
    for (let i = this.samples.length - 2; i >= 0; i--) {
      const a = this.samples[i];
      const b = this.samples[i + 1];
      if (this.age(a) >= ago) return lerp(a.at, b.at, (this.age(a) - ago) / ((b.tick - a.tick) & 0xffff));
    }
    return -Infinity;
  }

  /** The clock runs slower while guessing, and stops once holding. @param {number} now */
  clockAt(now) {
    let clock = this.clock + this.speed * (now - this.now);
    const sure = Math.max(this.newest.at + GRACE_MS, this.clock);
    if (clock > sure) clock = sure + ((clock - sure) * GUESS_SPEED) / this.speed;
    return Math.min(clock, this.newest.at + this.reach);
  }

  /** The index of the later of the two samples to draw from. @param {number} clock */
  later(clock) {
    let i = this.samples.length - 1;
    while (i > 1 && this.samples[i - 1].at > clock) i--;
    return i;
  }

  /** @param {number} now */
  pose(now) {
    const clock = this.clockAt(now);
    const to = this.later(clock);
    const b = this.samples[to];
    let from = Math.max(to - 1, 0);
    if (clock > b.at && from > 0 && b.at - this.samples[from].at < this.reach - 1) from--; // one step reaches only one step
    const s = extrapolate(this.samples[from], b, clock);
    if (clock > b.at && b.ground) s.y = b.y; // a landing or a stair does not go on
    return { ...s, ...add(s, this.offset, smooth(1, 0, FADE_RATE, now - this.now)), from, to };
  }

  /** The point of a pair's line that is nearest to p. @param {Vec} p @param {number} from @param {number} to */
  project(p, from, to) {
    const a = this.samples[from];
    const b = this.samples[to];
    const line = add(b, a, -1);
    if (!dot(line, line) || (this.paused && b === this.newest && this.clock >= b.at)) {
      return { from: b.tick, to: b.tick, frac: 0, miss: distance(p, b) };
    }
    const frac = Math.max(0, Math.min(dot(add(p, a, -1), line) / dot(line, line), 2));
    return { from: a.tick, to: b.tick, frac, miss: distance(p, add(a, line, frac)) };
  }

  /** @param {number} now @returns {Drawn} */
  drawn(now) {
    const p = this.pose(now);
    let best = this.project(p, p.from, p.to);
    // While a wrong guess fades, the line that it was made along may be nearer.
    for (let to = p.to; to >= p.to - LOOK_BACK && best.miss > 0.01; to--) {
      for (let from = to - 1; from >= Math.max(to - 2, 0); from--) {
        const other = this.project(p, from, to);
        if (this.age(this.samples[from]) < PAUSE_TICKS && other.miss < best.miss - 0.001) best = other;
      }
    }
    const { id, vy, ground } = this.samples[p.to];
    return { id, x: p.x, y: p.y, z: p.z, vy, yaw: p.yaw, pitch: p.pitch, ground, from: best.from, to: best.to, frac: best.frac };
  }
}

/** Turns one connection's snapshots into steady motion, timing each player by its own ack. */
export class Timeline {
  /** @type {Map<number, Track>} */
  #tracks = new Map();
  #link = new Link();
  #now = -Infinity;
  #tick = 0;

  /** A repeated tick is ignored, and an earlier one starts afresh.
   * @param {Snapshot} snapshot @param {number} arrival */
  push({ tick, players }, arrival) {
    let ticks = diff(tick, this.#tick);
    if (!this.#link.recent.length || ticks < 0) {
      this.#tracks.clear();
      this.#link = new Link();
      ticks = 2;
    }
    if (!ticks || !Number.isFinite(arrival)) return;
    this.#now = Math.max(this.#now, arrival);
    this.#tick = tick;
    this.#link.add(this.#now, this.#link.newest + ticks * TICK_MS, Math.min(ticks, 2) * TICK_MS);
    const old = this.#tracks;
    this.#tracks = new Map();
    for (const p of players) {
      if (this.#tracks.has(p.id) || !Number.isFinite(p.x + p.y + p.z + p.vy + p.yaw + p.pitch)) continue;
      const track = old.get(p.id) ?? new Track();
      track.push({ ...p, at: 0, tick }, ticks, this.#now, this.#link);
      this.#tracks.set(p.id, track);
    }
  }

  /** Snaps a player to its place in the next snapshot, however near. @param {number} id */
  respawn(id) {
    const track = this.#tracks.get(id);
    if (track) track.respawned = true;
  }

  /** Everyone in the newest snapshot, as they should be drawn. It changes nothing. @param {number} now */
  at(now) {
    return [...this.#tracks.values()].map((track) => track.drawn(now));
  }

  /** How far the drawn players trail what the link at its fastest would show, on average. */
  get delay() {
    const moving = [...this.#tracks.values()].filter((t) => !t.paused);
    return moving.length ? moving.reduce((sum, t) => sum + this.#now - t.link.floor - t.clock, 0) / moving.length : this.#link.delay;
  }

  /** How much later than the fastest a snapshot has lately arrived, on average. */
  get jitter() {
    return this.#link.jitter;
  }
}
