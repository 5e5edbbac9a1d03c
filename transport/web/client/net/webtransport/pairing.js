// Decides which inputs can wait for the next input's datagram. A room reads inputs once for each
// snapshot, usually two at a time, so on a steady link the first can wait here at no cost in latency.
// The Go twin, transport/webtransport/internal/link/pairing.go, has the full reasoning.

/** A link scores one for each stamp that acknowledges exactly two inputs, and is paired from here. */
const STEADY_SCORE = 30;
const TOP_SCORE = 55;
/** What any other stamp takes off the score. */
const IRREGULAR_COST = 12;
/** After every so many stamps, both inputs of one pair are sent at once. */
const PROBE_STAMPS = 15;
const MOST_UNACKNOWLEDGED = 1000;

export class Pairing {
  /** @type {number[]} The offset after each input that is not acknowledged. */
  #ends = [];
  #score = 0;
  /** Since the last probe. */
  #stamps = 0;

  /**
   * Records an input, and reports whether it can wait.
   * @param {number} end The offset after it.
   */
  hold(end) {
    if (this.#ends.length === MOST_UNACKNOWLEDGED) {
      this.#ends = []; // The server is sending no stamps.
      this.#score = 0;
    }
    this.#ends.push(end);
    return this.#score >= STEADY_SCORE && this.#stamps !== 0 && this.#ends.length % 2 === 1;
  }

  /** @param {number} taken How many bytes the server has, in 32 bits. */
  acknowledge(taken) {
    const before = this.#ends.length;
    this.#ends = this.#ends.filter((end) => ((taken - end) | 0) < 0);
    const regular = before - this.#ends.length === 2;
    this.#score = regular
      ? Math.min(this.#score + 1, TOP_SCORE)
      : Math.max(this.#score - IRREGULAR_COST, 0);
    this.#stamps = (this.#stamps + 1) % PROBE_STAMPS;
  }
}
