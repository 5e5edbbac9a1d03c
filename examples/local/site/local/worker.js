// The host: runs the Go room, and carries its frames to and from the sockets.
// Nothing here passes through the page, whose timers slow down when it is hidden.

import { nameOf, randomId } from './wire.js';

/** @import {Order, Report, RoomMessage, SocketMessage} from './wire.js' */

/**
 * The room's side of host/main.go: Go calls a Conn, and is called through a Peer.
 * @typedef {{send(data: string | Uint8Array): void, close(code: number, reason: string): void}} Conn
 * @typedef {{receive(data: string | Uint8Array): void, disconnect(): void}} Peer
 * @typedef {(conn: Conn) => Peer} Connect
 */

/** @param {Report} message */
const report = (message) => postMessage(message);
/** @param {unknown} error */
const fail = (error) =>
  report({ t: 'failed', why: error instanceof Error ? error.message : String(error) });

/**
 * The room's Every. setInterval would cut 16.67 ms to 16, so each wait aims at
 * the next beat; beats that were missed are skipped, as the room makes them up.
 * @param {number} period In milliseconds.
 * @param {() => void} wake
 */
function every(period, wake) {
  let due = performance.now() + period;
  let timer = setTimeout(beat, period);
  function beat() {
    const now = performance.now();
    due += period * Math.max(1, Math.round((now - due) / period + 1));
    timer = setTimeout(beat, due - now);
    wake();
  }
  return () => clearTimeout(timer);
}

/**
 * Starts an empty room, which costs no time until someone joins.
 * @param {Order['rules']} rules
 * @returns {Promise<Connect>}
 */
async function load({ maxPlayers = 0, inputBurst = 0 }) {
  const [response] = await Promise.all([
    fetch(new URL('./room.wasm', import.meta.url)),
    import(new URL('./wasm_exec.js', import.meta.url).href),
  ]);
  if (!response.ok) throw new Error(`room.wasm: HTTP ${response.status}`);
  const go = new /** @type {any} */ (globalThis).Go();
  // Streaming would fail on a file server that does not know the type.
  const { instance } = await WebAssembly.instantiate(await response.arrayBuffer(), go.importObject);
  return new Promise((ready) => {
    Object.assign(globalThis, { tinyfpsWorker: { maxPlayers, inputBurst, every, ready } });
    go.run(instance).then(() => fail('the room stopped; the console says why'), fail);
  });
}

/**
 * @param {Order} order
 * @param {Connect} connect
 */
function serve({ room, alone }, connect) {
  const host = randomId();
  const lobby = new BroadcastChannel(nameOf('room', room));
  /** @type {Set<string>} */
  const sockets = new Set();

  /** @param {string} id */
  function accept(id) {
    const channel = new BroadcastChannel(nameOf('socket', id));
    const post = (/** @type {SocketMessage} */ message) => channel.postMessage(message);
    sockets.add(id);
    post({ t: 'open', host });
    const peer = connect({
      send: (data) => post({ t: 'frame', host, data }),
      close(code, reason) {
        post({ t: 'close', host, code, reason });
        channel.close();
        sockets.delete(id);
      },
    });
    channel.onmessage = (/** @type {MessageEvent<SocketMessage>} */ { data: m }) =>
      m.t === 'frame' && m.host === host && peer.receive(m.data);
    if (!alone)
      navigator.locks
        .request(nameOf('socket', id), () => sockets.has(id) && peer.disconnect())
        .catch(fail);
  }

  lobby.onmessage = (/** @type {MessageEvent<RoomMessage>} */ { data: m }) =>
    m.t === 'hello' && !sockets.has(m.socket) && accept(m.socket);
  lobby.postMessage(/** @satisfies {RoomMessage} */ ({ t: 'host' }));
  report({ t: 'hosting' });
}

onmessage = (/** @type {MessageEvent<Order>} */ { data: order }) => {
  // A download that fails while another tab hosts must not end this tab's game.
  const early = load(order.rules).catch(() => null);
  const host = async () => {
    serve(order, (await early) ?? (await load(order.rules)));
    await new Promise(() => {}); // The lock goes when the Worker does, so two rooms never overlap.
  };
  (order.alone ? host() : navigator.locks.request(nameOf('host', order.room), host)).catch(fail);
};
