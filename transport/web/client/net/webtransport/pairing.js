// Decides which inputs can wait for the next input's datagram. A room reads inputs once for each
// snapshot, usually two at a time, so on a steady link the first can wait here at no cost in latency.
// The Go twin, transport/webtransport/internal/link/pairing.go, has the full reasoning.

/** How many stamps in a row must each acknowledge two inputs before inputs are paired. */
const STEADY_STAMPS = 30;
/** After every so many stamps, both inputs of one pair are sent at once. */
const PROBE_STAMPS = 15;
const MOST_UNACKNOWLEDGED = 1000;

export class Pairing {
  /** @type {number[]} The offset after each input that is not acknowledged. */
  #ends = [];
  /** Stamps in a row that have acknowledged two inputs. */
  #steady = 0;

  /**
   * Records an input, and reports whether it can wait.
   * @param {number} end The offset after it.
   */
  hold(end) {
    if (this.#ends.length === MOST_UNACKNOWLEDGED) {
      this.#ends = []; // The server is sending no stamps.
      this.#steady = 0;
    }
    this.#ends.push(end);
    const steady = this.#steady;
    return steady >= STEADY_STAMPS && steady % PROBE_STAMPS !== 0 && this.#ends.length % 2 === 1;
  }

  /** @param {number} taken How many bytes the server has, in 32 bits. */
  acknowledge(taken) {
    const before = this.#ends.length;
    this.#ends = this.#ends.filter((end) => ((taken - end) | 0) < 0);
    this.#steady = before - this.#ends.length === 2 ? this.#steady + 1 : 0;
  }
}
