// The browser client. api.js has its types. It, connect.js and replay.js are public; the folders
// are private.
//
// net/core.js makes the half that needs no page, and ui/mount.js puts the other on it. Then a key
// becomes a frame like this:
//   input/keyboard.js       hears "KeyW", if input/focus.js says that the keys are the game's;
//   input/actions.js        holds the action that input/bindings.js gives it: the bit FORWARD;
//   input/controls.js       in each frame of ui/loop.js, gives the held bits to update in net/core.js;
//   net/session.js          has net/predict/ make an input for each step that is due, and sends it;
//   net/predict/predict.js  moves the player by that input at once, with net/physics/;
//   ui/viewpoint.js         puts the camera at that player's eyes;
//   ui/picture.js           makes a picture from there, to which a game adds through ui/scene.js;
//   render/renderer.js      draws it, unless the game has a renderer of its own.
// Turning skips the steps: as the mouse moves, input/controls.js turns the predictor's camera.
// The host's snapshots come back through net/session.js to net/world.js, which gives our own player
// to the predictor to check, and the others to net/interp/.

import { ourRenderer } from './render/renderer.js';
import { tinyFps as mountClient } from './ui/client.js';

/** @import {Client, Options} from './api.js' */

/**
 * Mounts the game in a container and joins a room.
 * @param {HTMLElement} container
 * @param {Options} options
 * @returns {Client}
 */
export function tinyFps(container, options) {
  const renderer = options?.renderer ?? ourRenderer({ art: options?.art });
  return mountClient(container, { ...options, renderer });
}
