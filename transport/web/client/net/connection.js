// The connection: opens it, notices silence, and comes back with back-off.

import { shouldRetry } from './proto/reason.js';

/** @import {Events, Socket} from '../api.js' */

const OPEN_SECONDS = 10,
  STEADY_SECONDS = 5;
const FIRST_TRIES = 5,
  LATER_TRIES = 20;

export class Link {
  /** Seconds of silence that an open socket is allowed. */
  patience = Infinity;
  /** Seconds of silence so far. They are counted, not timed, so a stall of this page is not taken for one. */
  quiet = 0;
  started = false;
  open = false;
  /** @type {Socket | undefined} */
  #socket;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #age = 0;
  #tries = 0;
  #mostTries = FIRST_TRIES;

  /**
   * @param {() => Socket} dial
   * @param {boolean} redial Whether dial may be called again.
   * @param {{opened(): void, received(data: unknown): void, closed(why: Events['close']): void}} owner
   */
  constructor(dial, redial, owner) {
    this.dial = dial;
    this.redial = redial;
    this.owner = owner;
  }

  /** Tells the owner nothing before it returns, so that listeners can be added first. */
  connect() {
    this.started = true;
    let socket;
    try {
      socket = this.#socket = this.dial();
    } catch (error) {
      this.#timer = setTimeout(() => this.#lost(1002, /** @type {Error} */ (error).message));
      return;
    }
    this.quiet = this.#age = 0;
    this.#timer = setInterval(() => this.#second(), 1000);
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => {
      if (this.open) return;
      this.open = true;
      this.quiet = 0;
      this.#mostTries = LATER_TRIES;
      this.owner.opened();
    };
    socket.onmessage = (event) => {
      this.quiet = 0;
      this.owner.received(event.data);
    };
    socket.onclose = (event) => this.#lost(event?.code ?? 1005, event?.reason ?? '');
    queueMicrotask(() => {
      if (socket.readyState === 1) socket.onopen?.(null);
      if (socket.readyState === 3) socket.onclose?.(null);
    });
  }

  /** @param {string | ArrayBuffer} data */
  send(data) {
    // A socket is closing for a while before it says so.
    if (this.open && (this.#socket?.readyState ?? 1) === 1) this.#socket?.send(data);
  }

  /** Stops all timers, and closes the socket if given a code. @param {number} [code] */
  stop(code) {
    const socket = this.#socket;
    clearInterval(this.#timer);
    this.open = false;
    this.#socket = undefined;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    if (code) socket.close(code);
  }

  #second() {
    if (this.open && ++this.#age > STEADY_SECONDS) this.#tries = 0;
    if (++this.quiet <= (this.open ? this.patience : OPEN_SECONDS) || !this.redial) return;
    this.stop(4000); // keeps the seat
    this.#lost(4000, 'the host went silent');
  }

  /** @param {number} code @param {string} reason */
  #lost(code, reason) {
    this.stop();
    const retry = this.redial && shouldRetry(code) && this.#tries < this.#mostTries;
    // Jitter keeps a restarted host's players from all returning at once.
    if (retry)
      this.#timer = setTimeout(
        () => this.connect(),
        Math.min(400 * 2 ** this.#tries++, 8000) * (0.5 + Math.random() / 2),
      );
    else this.#tries = 0;
    this.owner.closed({ code, reason, retry });
  }
}
