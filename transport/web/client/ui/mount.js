// Puts a picture and controls on a core, whether a host or a replay is behind it.

import { gameAction } from '../input/bindings.js';
import { Controls } from '../input/controls.js';
import { checkListener } from '../net/events.js';
import { Clock } from './clock.js';
import { addCommands } from './commands.js';
import { runLoop } from './loop.js';
import { Overlay } from './overlay.js';
import { openScreen } from './screen.js';
import { Viewpoint } from './viewpoint.js';

/** @import {Client, Core, CreateRenderer} from '../api.js' */
/** @import {Emitter} from '../net/events.js' */
/** @import {Playback} from '../replay/playback.js' */
/** @import {Screen} from './screen.js' */

/**
 * What a client is made of.
 * @typedef {object} Parts
 * @property {Core} core
 * @property {Emitter} events
 * @property {Clock} clock
 * @property {Controls} controls
 * @property {Viewpoint} viewpoint
 * @property {Screen} screen
 * @property {Overlay} overlay
 * @property {Playback} [playback] If a recording is behind the core, and no host.
 */

/**
 * The parts are null if the browser cannot draw, and the client then says so. The signal aborts
 * when the client is destroyed.
 * @param {HTMLElement} container
 * @param {Core} core
 * @param {Emitter} events
 * @param {{renderer: CreateRenderer, playback?: Playback}} options
 * @returns {{client: Client, parts: Parts | null, signal: AbortSignal}}
 */
export function mount(container, core, events, { renderer, playback }) {
  const life = new AbortController();
  const { signal } = life;
  const overlay = new Overlay(container, core, signal);
  const controls = new Controls(overlay, core, signal);
  const viewpoint = new Viewpoint(core);
  let screen;
  try {
    screen = openScreen(overlay.canvas, renderer, signal);
  } catch (error) {
    life.abort(); // The caller gets no client to destroy.
    throw error;
  }
  const clock = new Clock(playback);
  const common = { core, events, clock, controls, viewpoint, overlay, playback };
  addCommands(common, signal);

  const parts = screen ? { ...common, screen } : null;
  if (parts) runLoop(parts, signal);
  else overlay.showUnsupported();

  /** @type {Client} */
  const client = {
    on: (name, listener) => events.on(name, listener),
    id: core.id,
    players: core.players,
    room: core.room,
    send: core.send,
    aim: () => core.aim(viewpoint.targets, viewpoint.actors),
    gear: core.gear,
    view: () => structuredClone(viewpoint.view),
    time: () => clock.time(),
    signal,
    hide: (id, hidden = true) => viewpoint.hide(id, hidden),
    freeze(frozen = true) {
      controls.frozen = frozen;
    },
    action(name, binding, listener) {
      const action = gameAction(name, binding, listener);
      // One may be left out, but one that is given as undefined is a slip. A replay passes on both alike.
      if (arguments.length > 2 && !action.bit && !playback)
        checkListener(listener, `action "${name}"`);
      return controls.actions.add(action);
    },
    focus: () => controls.focus.take(),
    hud: overlay.hud,
    style: (css) => void overlay.style(css),
    destroy() {
      life.abort();
      core.destroy();
    },
  };
  return { client, parts, signal };
}
