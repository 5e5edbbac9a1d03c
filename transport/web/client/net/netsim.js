// A bad network for trying the game on. Loaded on demand.

import { OPEN } from './dial.js';

/** @import {Socket} from '../api.js' */

/**
 * One way of a link.
 * @typedef {object} Profile
 * @property {number} base The least delay, in ms.
 * @property {number} jitter The median of a log-normal extra delay.
 * @property {number} tail Its sigma.
 * @property {boolean} stalls Whether the link stops for 150 to 300 ms every 4 to 8 s.
 */

/** @type {Record<string, Profile>} */
const PROFILES = {
  wifi: { base: 15, jitter: 7, tail: 1, stalls: false },
  mobile: { base: 40, jitter: 24, tail: 0.7, stalls: true },
};
const MOST_EXTRA_MS = 150;

/**
 * Returns what puts a socket behind the named link.
 * @param {string} name
 * @returns {(socket: Socket) => Socket}
 */
export function simulate(name, random = Math.random) {
  if (!Object.hasOwn(PROFILES, name)) {
    throw new TypeError(`tinyFps: net is "wifi" or "mobile", not "${name}"`);
  }
  return (real) => behind(real, new Leg(PROFILES[name], random), new Leg(PROFILES[name], random));
}

/** @type {(real: Socket, up: Leg, down: Leg) => Socket} */
function behind(real, up, down) {
  /** @type {Socket} */
  const slow = {
    binaryType: 'arraybuffer',
    readyState: real.readyState,
    onopen: null,
    onclose: null,
    onmessage: null,
    send(data) {
      up.carry(() => {
        if ((real.readyState ?? OPEN) === OPEN) real.send(data);
      });
    },
    close: (code) => real.close(code),
  };
  real.binaryType = 'arraybuffer';
  real.onopen = (event) =>
    down.carry(() => {
      slow.readyState = OPEN;
      slow.onopen?.(event);
    });
  real.onmessage = (event) => down.carry(() => slow.onmessage?.(event));
  real.onclose = (event) => down.carry(() => slow.onclose?.(event));
  return slow;
}

/** One way of a link. As on TCP, nothing overtakes what is late. */
class Leg {
  /** @type {{arrival: number, deliver: () => void}[]} */
  #queue = [];
  #stall = { from: 0, to: 0 };

  /**
   * @param {Profile} profile
   * @param {() => number} random
   */
  constructor(profile, random) {
    this.profile = profile;
    this.random = random;
  }

  /** @param {() => void} deliver */
  carry(deliver) {
    const now = performance.now();
    const arrival = this.#departure(now) + this.#delay();
    this.#queue.push({ arrival, deliver });
    setTimeout(() => this.#drain(), Math.ceil(arrival - now) + 1);
  }

  /** @param {number} now */
  #departure(now) {
    if (!this.profile.stalls) return now;
    if (now >= this.#stall.to) {
      const from = now + 4000 + 4000 * this.random();
      this.#stall = { from, to: from + 150 + 150 * this.random() };
    }
    return now >= this.#stall.from ? this.#stall.to : now;
  }

  #delay() {
    const { base, jitter, tail } = this.profile;
    const radius = Math.sqrt(-2 * Math.log(1 - this.random())); // the Box-Muller transform
    const normal = radius * Math.cos(2 * Math.PI * this.random());
    return base + Math.min(jitter * Math.exp(tail * normal), MOST_EXTRA_MS);
  }

  #drain() {
    while (this.#queue[0]?.arrival <= performance.now()) this.#queue.shift()?.deliver();
  }
}
