/** @import {Style} from './style.js' */

const FLOOR_MS = 500; // the floor is the least transit in this long
const MEMORY_MS = 6000; // of the means
const STALL_MS = 150; // a reading later than this is a stall, which no delay should cover

/**
 * Learns how the readings of a remote clock reach us: the host's ticks, or one player's steps.
 * A transit is an arrival time less the reading that arrived.
 */
export class Link {
  /** The least transit of late. */
  floor = 0;
  /** The newest reading. */
  newest = 0;
  /** The time between snapshots. */
  interval = 0;
  /** The mean transit above the floor. */
  jitter = 0;
  /** The mean wait for the next reading, beyond the floor and one interval. */
  late = 0;
  #count = 0;
  /**
   * The transits that may yet be the floor, oldest and least first.
   * @type {{arrival: number, transit: number}[]}
   */
  #recent = [];

  get started() {
    return this.#recent.length > 0;
  }

  /**
   * How far behind the floor to play. A guess hides a little lateness, so the margin grows steeply
   * only past about one step.
   * @param {Style} style
   */
  delay({ gentle, steep, hiddenMs }) {
    const margin = Math.max(gentle * this.jitter, this.late + steep * this.jitter - hiddenMs);
    return this.interval + margin;
  }

  /**
   * @param {number} arrival
   * @param {number} reading
   * @param {number} interval
   */
  add(arrival, reading, interval) {
    const first = !this.started;
    const transit = arrival - reading;
    const gap = reading - this.newest;
    this.#recent = this.#recent.filter(
      (old) => old.transit < transit && old.arrival >= arrival - FLOOR_MS,
    );
    this.#recent.push({ arrival, transit });
    this.floor = this.#recent[0].transit;
    this.newest = reading;
    this.interval = interval;

    const late = transit - this.floor + gap - interval;
    if (first || late > STALL_MS) return;
    this.#count++;
    const weight = Math.max(1 / (this.#count + 1), gap / MEMORY_MS);
    this.jitter += weight * (transit - this.floor - this.jitter);
    this.late += weight * (late - this.late);
  }
}
