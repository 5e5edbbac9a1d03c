// The core on fake time, against scripted sockets.

import { gzipSync } from 'node:zlib';
import { connect } from '../client/connect.js';

export const FIELD = {
  t: 'map',
  // prettier-ignore
  sectors: [{ pts: [[-50, -50], [50, -50], [50, 50], [-50, 50]], floor: 0, ceil: 9, ft: 1, wt: 0, ct: 3 }],
  spawns: [[0, 0, 0]],
};

export function roster(you, ...ids) {
  return { t: 'roster', you, players: ids.map((id) => ({ id, name: `P${id}`, color: '#ffffff' })) };
}

/** A stock snapshot. A player's fields default to standing at the origin. */
export function encodeSnapshot(tick, players) {
  const frame = new DataView(new ArrayBuffer(4 + 24 * players.length));
  frame.setUint8(0, 2);
  frame.setUint16(1, tick);
  frame.setUint8(3, players.length);
  players.forEach(({ id, x = 0, y = 0, z = 0, vy = 0, ack = 65535, ground = true }, i) => {
    const start = 4 + 24 * i;
    frame.setUint8(start, id);
    [x, y, z, vy].forEach((value, k) => frame.setFloat32(start + 1 + 4 * k, value));
    frame.setUint16(start + 21, ack);
    frame.setUint8(start + 23, Number(ground));
  });
  return frame.buffer;
}

/** A socket that keeps what it is sent. */
export class FakeSocket {
  texts = [];
  inputs = [];
  #mapRead;

  send(data) {
    if (typeof data === 'string') {
      this.texts.push(JSON.parse(data));
      return;
    }
    const frame = new DataView(data);
    const yaw = (frame.getUint16(4) / 65536) * 2 * Math.PI;
    this.inputs.push({ seq: frame.getUint16(1), keys: frame.getUint8(3), yaw, pitch: 0 });
  }

  close(code) {
    this.closed = code;
    this.#mapRead?.();
  }

  /** Sends a map as a host does, and waits until the core has taken it or hung up. */
  sayMap(map) {
    const read = new Promise((resolve) => (this.#mapRead = resolve));
    this.onmessage({ data: gzipSync(JSON.stringify(map)) });
    // Frames are taken in order, so the core measures this empty one once the map is unpacked.
    const marker = Object.defineProperty({}, 'byteLength', { get: this.#mapRead });
    this.onmessage({ data: marker });
    return read;
  }

  say(...messages) {
    for (const message of messages) this.onmessage({ data: JSON.stringify(message) });
  }
}

const EVENTS = ['open', 'close', 'roster', 'full', 'message', 'respawn'];

/**
 * Connects a core. The stage has it, its sockets so far and the newest, the events that it has
 * emitted, and the clock. Plain HTTP gets hostStatus, fails while that is 0, and hangs while it is a promise.
 */
export function stage(t, { Socket = FakeSocket, ownSocket, ...options } = {}) {
  const s = { now: 0, sockets: [], events: [], hostStatus: 404, probes: [] };
  t.mock.timers.enable({ apis: ['setTimeout', 'setInterval'] });
  performance.now = () => s.now; // mock.method would record every call
  t.after(() => delete performance.now);
  t.mock.method(globalThis, 'fetch', async (url) => {
    s.probes.push(url);
    if (!s.hostStatus) throw new TypeError('no answer');
    return { status: await s.hostStatus };
  });

  function WebSocket(url) {
    s.socket = Object.assign(new Socket(), { url });
    s.sockets.push(s.socket);
    return s.socket;
  }
  const where = ownSocket
    ? { socket: new WebSocket() }
    : { url: 'ws://game.test/a?ticket=t', WebSocket };
  s.core = connect({ name: 'Ann', ...where, ...options });
  for (const name of EVENTS) s.core.on(name, (value) => s.events.push([name, value]));

  s.state = () => s.core.status().state;
  s.wait = async (ms) => {
    for (let left = ms; left > 0; left -= 50) {
      const step = Math.min(left, 50);
      s.now += step;
      t.mock.timers.tick(step);
      for (let turn = 0; turn < 8; turn++) await null; // for an answer to a probe
    }
  };
  return s;
}
