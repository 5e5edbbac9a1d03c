// The socket: opens it, notices silence, and comes back with back-off. It knows no messages.

import { BackOff } from './backoff.js';
import { CLOSED, OPEN } from './dial.js';
import {
  MALFORMED,
  NO_CODE,
  RECONNECT,
  shouldRetry,
  SUSPENDED,
  TRY_LATER,
} from './proto/reason.js';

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
/** The least that a socket gets to open, before the host is asked beside it. */
const HANG_MS = 900;
const SETTLED_SECONDS = 10; // a connection this old starts the back-off afresh
// Unlike a program, a page gives up in the end, and offers a button.
const RETRIES_IF_NEVER_OPENED = 6;
const GIVE_UP_MS = 150000;

// Firefox holds a new socket back for longer after each one that failed, up to a minute. So after
// the first retries, plain HTTP asks whether a socket is worth opening. Now and then one is
// opened regardless, since a page's policy may forbid the asking.
const RETRIES_UNASKED = 2;
const UNASKED_EVERY_MS = 15000;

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
  /** Cancels the watch on the socket, or the report that none could be made. */
  #cancel = () => {};
  /**
   * The socket's events that wait for the listener to read a message, while it does.
   * @type {(() => void)[] | undefined}
   */
  #held;
  #secondsOpen = 0;
  #hasOpened = false;

  #backOff = new BackOff();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #nextTry;
  /** Changes when the host's answers so far no longer matter. */
  #asking = 0;
  /** The back-off's time when a socket was last opened unasked. */
  #unaskedAt = 0;
  /** Whether the host may have been down since the socket began to open. */
  #mayHang = false;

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
      const timer = setTimeout(
        () => this.#lose(MALFORMED, /** @type {Error} */ (error).message),
        0,
      );
      this.#cancel = () => clearTimeout(timer);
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
    this.#stopTrying();
    this.#release(code);
  }

  /** @param {number} [code] As for stop. */
  #release(code) {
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
      this.#hasOpened = true;
      this.#stopTrying();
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
    if (this.#secondsOpen === SETTLED_SECONDS) this.#startAfresh();
    const allowed = this.isOpen ? this.patience : OPENING_SECONDS;
    if (this.silence <= allowed || !this.#dialer.reusable) return;
    this.#release(RECONNECT);
    this.#lose(RECONNECT, 'the server stopped responding');
  }

  /**
   * @param {number} code
   * @param {string} reason
   */
  #lose(code, reason) {
    // A rolling restart may move a room several times in a row.
    if (code === SUSPENDED) this.#startAfresh();
    const refused = code === TRY_LATER;
    const retry = this.#dialer.reusable && shouldRetry(code) && !this.#hasTriedEnough();
    if (retry && !refused && this.#nextTry) {
      this.#release(); // The next try keeps its time, however long this one took to fail.
    } else {
      this.stop();
      if (retry) this.#planTry(refused);
      else this.#startAfresh();
    }
    this.#listener.closed({ code, reason, retry });
  }

  #hasTriedEnough() {
    const { tries, waited } = this.#backOff;
    return this.#hasOpened ? waited >= GIVE_UP_MS : tries >= RETRIES_IF_NEVER_OPENED;
  }

  #startAfresh() {
    this.#backOff = new BackOff();
    this.#unaskedAt = 0;
  }

  /** @param {boolean} refused */
  #planTry(refused) {
    const pause = this.#backOff.after(refused, this.#hasOpened);
    const tryNow = () => {
      this.#backOff.spend(pause);
      this.#try();
    };
    this.#nextTry = setTimeout(() => {
      if (this.#socket && pause.ms < HANG_MS)
        this.#nextTry = setTimeout(tryNow, HANG_MS - pause.ms);
      else tryNow();
    }, pause.ms);
  }

  /** Plans the next try before this one has ended, since it may hang. */
  #try() {
    const { tries, waited } = this.#backOff;
    const isLast = this.#hasTriedEnough();
    const isEarly = tries <= RETRIES_UNASKED && !this.#dialer.asksFirst;
    this.#nextTry = undefined;
    if (!isLast) this.#planTry(false);
    if (this.#socket) {
      this.#ask();
    } else if (isEarly || isLast || waited - this.#unaskedAt >= UNASKED_EVERY_MS) {
      this.#unaskedAt = waited;
      this.open();
      this.#mayHang = true;
    } else {
      this.#ask();
    }
  }

  /**
   * Opens a socket if the host answers. A browser opens one at a time, so that must replace any
   * that hangs. But one that waits for a host which has answered all along keeps its turn there.
   */
  async #ask() {
    const [asking, socket] = [this.#asking, this.#socket];
    const answers = await this.#dialer.hostAnswers();
    if (asking !== this.#asking || (this.#socket && this.#socket !== socket)) return;
    if (!answers) {
      this.#mayHang = true;
    } else if (!this.#socket || this.#mayHang) {
      this.#release(RECONNECT);
      this.open();
      this.#mayHang = false;
    }
  }

  #stopTrying() {
    clearTimeout(this.#nextTry);
    this.#nextTry = undefined;
    this.#asking++;
  }
}
