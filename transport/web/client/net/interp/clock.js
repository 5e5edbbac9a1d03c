import { clamp } from './interp.js';
import { styleFor } from './style.js';

/** @import {Link} from './link.js' */

const CLOCK_CATCH_UP_MS = 500; // an error is made up over this long
const CLOCK_SNAP_MS = 250; // and a larger one than this at once

/**
 * Plays back the host's ticks as a track plays back a player's steps, and as late. Its readings are
 * those of the timeline's link.
 */
export class HostClock {
  /** When the reading held. */
  #now = 0;
  #reading = 0;
  /** Zero before the first snapshot. */
  #speed = 0;
  /** Where it holds, if no snapshot comes. */
  #most = 0;

  /** @param {number} now */
  at(now) {
    return Math.min(this.#reading + this.#speed * (now - this.#now), this.#most);
  }

  /**
   * Follows a snapshot that the link has just taken.
   * @param {number} now
   * @param {Link} host
   * @param {boolean} compact
   */
  steer(now, host, compact) {
    const style = styleFor(compact);
    const wanted = now - host.floor - host.delay(style);
    this.#reading = this.at(now);
    if (this.#speed === 0 || Math.abs(wanted - this.#reading) > CLOCK_SNAP_MS) {
      this.#reading = Math.min(wanted, host.newest);
    }
    this.#speed = clamp(1 + (wanted - this.#reading) / CLOCK_CATCH_UP_MS, 0.9, style.topSpeed);
    this.#now = now;
    this.#most = host.newest + host.interval;
  }
}
