// index.js without our renderer, so that a page with a game's own does not download it.

import { createCore } from '../net/core.js';
import { CLIENT_EVENTS, Emitter } from '../net/events.js';
import { mount } from './mount.js';
import { keepSeatAcrossReload } from './reload.js';

/** @import {Client, CreateRenderer, Options} from '../api.js' */

/** @type {(container: HTMLElement, options: Options & {renderer: CreateRenderer}) => Client} */
export function tinyFps(container, options) {
  if (!container?.append) throw new TypeError('tinyFps: the container must be an element');
  const events = new Emitter(CLIENT_EVENTS);
  const { core, session, start } = createCore(options, events);
  const { client, parts, signal } = mount(container, core, events, { renderer: options.renderer });
  if (!parts) return client; // A browser that cannot draw takes no seat.
  if (options.keepSeat) keepSeatAcrossReload(session, options, signal);
  start();
  return client;
}
