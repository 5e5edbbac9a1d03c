// Plays a recording from Go's room/replay. api.js has its types. A page that only plays the game loads
// none of this.
//
// replay/file.js reads the file, replay/playback.js hands its frames to a net/world.js on a clock of
// its own, and replay/core.js shows that to the usual picture as a spectator's connection.

import { CLIENT_EVENTS, Emitter, report } from './net/events.js';
import { addBar } from './replay/bar.js';
import { coreOf } from './replay/core.js';
import { readRecording } from './replay/file.js';
import { gameRunner } from './replay/game.js';
import { paceHud } from './replay/hud.js';
import { addKeys } from './replay/keys.js';
import { Playback } from './replay/playback.js';
import { mount } from './ui/mount.js';

/** @import {Client, Replay, ReplayOptions} from './api.js' */

/**
 * Loads a recording, mounts it in a container and starts to play it. If no part of the file can be
 * played, the promise rejects with a message that is fit to show to the viewer.
 * @param {HTMLElement} container
 * @param {ReplayOptions} options
 * @returns {Promise<Client & {replay: Replay}>}
 */
export async function watchReplay(container, options) {
  if (!container?.append) throw new TypeError('watchReplay: the container must be an element');
  if (!options?.file) throw new TypeError('watchReplay: the options must have a file');
  const [recording, renderer] = await Promise.all([
    bytesOf(options.file).then(readRecording),
    rendererOf(options),
  ]);

  const events = new Emitter(CLIENT_EVENTS);
  const playback = new Playback(recording, events);
  const core = coreOf(playback, events);
  const { client, parts, signal } = mount(container, core, events, { renderer, playback });

  /** @type {Replay} */
  const replay = {
    duration: recording.duration / 1000,
    time: () => playback.time / 1000,
    seek: (seconds) => playback.seek(seconds * 1000),
    paused: () => playback.paused,
    pause: (paused = true) => playback.pause(paused),
    speed: () => playback.speed,
    setSpeed: (speed) => playback.setSpeed(speed),
    follow: (id) => parts?.viewpoint.choose(id),
  };
  const viewer = { ...client, replay };
  if (!parts) return viewer;
  addBar(replay, parts, recording.fault);
  addKeys(replay, parts);
  paceHud(viewer);
  if (!options.game) return viewer;

  const runGame = gameRunner(options.game, viewer, parts.overlay);
  async function startGame() {
    await runGame();
    playback.forgetAnnouncedLevel();
    if (!signal.aborted) playback.announce();
  }
  playback.onStaleState = () => void startGame().catch(report);
  try {
    await startGame();
  } catch (error) {
    client.destroy();
    throw error;
  }
  return viewer;
}

/** @param {ReplayOptions} options */
async function rendererOf({ renderer, art }) {
  if (renderer) return renderer;
  const { ourRenderer } = await import('./render/renderer.js');
  return ourRenderer({ art, hurried: true }); // or a seek to another map would wait for its light
}

/** @param {ReplayOptions['file']} file */
async function bytesOf(file) {
  if (file instanceof Blob) return new Uint8Array(await file.arrayBuffer());
  try {
    const answer = await fetch(file);
    if (answer.ok) return new Uint8Array(await answer.arrayBuffer());
    throw new Error(reasonFor(answer));
  } catch (cause) {
    const why = cause instanceof TypeError ? 'the server cannot be reached' : Object(cause).message;
    throw new Error(`The replay cannot be loaded: ${why}.`, { cause });
  }
}

/** @param {Response} refusal */
function reasonFor({ status, headers }) {
  if (status !== 404) return `HTTP ${status}`;
  if (headers.has('Retry-After')) return 'it is not finished yet. Try again when the game is over';
  return 'there is no such replay. The server may have deleted it';
}
