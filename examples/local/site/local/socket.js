// One tab's end of a local room. It outlives hosts, and hides their changes.

import { standForHost } from './candidate.js';
import { nameOf, randomId } from './wire.js';

/** @import {RoomMessage, SocketMessage} from './wire.js' */

const CONNECTING = 0;
const OPEN = 1;
const CLOSED = 3;
/** How long those who were refused give the others to take their places again. */
const HEAD_START_MS = 1000;

/**
 * @param {string} text
 * @returns {any}
 */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/**
 * Copies, because a view would be sent with all of its buffer.
 * @param {unknown} data
 */
function bytesOf(data) {
  if (ArrayBuffer.isView(data))
    return new Uint8Array(data.buffer, data.byteOffset, data.byteLength).slice();
  if (data instanceof ArrayBuffer) return new Uint8Array(data);
  throw new TypeError('localSocket: send takes a string, an ArrayBuffer or a view of one');
}

export class LocalSocket {
  binaryType = 'arraybuffer';
  /** @type {((event: Event) => void) | null} */
  onopen = null;
  /** @type {((event: MessageEvent) => void) | null} */
  onmessage = null;
  /** @type {((event: CloseEvent) => void) | null} */
  onclose = null;

  #state = CONNECTING;
  #life = new AbortController();
  #id = randomId();
  #channel = new BroadcastChannel(nameOf('socket', this.#id));
  #host = '';
  /** The latest request of each kind. */
  #asked = { join: '', watch: '' };
  /**
   * The one that a new host must hear.
   * @type {'join' | 'watch'}
   */
  #wish = 'join';
  /**
   * This host's answer to it.
   * @type {'none' | 'full' | 'roster'}
   */
  #answer = 'none';

  /**
   * @param {string} room
   * @param {import('./index.js').Rules} rules
   */
  constructor(room, rules) {
    const { signal } = this.#life;
    this.#channel.onmessage = (event) => this.#receive(event.data);
    // The browser may keep a page that was left, frozen, and the room with it.
    addEventListener('pagehide', () => this.close(1001, 'the page was left'), { signal });
    this.#start(room, rules).catch((error) =>
      this.close(1011, `this tab cannot host the room: ${error.message}`),
    );
  }

  get readyState() {
    return this.#state;
  }

  /**
   * A frame that finds no host is lost, unless it asks for a place.
   * @param {string | ArrayBuffer | ArrayBufferView} frame
   */
  send(frame) {
    const data = typeof frame === 'string' ? frame : bytesOf(frame);
    if (typeof data === 'string') {
      const t = /** @type {unknown} */ (parse(data)?.t);
      if (t === 'join' || t === 'watch') {
        this.#asked[t] = data;
        if (this.#answer !== 'roster') this.#wish = t;
      }
    }
    if (this.#state === OPEN)
      this.#channel.postMessage(
        /** @satisfies {SocketMessage} */ ({ t: 'frame', host: this.#host, data }),
      );
  }

  close(code = 1000, reason = '') {
    if (this.#state === CLOSED) return;
    this.#state = CLOSED;
    this.#channel.close();
    this.#life.abort();
    queueMicrotask(() =>
      this.onclose?.(new CloseEvent('close', { code, reason, wasClean: code === 1000 })),
    );
  }

  /**
   * @param {string} room
   * @param {import('./index.js').Rules} rules
   */
  async #start(room, rules) {
    const { signal } = this.#life;
    const alone = !(await this.#holdLock());
    if (signal.aborted) return;
    if (alone) room = this.#id;
    const channel = new BroadcastChannel(nameOf('room', room));
    const hello = () =>
      channel.postMessage(/** @satisfies {RoomMessage} */ ({ t: 'hello', socket: this.#id }));
    channel.onmessage = (/** @type {MessageEvent<RoomMessage>} */ { data }) =>
      data.t === 'host' && hello();
    signal.addEventListener('abort', () => channel.close());
    hello();
    await standForHost({ room, rules, alone }, signal);
  }

  /**
   * Takes the lock that shows this socket to be alive. False if Web Locks are missing or forbidden.
   * @returns {Promise<boolean>}
   */
  #holdLock() {
    const ended = new Promise((resolve) => this.#life.signal.addEventListener('abort', resolve));
    return new Promise((resolve) => {
      if (!navigator.locks) return resolve(false);
      navigator.locks
        .request(nameOf('socket', this.#id), () => {
          resolve(true);
          return ended;
        })
        .catch(() => resolve(false));
    });
  }

  /** @param {SocketMessage} m */
  #receive(m) {
    if (m.t === 'open') return this.#meet(m.host);
    if (m.host !== this.#host) return;
    if (m.t === 'close') return this.close(m.code, m.reason);
    if (typeof m.data === 'string') this.#note(parse(m.data));
    this.onmessage?.(
      new MessageEvent('message', { data: typeof m.data === 'string' ? m.data : m.data.buffer }),
    );
  }

  /**
   * A spectator who was refused a seat is still a spectator.
   * @param {any} message
   */
  #note(message) {
    if (message?.t === 'full' && this.#answer === 'none') this.#answer = 'full';
    if (message?.t !== 'roster') return;
    this.#answer = 'roster';
    this.#wish = message.you < 0 ? 'watch' : 'join';
  }

  /** @param {string} host */
  #meet(host) {
    const first = this.#state === CONNECTING;
    const refused = this.#answer === 'full';
    this.#state = OPEN;
    this.#host = host;
    this.#answer = 'none';
    const repeat = () => {
      const request = this.#asked[this.#wish];
      if (request && this.#host === host && this.#answer === 'none') this.send(request);
    };
    if (refused) setTimeout(repeat, HEAD_START_MS);
    else repeat();
    if (first) this.onopen?.(new Event('open'));
  }
}
