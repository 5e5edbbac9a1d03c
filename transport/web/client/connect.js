// The client without rendering or controls, for a custom front end. It needs no DOM, so it runs in a page, a worker and
// Node. api.js has its types.

import { createCore } from './net/core.js';
import { CORE_EVENTS, Emitter } from './net/events.js';
import { BACK, FORWARD, JUMP, LEFT, RIGHT, SPRINT } from './net/proto/input.js';

/** @import {ConnectOptions, Core} from './api.js' */

/** The key bits that update accepts. */
export const Keys = Object.freeze({
  forward: FORWARD,
  back: BACK,
  left: LEFT,
  right: RIGHT,
  jump: JUMP,
  sprint: SPRINT,
});

/**
 * Joins a room. No event fires before connect returns, so listeners can be added afterwards.
 * @param {ConnectOptions} options
 * @returns {Core}
 */
export function connect(options) {
  const { core, start } = createCore(options, new Emitter(CORE_EVENTS));
  start();
  return core;
}
