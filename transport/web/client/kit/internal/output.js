// The page's one audio context, and the sounds that go into it.

import { settings } from '../../input/settings.js';

/** @import {Heard} from './hearing.js' */

/** A change takes about this many seconds, since a sudden one would click. */
const GLIDE = 0.015;

/** @type {{context: AudioContext, input: AudioNode} | undefined} */
let output;

function wake() {
  if (!output) {
    const context = new AudioContext();
    const input = new DynamicsCompressorNode(context, { threshold: -6, knee: 6 }); // or many would clip
    input.connect(context.destination);
    output = { context, input };
  }
  if (output.context.state !== 'running') output.context.resume().catch(() => {}); // the next gesture may do
}

/** Browsers allow sound only after a gesture, and a phone stops it again for a call. */
export function wakeOnGestures() {
  if (!globalThis.AudioContext) return;
  for (const name of ['pointerup', 'keydown']) addEventListener(name, wake, { capture: true });
}

export function canPlay() {
  // The click that left the lobby counts, and so may a gamepad's button, which has no event.
  if (!output && globalThis.AudioContext && navigator.userActivation?.hasBeenActive) wake();
  return output?.context.state === 'running';
}

/** The player's volume as a gain. The ear hears a square as about even. */
export const masterGain = () => (settings.muted ? 0 : settings.volume ** 2);

/** One sound as it plays. Make one only if canPlay. */
export class Speaker {
  #source;
  #filter;
  #panner;
  #level;

  /**
   * @param {AudioBuffer} buffer
   * @param {Heard & {rate: number}} heard
   * @param {{loop: boolean, onended: () => void}} options
   */
  constructor(buffer, { gain, pan, cutoff, rate }, { loop, onended }) {
    const { context, input } = /** @type {NonNullable<typeof output>} */ (output);
    this.#source = new AudioBufferSourceNode(context, { buffer, loop, playbackRate: rate });
    this.#filter = new BiquadFilterNode(context, { frequency: this.#playable(cutoff) });
    this.#panner = new StereoPannerNode(context, { pan });
    this.#level = new GainNode(context, { gain });
    this.#source.connect(this.#filter).connect(this.#panner).connect(this.#level).connect(input);
    this.#source.onended = () => {
      this.#level.disconnect();
      onended();
    };
    this.#source.start();
  }

  /** @param {Heard & {rate: number}} heard */
  set({ gain, pan, cutoff, rate }) {
    const now = this.#source.context.currentTime;
    this.#source.playbackRate.value = rate;
    this.#filter.frequency.setTargetAtTime(this.#playable(cutoff), now, GLIDE);
    this.#panner.pan.setTargetAtTime(pan, now, GLIDE);
    this.#level.gain.setTargetAtTime(gain, now, GLIDE);
  }

  stop() {
    const now = this.#source.context.currentTime;
    this.#level.gain.setTargetAtTime(0, now, GLIDE);
    this.#source.stop(now + 4 * GLIDE);
  }

  /**
   * A headset may run at a low rate.
   * @param {number} hz
   */
  #playable(hz) {
    return Math.min(hz, this.#source.context.sampleRate / 2);
  }
}
