// Synthesised sounds, so that the game needs no audio files. M turns them off and on.

import { along, distance, facing } from './space.js';

/** @import {Client, Point} from 'tinyfps' */

/**
 * A wave that slides between two pitches, or noise whose filter does. With notes, it is played once
 * for each of those multiples of its pitch, one after another.
 * @typedef {{wave: OscillatorType | 'noise', hz: number[], seconds: number, gain: number, notes?: number[]}} Sound
 */

/** @satisfies {Record<string, Sound>} */
const SOUNDS = {
  launch: { wave: 'noise', hz: [3200, 300], seconds: 0.45, gain: 0.35 },
  blast: { wave: 'noise', hz: [1100, 50], seconds: 0.9, gain: 0.9 },
  empty: { wave: 'square', hz: [160, 120], seconds: 0.05, gain: 0.06 },
  hit: { wave: 'triangle', hz: [1300, 1300], seconds: 0.09, gain: 0.2 },
  kill: { wave: 'triangle', hz: [880, 880], seconds: 0.12, gain: 0.2, notes: [1, 1.5] },
  death: { wave: 'sawtooth', hz: [220, 40], seconds: 0.8, gain: 0.15 },
  pickup: { wave: 'sine', hz: [520, 1040], seconds: 0.16, gain: 0.18 },
  chat: { wave: 'sine', hz: [990, 990], seconds: 0.08, gain: 0.1 },
  flag: { wave: 'triangle', hz: [587, 587], seconds: 0.18, gain: 0.18, notes: [1, 0.75] },
  taken: { wave: 'triangle', hz: [523, 523], seconds: 0.14, gain: 0.22, notes: [1, 1.25, 1.5] },
  alarm: { wave: 'square', hz: [660, 620], seconds: 0.2, gain: 0.07, notes: [1, 0.75, 1, 0.75] },
  scored: { wave: 'square', hz: [392, 392], seconds: 0.2, gain: 0.08, notes: [1, 1.25, 1.5, 2, 2] },
  conceded: { wave: 'square', hz: [330, 320], seconds: 0.3, gain: 0.07, notes: [1, 0.94, 0.75] },
  round: { wave: 'triangle', hz: [262, 262], seconds: 0.35, gain: 0.2, notes: [1, 1.5, 2] },
};

/** A sound from this far off is half as loud. */
const HALF_METRES = 9;

// These outlast a run of the game, which a replay may start again.
/** @type {AudioContext | undefined} */
let audio;
/** @type {AudioBuffer | undefined} */
let noise;
let muted = false;
const wake = () => (audio ??= new AudioContext()).resume();

/**
 * Returns a function that plays a sound, from a place in the level if it is given one.
 * @type {(client: Client) => (name: keyof typeof SOUNDS, at?: Point) => void}
 */
export function createSounds(client) {
  client.action('mute', { key: 'KeyM' }, (down) => down && (muted = !muted));

  // Browsers allow sound only after a gesture, and a phone stops it again for a call.
  for (const gesture of ['pointerup', 'keydown']) {
    addEventListener(gesture, wake, { capture: true });
  }

  return (name, at) => {
    if (muted || audio?.state !== 'running') return;
    noise ??= createNoise(audio);
    const { eye, yaw } = client.view();
    const metres = at ? distance(at, eye) : 0;
    const [x, , z] = along(at ?? eye, eye, -1);
    const right = facing(yaw - Math.PI / 2, 0);
    const pan = (x * right[0] + z * right[2]) / (metres + 2);
    const output = new GainNode(audio, { gain: HALF_METRES / (HALF_METRES + metres) });
    output.connect(new StereoPannerNode(audio, { pan })).connect(audio.destination);
    playInto(output, SOUNDS[name], noise);
  };
}

/** @param {AudioContext} audio */
function createNoise(audio) {
  const buffer = audio.createBuffer(1, audio.sampleRate, audio.sampleRate);
  const samples = buffer.getChannelData(0);
  for (let i = 0; i < samples.length; i++) samples[i] = 2 * Math.random() - 1;
  return buffer;
}

/** @type {(output: AudioNode, sound: Sound, noise: AudioBuffer) => void} */
function playInto(output, { wave, hz: [from, to], seconds, gain, notes = [1] }, noise) {
  const audio = output.context;
  notes.forEach((note, i) => {
    const start = audio.currentTime + 0.7 * seconds * i;
    const end = start + seconds;
    const source =
      wave === 'noise'
        ? new AudioBufferSourceNode(audio, { buffer: noise })
        : new OscillatorNode(audio, { type: wave });
    const filter = new BiquadFilterNode(audio, { frequency: 4000 });
    const { frequency } = source instanceof OscillatorNode ? source : filter;
    frequency.setValueAtTime(from * note, start).exponentialRampToValueAtTime(to * note, end);
    const envelope = new GainNode(audio);
    envelope.gain.setValueAtTime(gain, start).exponentialRampToValueAtTime(gain / 50, end);
    source.connect(filter).connect(envelope).connect(output);
    source.start(start);
    source.stop(end);
  });
}
