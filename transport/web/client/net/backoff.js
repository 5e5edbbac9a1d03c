// Times the tries of one outage: the twin of Go's client/backoff.go.

const FIRST_MS = 250;
// For QUICK_TIME_MS a host is likely to be restarting, and its rooms to be waiting for us.
const QUICK_MS = 800;
const QUICK_TIME_MS = 30000;
const LAST_MS = 5000;
const RETRY_AFTER_MS = 2000; // on top, after a refusal, as the host's Retry-After asks
/** A host that is restarting may refuse for a moment, so an outage's first refusals are part of it. */
const MOST_EXCUSES = 3;

/** @typedef {{ms: number, refused: boolean}} Pause The wait before a try. */

export class BackOff {
  tries = 0;
  /** The ms of all its pauses so far. */
  waited = 0;
  /** Those that were for a host that did not answer. */
  #down = 0;
  #excuses = 0;

  /**
   * @param {boolean} refused Whether the host has just turned us away.
   * @param {boolean} wasThere Whether it has ever answered. If not, no room waits for us.
   * @returns {Pause}
   */
  after(refused, wasThere) {
    if (refused && this.tries === 0) this.#excuses = MOST_EXCUSES; // There has been no outage.
    refused &&= this.#excuses++ >= MOST_EXCUSES;
    const isQuick = wasThere && !refused && this.#down < QUICK_TIME_MS;
    const most = Math.min(FIRST_MS * 2 ** this.tries, isQuick ? QUICK_MS : LAST_MS);
    // The jitter keeps the players of a restarted host from returning as one.
    return { ms: (refused ? RETRY_AFTER_MS : 0) + most * (0.5 + Math.random() / 2), refused };
  }

  /** @param {Pause} pause One that has run its length. */
  spend({ ms, refused }) {
    this.tries++;
    this.waited += ms;
    if (!refused) this.#down += ms;
  }
}
