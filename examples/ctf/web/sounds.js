// Synthesised sounds, so that the game needs no audio files.

/** @satisfies {Record<string, import('../kit/sound.js').Sound>} */
export const SOUNDS = {
  launch: { wave: 'noise', hz: [3200, 300], seconds: 0.45, gain: 0.35 },
  blast: { wave: 'noise', hz: [1100, 50], seconds: 0.9, gain: 1 },
  empty: { wave: 'square', hz: [160, 120], seconds: 0.05, gain: 0.06 },
  hit: { wave: 'triangle', hz: 1300, seconds: 0.09 },
  kill: { wave: 'triangle', hz: 880, seconds: 0.12, notes: [1, 1.5] },
  death: { wave: 'sawtooth', hz: [220, 40], seconds: 0.8, gain: 0.15 },
  pickup: { wave: 'sine', hz: [520, 1040], seconds: 0.16 },
  chat: { wave: 'sine', hz: 990, seconds: 0.08, gain: 0.1 },
  flag: { wave: 'triangle', hz: 587, seconds: 0.18, notes: [1, 0.75] },
  taken: { wave: 'triangle', hz: 523, seconds: 0.14, notes: [1, 1.25, 1.5] },
  alarm: { wave: 'square', hz: [660, 620], seconds: 0.2, gain: 0.07, notes: [1, 0.75, 1, 0.75] },
  scored: { wave: 'square', hz: 392, seconds: 0.2, gain: 0.08, notes: [1, 1.25, 1.5, 2, 2] },
  conceded: { wave: 'square', hz: [330, 320], seconds: 0.3, gain: 0.07, notes: [1, 0.94, 0.75] },
  round: { wave: 'triangle', hz: 262, seconds: 0.35, notes: [1, 1.5, 2] },
};
