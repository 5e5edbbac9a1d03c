// The clock that a game times its effects by.

/** @import {Playback} from '../replay/playback.js' */

/** A seek moves the clock on by this much, whichever way it goes, so that every effect is over. */
const SEEK_MS = 60000;

export class Clock {
  #playback;
  #frameTime = performance.now();
  /** What is added to a replay's time. */
  #offset = 0;
  #latest = 0;
  /** @type {Playback['world'] | undefined} Each seek makes a new one. */
  #world;

  /** @param {Playback} [playback] */
  constructor(playback) {
    this.#playback = playback;
  }

  /** @param {number} now On the page's clock. */
  startFrame(now) {
    this.#frameTime = Math.max(now, this.#frameTime);
  }

  /** In ms. It never goes back, so no effect is drawn at a time before its start. */
  time() {
    if (!this.#playback) return this.#frameTime;
    const { world, time } = this.#playback;
    if (world !== this.#world) this.#offset = this.#latest + SEEK_MS - time;
    this.#world = world;
    return (this.#latest = this.#offset + time);
  }
}
