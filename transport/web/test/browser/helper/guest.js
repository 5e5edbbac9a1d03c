// Other players, who cost no page: each is the client's core, run in Node.

import { once } from 'node:events';
import WebSocket from 'ws';
import { connect } from '../../../client/connect.js';
import { eventually } from './wait.js';

const UPDATE_MS = 30;
const NORMAL = 1000;

/**
 * Joins the room at an http or ws URL with connect's options, and waits for a place. Returns the
 * core with two more members: keys, the bits that it holds, and frame, from its latest update.
 */
export async function guest(t, url, options) {
  const core = Object.assign(connect({ url, WebSocket, ...options }), { keys: 0 });
  const timer = setInterval(() => (core.frame = core.update(core.keys)), UPDATE_MS);
  t.after(() => {
    clearInterval(timer);
    core.destroy();
  });
  await eventually(() => (options?.watch ? core.frame?.level : core.frame?.self));
  return core;
}

/**
 * Seats a player for each name, who does nothing and reads nothing, and so costs far less than a
 * guest. Returns a function that has them all leave.
 */
export async function crowd(t, url, names) {
  const sockets = names.map(() => new WebSocket(url.replace(/^http/, 'ws')));
  t.after(() => sockets.forEach((socket) => socket.terminate()));
  await Promise.all(
    sockets.map(async (socket, i) => {
      socket.on('error', () => {}); // The host may end first.
      await once(socket, 'open');
      socket.send(JSON.stringify({ t: 'join', name: names[i] }));
      await once(socket, 'message');
    }),
  );
  return () => sockets.forEach((socket) => socket.close(NORMAL));
}
