import { clamp } from '../interp/interp.js';
import { TICK_RATE } from '../proto/proto.js';

const BANK_STEPS = 10; // a stock host's

/**
 * Slows the steps of a client whose acks gain on the host's ticks, before the host's bank runs dry
 * and inputs are dropped.
 */
export class Pacer {
  /** Into this second. */
  #ticks = 0;
  /**
   * Acks less ticks, above the last second's peak. Jitter only ever lowers it, so the peaks show
   * how the two clocks drift.
   */
  #lead = 0;
  #peak = -Infinity;
  /** What the drift has taken from the bank. */
  #debt = 0;

  /** The share of the client's own time to step by. */
  get rate() {
    return 1 - 0.01 * Math.max(0, this.#debt - 1);
  }

  /**
   * Takes how far each count has moved since the last snapshot.
   * @param {number} acks
   * @param {number} ticks
   */
  add(acks, ticks) {
    this.#lead += acks - ticks;
    this.#peak = Math.max(this.#peak, this.#lead);
    this.#ticks += Math.max(ticks, 0);
    if (this.#ticks < TICK_RATE) return;
    this.#debt = clamp(this.#debt + this.#peak, 0, BANK_STEPS);
    this.#lead -= this.#peak;
    this.#peak = -Infinity;
    this.#ticks = 0;
  }
}
