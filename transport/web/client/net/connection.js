// The socket: opens it, notices silence, and comes back with back-off. It knows no messages.

import { CLOSED, OPEN } from './dial.js';
import { DROPPED, MALFORMED, NO_CODE, RECONNECT, shouldRetry, TRY_LATER } from './proto/reason.js';

/** @import {Closure, Socket} from '../api.js' */
/** @import {Dialer} from './dial.js' */

/**
 * @typedef {object} Listener
 * @property {() => void} opened
 * @property {(data: unknown) => Promise<() => void> | void} received For a message that takes time
 *   to read, it returns a promise of what is left to do. The socket's later events wait for that.
 * @property {(closure: Closure) => void} closed
 */

const OPENING_SECONDS = 10;
// The back-off is the Go client's.
const FIRST_BACK_OFF_MS = 250;
const LAST_BACK_OFF_MS = 5000;
const RETRY_AFTER_MS = 2000; // on top, after a refusal, as the host's Retry-After asks
const SETTLED_SECONDS = 10; // a connection this old starts the back-off afresh
// Unlike a program, a page gives up in the end, and offers a button.
const RETRIES_IF_NEVER_OPENED = 6;
const RETRIES = 40;

// Firefox holds a new socket back for longer after each one that failed, up to a minute. So after
// the first retries, plain HTTP asks whether a socket is worth opening. Every few tries one is
// opened regardless, since a page's policy may forbid the asking.
const RETRIES_UNASKED = 2;
const UNASKED_EVERY = 6;

export class Connection {
  /** Seconds of silence that an open socket is allowed. */
  patience = Infinity;
  /** Seconds of silence so far. They are counted, not timed, so a stall of our own is not one. */
  silence = 0;
  isOpen = false;

  #dialer;
  #listener;
  /** @type {Socket | undefined} */
  #socket;
  /** Cancels what is under way: the wait to retry, the question to the host, or the watch. */
  #cancel = () => {};
  /**
   * The socket's events that wait for the listener to read a message, while it does.
   * @type {(() => void)[] | undefined}
   */
  #held;
  #secondsOpen = 0;
  #retries = 0;
  #mostRetries = RETRIES_IF_NEVER_OPENED;

  /**
   * @param {Dialer} dialer
   * @param {Listener} listener
   */
  constructor(dialer, listener) {
    this.#dialer = dialer;
    this.#listener = listener;
  }

  /** Tells the listener nothing before it returns, so that a game can add its own first. */
  open() {
    try {
      this.#socket = this.#dialer.open();
    } catch (error) {
      this.#after(0, () => this.#lose(MALFORMED, /** @type {Error} */ (error).message));
      return;
    }
    this.silence = 0;
    this.#secondsOpen = 0;
    const watch = setInterval(() => this.#countSecond(), 1000);
    this.#cancel = () => clearInterval(watch);
    this.#listenTo(this.#socket);
  }

  /** @param {string | ArrayBuffer} data */
  send(data) {
    // A socket is closing for a while before it says so.
    if (this.isOpen && (this.#socket?.readyState ?? OPEN) === OPEN) this.#socket?.send(data);
  }

  /**
   * Lets go of the socket and tells the listener nothing more.
   * @param {number} [code] Closes the socket, for one that has not closed by itself.
   */
  stop(code) {
    const socket = this.#socket;
    this.#cancel();
    this.isOpen = false;
    this.#socket = undefined;
    this.#held = undefined;
    if (!socket) return;
    socket.onopen = null;
    socket.onmessage = null;
    socket.onclose = null;
    if (code) socket.close(code);
  }

  /** @param {Socket} socket */
  #listenTo(socket) {
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => {
      if (this.isOpen) return;
      this.isOpen = true;
      this.silence = 0;
      this.#mostRetries = RETRIES;
      this.#listener.opened();
    };
    socket.onmessage = ({ data }) => {
      this.silence = 0;
      this.#inTurn(socket, () => this.#receive(socket, data));
    };
    socket.onclose = (event) =>
      this.#inTurn(socket, () => this.#lose(event?.code ?? NO_CODE, event?.reason ?? ''));
    // A caller's socket may be past its events already.
    queueMicrotask(() => {
      if (socket.readyState === OPEN) socket.onopen?.(null);
      if (socket.readyState === CLOSED) socket.onclose?.(null);
    });
  }

  /**
   * Handles a socket's event after those that came before it, unless we have let go of it by then.
   * @type {(socket: Socket, handle: () => void) => void}
   */
  #inTurn(socket, handle) {
    if (socket !== this.#socket) return;
    if (this.#held) this.#held.push(handle);
    else handle();
  }

  /** @type {(socket: Socket, data: unknown) => void} */
  #receive(socket, data) {
    const reading = this.#listener.received(data);
    if (!reading) return;
    /** @type {(() => void)[]} */
    const held = [];
    this.#held = held;
    reading.then((finish) => {
      if (this.#held !== held) return;
      this.#held = undefined;
      for (const handle of [finish, ...held]) this.#inTurn(socket, handle);
    });
  }

  #countSecond() {
    this.silence++;
    if (this.isOpen) this.#secondsOpen++;
    if (this.#secondsOpen >= SETTLED_SECONDS) this.#retries = 0;
    const allowed = this.isOpen ? this.patience : OPENING_SECONDS;
    if (this.silence <= allowed || !this.#dialer.reusable) return;
    this.stop(RECONNECT);
    this.#lose(RECONNECT, 'the host went silent');
  }

  /**
   * @param {number} code
   * @param {string} reason
   */
  #lose(code, reason) {
    this.stop();
    const retry = this.#dialer.reusable && shouldRetry(code) && this.#retries < this.#mostRetries;
    const wait = backOff(this.#retries) + (code === TRY_LATER ? RETRY_AFTER_MS : 0);
    if (retry) this.#after(wait, () => this.#retry());
    else this.#retries = 0;
    this.#listener.closed({ code, reason, retry });
  }

  async #retry() {
    this.#retries++;
    if (this.#retries <= RETRIES_UNASKED || this.#retries % UNASKED_EVERY === 0) {
      this.open();
      return;
    }
    let cancelled = false;
    this.#cancel = () => (cancelled = true);
    const answers = await this.#dialer.hostAnswers();
    if (cancelled) return;
    if (answers) this.open();
    else this.#lose(DROPPED, '');
  }

  /**
   * @param {number} ms
   * @param {() => void} action
   */
  #after(ms, action) {
    const timer = setTimeout(action, ms);
    this.#cancel = () => clearTimeout(timer);
  }
}

/**
 * The jitter keeps the players of a restarted host from returning as one.
 * @param {number} retries So far.
 */
function backOff(retries) {
  const most = Math.min(FIRST_BACK_OFF_MS * 2 ** retries, LAST_BACK_OFF_MS);
  return most * (0.5 + Math.random() / 2);
}
