// Waiting for a seat, on a host that keeps a line. The twin of Go's client/line.go.

/** The host keeps our place unasked. Asking tells us where it is now, and that the host is there. */
const ASK_AGAIN_MS = 3000;
/**
 * Longer than any wait to reconnect, so that those who had seats are back first after a host's
 * restart, and shorter than the time that a host allows for a join.
 */
const HEAD_START_MS = 8000;

export class Line {
  /** From 1, or 0 when not waiting. */
  place = 0;

  #askForSeat;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {() => void} askForSeat */
  constructor(askForSeat) {
    this.#askForSeat = askForSeat;
  }

  /** @param {number} place */
  stand(place) {
    this.place = place;
    this.#askAfter(ASK_AGAIN_MS);
  }

  /** For as long as there is no connection. */
  pause() {
    clearTimeout(this.#timer);
  }

  /** Goes back in line on a new connection. */
  rejoin() {
    this.#askAfter(HEAD_START_MS);
  }

  leave() {
    this.pause();
    this.place = 0;
  }

  /** @param {number} ms */
  #askAfter(ms) {
    this.pause();
    this.#timer = setTimeout(this.#askForSeat, ms);
  }
}
