// Other players, who cost no page: each is the client's core, run in Node.

import WebSocket from 'ws';
import { connect } from '../../../client/connect.js';
import { eventually } from './wait.js';

const UPDATE_MS = 30;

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
