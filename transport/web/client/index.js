// The browser client. api.js has its types. It and connect.js are public; the folders are private.
//
// A key becomes a frame like this:
//   input/keyboard.js       hears "KeyW", if input/focus.js says that the keys are the game's;
//   input/actions.js        holds the action that input/bindings.js gives it: the bit FORWARD;
//   ui/loop.js              each frame, gives the bits that are held to update in net/core.js;
//   net/session.js          has net/predict/ make an input for each step that is due, and sends it;
//   net/predict/predict.js  moves the player by that input at once, with net/physics/;
//   ui/viewpoint.js         puts the camera at that player's eyes;
//   render/renderer.js      draws from there.
// Turning skips the steps: look in input/controls.js turns the predictor's camera as the mouse moves.
// The host's snapshots come back through net/session.js to net/world.js, which gives our own player
// to the predictor to check, and the others to net/interp/.

import { gameAction } from './input/bindings.js';
import { Controls } from './input/controls.js';
import { CORE_EVENTS, createCore } from './net/core.js';
import { Emitter } from './net/events.js';
import { createRenderer } from './render/renderer.js';
import { addCommands } from './ui/commands.js';
import { Loop } from './ui/loop.js';
import { Overlay } from './ui/overlay.js';
import { keepSeatAcrossReload } from './ui/reload.js';
import { Viewpoint } from './ui/viewpoint.js';

/** @import {Client, Options} from './api.js' */

export { connect, Keys } from './connect.js';

/**
 * Mounts the game in a container and joins a room.
 * @param {HTMLElement} container
 * @param {Options} options
 * @returns {Client}
 */
export function tinyFps(container, options) {
  if (!container?.append) throw new TypeError('tinyFps: the container must be an element');
  const events = new Emitter([...CORE_EVENTS, 'fire', 'draw']);
  const { core, session, start } = createCore(options, events);

  const life = new AbortController();
  const { signal } = life;
  const overlay = new Overlay(container, core, signal);
  const controls = new Controls(overlay, core, signal);
  const viewpoint = new Viewpoint(core);
  const renderer = createRenderer(overlay.canvas, signal, options.art);
  addCommands({ core, events, controls, viewpoint, overlay });

  if (renderer) {
    new Loop({ core, events, controls, viewpoint, renderer, overlay }).run(signal);
    if (options.keepSeat) keepSeatAcrossReload(session, options, signal);
    start();
  } else {
    overlay.showUnsupported(); // and take no seat
  }

  return {
    on: (name, listener) => events.on(name, listener),
    id: core.id,
    players: core.players,
    room: core.room,
    send: core.send,
    view: () => structuredClone(viewpoint.view),
    hide: (id, hidden = true) => viewpoint.hide(id, hidden),
    freeze(frozen = true) {
      controls.frozen = frozen;
    },
    action: (name, binding, listener) => controls.actions.add(gameAction(name, binding, listener)),
    focus: () => controls.focus.take(),
    hud: overlay.hud,
    style: (css) => overlay.style(css),
    destroy() {
      life.abort();
      core.destroy();
    },
  };
}
