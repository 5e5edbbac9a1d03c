// The sounds, as tones for the kit to synthesise.

/** @import {Tone} from '../kit/sound.js' */

/** @type {(wave: Tone['wave'], from: number, to: number, seconds: number, gain: number, more?: Partial<Tone>) => Tone} */
const tone = (wave, from, to, seconds, gain, more) => ({
  wave,
  hz: [from, to],
  seconds,
  gain,
  ...more,
});

/** @type {Record<string, Tone[]>} */
// prettier-ignore
export const SOUNDS = {
  rifle: [tone('noise', 5000, 600, 0.12, 0.3), tone('triangle', 220, 60, 0.1, 0.3)],
  shotgun: [tone('noise', 4000, 200, 0.45, 0.4), tone('sine', 130, 40, 0.3, 0.3)],
  launcher: [tone('sine', 260, 70, 0.22, 0.5), tone('noise', 900, 200, 0.2, 0.3)],
  reload: [tone('noise', 3000, 5000, 0.16, 0.12, { notes: [1, 0.4, 1.3] })],
  switch: [tone('noise', 2000, 4000, 0.08, 0.12)],
  click: [tone('square', 1400, 900, 0.03, 0.1)],
  dash: [tone('noise', 400, 2500, 0.3, 0.8, { attack: 0.08 })],
  blast: [tone('noise', 2200, 50, 1.1, 0.5), tone('sine', 90, 28, 0.7, 0.35)],

  body: [tone('triangle', 500, 300, 0.05, 0.12)],
  head: [tone('sine', 1760, 1700, 0.16, 0.16)],
  armour: [tone('square', 2600, 1900, 0.05, 0.04)],
  hurt: [tone('sawtooth', 150, 60, 0.25, 0.35), tone('noise', 900, 200, 0.15, 0.3)],
  took: [tone('triangle', 660, 660, 0.1, 0.22, { notes: [1, 1.26, 1.5] })],
  rest: [tone('triangle', 330, 330, 0.3, 0.25, { notes: [1, 1.26, 1.5, 2] })],
  horn: [tone('sawtooth', 98, 96, 0.9, 0.35, { attack: 0.15, notes: [1, 1.19] })],

  'ghoul windUp': [tone('sawtooth', 420, 900, 0.4, 0.6, { attack: 0.06 }), tone('noise', 3000, 6000, 0.4, 0.15)],
  'ghoul strike': [tone('noise', 5000, 700, 0.18, 0.3)],
  'ghoul die': [tone('sawtooth', 520, 110, 0.4, 0.22), tone('noise', 900, 150, 0.2, 0.3)],
  'gazer windUp': [tone('sine', 500, 700, 0.2, 0.4, { notes: [1, 1.2, 1.45, 1.75, 2.1] })],
  'gazer strike': [tone('noise', 600, 2400, 0.35, 0.45)],
  'gazer die': [tone('square', 1300, 160, 0.55, 0.18)],
  'brute windUp': [tone('sawtooth', 60, 115, 1.3, 0.9, { attack: 0.2 }), tone('noise', 300, 900, 1.2, 0.5, { attack: 0.2 })],
  'brute strike': [tone('sine', 90, 40, 0.22, 0.8, { notes: [1, 0.9, 1, 0.9, 1, 0.9] })],
  'brute recover': [tone('noise', 700, 300, 0.5, 0.9, { attack: 0.1, notes: [1, 0.8, 0.7] })],
  'brute die': [tone('sawtooth', 120, 30, 1.6, 0.7), tone('noise', 500, 50, 1.4, 0.5)],
};
