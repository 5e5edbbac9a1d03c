// Makes the samples of a sound from a line that describes it. It needs no browser.

/**
 * A wave that slides between two pitches and fades out.
 * @typedef {object} Tone
 * @property {'sine' | 'triangle' | 'square' | 'sawtooth' | 'noise' | ((seconds: number) => number)} wave
 *   A function returns the sample at each time, from -1 to 1, and does not fade.
 * @property {number | number[]} [hz] The pitch, or [first, last] for a slide. The default is 440. For
 *   noise, this is the cutoff of a low-pass filter.
 * @property {number} seconds The length of one note.
 * @property {number} [gain] From 0 to 1. The default is 0.2.
 * @property {number} [attack] The fade-in time, in seconds.
 * @property {number[]} [notes] Plays the tone at each of these multiples of its pitch, in turn.
 */

export const SAMPLE_RATE = 44100;

const LONGEST_SECONDS = 30;
/** Each note starts when the last has had this share of its time. */
const NOTE_STEP = 0.7;
/** A note dies away to this share of its gain. */
const LAST_LEVEL = 0.02;
/** Takes the edge off a square or a sawtooth. */
const BRIGHTEST_HZ = 5000;

/** @type {Record<string, (phase: number) => number>} phase is from 0 to 1. */
const WAVES = {
  sine: (phase) => Math.sin(2 * Math.PI * phase),
  triangle: (phase) => 4 * Math.abs(phase - 0.5) - 1,
  square: (phase) => (phase < 0.5 ? 1 : -1),
  sawtooth: (phase) => 2 * phase - 1,
  noise: () => 4 * Math.random() - 2, // its filter takes much away
};

/**
 * What is wrong with a tone, or "".
 * @param {Tone} tone
 */
export function faultOf(tone) {
  const { wave, hz = 440, seconds, gain = 0, attack = 0, notes = [1], ...unknown } = Object(tone);
  const [stray] = Object.keys(unknown);
  /** @param {unknown} list */
  const arePositive = (list) =>
    Array.isArray(list) && list.length > 0 && list.every((n) => Number.isFinite(n) && n > 0);
  if (typeof wave !== 'function' && !Object.hasOwn(WAVES, wave)) {
    return `wave is ${JSON.stringify(wave)}, want a function or one of ${Object.keys(WAVES).join(', ')}`;
  }
  if (stray) return `"${stray}" is not one of wave, hz, seconds, gain, attack and notes`;
  if (!arePositive([hz].flat()) || hz.length > 2) return 'hz must be one or two numbers above 0';
  if (!arePositive(notes)) return 'notes must be a list of numbers above 0';
  if (!(gain >= 0 && gain <= 1)) return `gain is ${gain}, want 0 to 1`;
  if (!(attack >= 0)) return `attack is ${attack}, want 0 or more`;
  if (!(seconds > 0 && lengthOf(tone) <= LONGEST_SECONDS * SAMPLE_RATE)) {
    return `seconds is ${seconds}, want above 0, and at most ${LONGEST_SECONDS} for all its notes`;
  }
  return '';
}

/**
 * Mixes tones that start together.
 * @param {Tone[]} tones
 */
export function synthesise(tones) {
  const samples = new Float32Array(Math.max(...tones.map(lengthOf)));
  for (const tone of tones) {
    (tone.notes ?? [1]).forEach((note, i) => {
      const start = Math.floor(NOTE_STEP * i * tone.seconds * SAMPLE_RATE);
      addNote(samples.subarray(start, start + Math.ceil(tone.seconds * SAMPLE_RATE)), tone, note);
    });
  }
  return samples;
}

/** @param {Tone} tone */
function lengthOf({ seconds, notes = [1] }) {
  return Math.ceil(seconds * (1 + NOTE_STEP * (notes.length - 1)) * SAMPLE_RATE);
}

/** @type {(samples: Float32Array, tone: Tone, note: number) => void} */
function addNote(samples, { wave, hz = 440, gain = 0.2, attack = 0.003 }, note) {
  if (typeof wave === 'function') {
    samples.forEach((_, i) => (samples[i] += gain * (wave((note * i) / SAMPLE_RATE) || 0)));
    return;
  }
  const [from, to = from] = [hz].flat();
  const { length } = samples;
  const slide = (to / from) ** (1 / length);
  const decay = LAST_LEVEL ** (1 / length);
  let [pitch, level, phase, once, twice] = [from * note, gain, 0, 0, 0];
  for (let i = 0; i < length; i++) {
    const cutoff = wave === 'noise' ? pitch : BRIGHTEST_HZ;
    const share = Math.min((2 * Math.PI * cutoff) / SAMPLE_RATE, 1);
    once += share * (WAVES[wave](phase) - once); // two low-pass filters in a row
    twice += share * (once - twice);
    // A sudden start or end would click.
    const edge = Math.min(i / (attack * SAMPLE_RATE + 1), (length - 1 - i) / 100, 1);
    samples[i] += twice * level * edge;
    phase = (phase + pitch / SAMPLE_RATE) % 1;
    pitch *= slide;
    level *= decay;
  }
}
