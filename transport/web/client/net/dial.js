// Where a connection's sockets come from.

/** @import {Options, Socket} from '../api.js' */

/**
 * @typedef {object} Dialer
 * @property {() => Socket} open
 * @property {boolean} reusable Whether open may be called again.
 * @property {() => Promise<boolean>} hostAnswers Finds out without opening a socket.
 */

const PROBE_MS = 3000;

/**
 * @param {Options} options
 * @returns {Dialer}
 */
export function dialerFor({ socket, url, WebSocket = globalThis.WebSocket }) {
  if (socket) return { open: () => socket, reusable: false, hostAnswers: async () => true };
  if (!url) throw new TypeError('tinyFps: give a url or a socket');
  if (!WebSocket) {
    throw new TypeError('tinyFps: there is no WebSocket here; give one as the option WebSocket');
  }
  const address = () => new URL(url, globalThis.location?.href).href;
  return {
    open: () => new WebSocket(address().replace(/^http/, 'ws')),
    reusable: true,
    hostAnswers: () => answersHttp(address().replace(/^ws/, 'http')),
  };
}

/**
 * Any answer will do, except a proxy's word that the host behind it is down.
 * @param {string} address
 */
async function answersHttp(address) {
  try {
    const { origin, pathname } = new URL(address); // the query may hold a ticket that works once
    const { status } = await fetch(origin + pathname, {
      method: 'HEAD',
      mode: 'no-cors',
      cache: 'no-store',
      signal: AbortSignal.timeout(PROBE_MS),
    });
    return status < 502 || status > 504;
  } catch {
    return false;
  }
}
