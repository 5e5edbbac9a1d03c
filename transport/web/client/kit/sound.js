// Sound, placed in the level and heard from the camera.

import { changeSettings, inUse, settings } from '../input/settings.js';
import { report } from '../net/events.js';
import { wakeOnGestures } from './internal/output.js';
import { faultOf, SAMPLE_RATE, synthesise } from './internal/synth.js';
import { Voices } from './internal/voices.js';

/** @import {Client} from '../api.js' */

/** @typedef {import('./internal/synth.js').Tone} Tone */
/** @typedef {import('./internal/voices.js').PlayOptions} PlayOptions */
/** @typedef {Tone | Tone[] | URL | AudioBuffer} Sound The tones of a list start together. */

const OPTIONS = ['at', 'player', 'actor', 'entity', 'range', 'volume', 'rate', 'loop'];

/** @type {WeakMap<Client['hud'], {signal: AbortSignal, voices: Voices}>} */
const shared = new WeakMap();

/**
 * Returns a function that plays one of the sounds. That function returns another, which stops the
 * sound. The settings dialog gains a volume and a mute.
 *
 * The listener is the camera. Sounds are panned, and muffled from behind, and walls do not block
 * them. At most 24 play at once, and the quietest is stopped first. Until the player's first click,
 * tap or key press, and until a file has loaded, a sound is dropped and a loop waits. A replay plays
 * sounds at its own speed, and is silent while it is paused or seeking.
 * @template {string} Name
 * @param {Client} client
 * @param {Record<Name, Sound>} sounds
 * @returns {(name: Name, options?: PlayOptions) => () => void}
 */
export function addSounds(client, sounds) {
  const buffers = new Map(
    Object.entries(sounds).map(([name, sound]) => [name, prepare(name, sound)]),
  );
  const voices = voicesOf(client);
  inUse.sound = true;
  wakeOnGestures();

  return (name, options = {}) => {
    const buffer = buffers.get(name);
    if (!buffer) throw fault(name, `it is not one of ${[...buffers.keys()].join(', ')}`);
    const stray = Object.keys(options).find((key) => !OPTIONS.includes(key));
    if (stray) throw fault(name, `the option "${stray}" is not one of ${OPTIONS.join(', ')}`);
    return voices.play({ ...options, buffer });
  };
}

/** Toggles the Mute setting, for a game that has a key for it. */
export function toggleMute() {
  changeSettings({ muted: !settings.muted });
}

/**
 * All the sounds of a run of a game share one limit.
 * @param {Client} client
 */
function voicesOf(client) {
  const { hud, signal } = client;
  const known = shared.get(hud);
  const voices = known?.signal === signal ? known.voices : new Voices(client);
  shared.set(hud, { signal, voices });
  return voices;
}

/**
 * A file starts to load now, and tones are made when they are first played.
 * @type {(name: string, sound: Sound) => () => AudioBuffer | undefined}
 */
function prepare(name, sound) {
  /** @type {AudioBuffer | undefined} */
  let buffer;
  if (sound instanceof URL) {
    load(sound).then(
      (loaded) => (buffer = loaded),
      (cause) => report(fault(name, `cannot load ${sound}: ${cause.message}`)),
    );
    return () => buffer;
  }
  if (typeof sound === 'string') throw fault(name, 'pass a file as new URL(path, import.meta.url)');
  if ('getChannelData' in Object(sound)) return () => /** @type {AudioBuffer} */ (sound);
  const tones = /** @type {Tone[]} */ ([sound].flat());
  const problem = tones.length > 0 ? tones.map(faultOf).find(Boolean) : 'its list is empty';
  if (problem) throw fault(name, problem);
  return () => (buffer ??= bufferOf(synthesise(tones)));
}

/** @param {URL} url */
async function load(url) {
  const answer = await fetch(url);
  if (!answer.ok) throw new Error(`HTTP ${answer.status}`);
  // Unlike the page's context, this one needs no gesture.
  return new OfflineAudioContext(1, 1, SAMPLE_RATE).decodeAudioData(await answer.arrayBuffer());
}

/** @param {Float32Array<ArrayBuffer>} samples */
function bufferOf(samples) {
  const buffer = new AudioBuffer({ length: samples.length, sampleRate: SAMPLE_RATE });
  buffer.copyToChannel(samples, 0);
  return buffer;
}

/** @type {(name: string, problem: string) => Error} */
function fault(name, problem) {
  return new TypeError(`tinyFps: sound "${name}": ${problem}`);
}
