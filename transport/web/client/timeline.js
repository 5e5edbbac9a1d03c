// Where to draw the other players, as in the Go package interp. Times are in ms.
import { extrapolate, smooth } from './interp.js';
import { TICK_MS, diff } from './proto.js';

/** @typedef {import('./proto.js').Player} Player */
/** @typedef {import('./proto.js').Body & {id: number, from: number, to: number, frac: number}} Drawn */

export class Timeline {
  delay = 0;
  jitter = 0;
  /** @type {Map<number, {at: number, tick: number, p: Player}[]>} */
  #tracks = new Map();
  #time = 0;
  #tick = 0;
  #floor = Infinity;

  /** @param {import('./proto.js').Snapshot} snapshot @param {number} arrival */
  push({ tick, players }, arrival) {
    this.#time += diff(tick, this.#tick) * TICK_MS;
    this.#tick = tick;
    this.#floor = Math.min(this.#floor + 1, arrival - this.#time);
    this.jitter = smooth(this.jitter, arrival - this.#time - this.#floor, 1, 0.03);
    this.delay = 2 * TICK_MS + 2 * this.jitter;
    const at = this.#time;
    this.#tracks = new Map(players.map((p) => [p.id, [...(this.#tracks.get(p.id) ?? []).slice(-30), { at, tick, p }]]));
  }

  /** @param {number} id */
  respawn(id) {
    this.#tracks.delete(id);
  }

  /** @param {number} now @returns {Drawn[]} */
  at(now) {
    const t = now - this.#floor - this.delay;
    return [...this.#tracks].map(([id, s]) => {
      let i = s.length - 1;
      while (i > 1 && s[i - 1].at > t) i--;
      const a = s[Math.max(i - 1, 0)], b = s[i];
      const { x, y, z, yaw, pitch } = extrapolate({ ...a.p, at: a.at }, { ...b.p, at: b.at }, t);
      const frac = a === b ? 0 : Math.max(0, Math.min((t - a.at) / (b.at - a.at), 2));
      return { id, x, y, z, yaw, pitch, vy: b.p.vy, ground: b.p.ground, from: a.tick, to: b.tick, frac };
    });
  }
}
