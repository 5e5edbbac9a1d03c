// Where a connection's sockets come from.

/** @import {ConnectOptions, Socket, Stats} from '../api.js' */

/**
 * @typedef {object} Dialer
 * @property {() => Socket} open
 * @property {(address: string) => Socket} socketAt How open reaches a ws or wss URL.
 * @property {Stats['transport']} transport Of the latest socket.
 * @property {string} room The room to go back to, if quick play chose it.
 * @property {boolean} reusable Whether open may be called again.
 * @property {() => Promise<boolean>} hostAnswers Finds out without opening a socket.
 * @property {boolean} [asksFirst] Whether even the first retries must wait for that.
 */

// A socket's readyState.
export const CONNECTING = 0;
export const OPEN = 1;
export const CLOSED = 3;

const PROBE_MS = 3000;

/**
 * @param {ConnectOptions} options
 * @returns {Dialer}
 */
export function dialerFor({ socket, url, mayReconnect, WebSocket = globalThis.WebSocket }) {
  if (socket) {
    const open = () => socket;
    const hostAnswers = async () => true;
    return { open, socketAt: open, transport: '', room: '', reusable: false, hostAnswers };
  }
  if (!url) throw new TypeError('tinyFps: the options must have a url or a socket');
  if (!WebSocket) {
    throw new TypeError(
      'tinyFps: there is no global WebSocket; pass an implementation as the option WebSocket',
    );
  }
  const address = () => new URL(url, globalThis.location?.href).href;
  /** @type {Dialer} */
  const dialer = {
    open: () => dialer.socketAt(marked(address(), dialer.room).replace(/^http/, 'ws')),
    // A close follows each error. Node's ws ends the process over one that nobody hears.
    socketAt: (at) => Object.assign(new WebSocket(at), { onerror() {} }),
    transport: 'WebSocket',
    room: '',
    reusable: true,
    hostAnswers: async () =>
      (await answersHttp(address().replace(/^ws/, 'http'), PROBE_MS)) && (mayReconnect?.() ?? true),
    asksFirst: Boolean(mayReconnect),
  };
  return dialer;
}

/**
 * Ends the query with the marks that a hub takes off again: one for the room of a pool to go back
 * to, and one that asks for a refusal that a page can read.
 * @type {(address: string, room: string) => string}
 */
function marked(address, room) {
  const url = new URL(address);
  const lastRoom = room && `_room=${encodeURIComponent(room)}`;
  url.search = [url.search, lastRoom, '_explain'].filter(Boolean).join('&');
  return url.href;
}

/**
 * Any answer will do, except a proxy's word that the host behind it is down. A hub and the page's
 * handler answer "_probe" with 204, so that the console shows no error.
 * @param {string} address
 * @param {number} ms How long to wait for one.
 */
export async function answersHttp(address, ms) {
  try {
    const { origin, pathname } = new URL(address); // the query may hold a ticket that works once
    const { status } = await fetch(`${origin}${pathname}?_probe`, {
      method: 'HEAD',
      mode: 'no-cors',
      cache: 'no-store',
      signal: AbortSignal.timeout(ms),
    });
    return status < 502 || status > 504;
  } catch {
    return false;
  }
}
