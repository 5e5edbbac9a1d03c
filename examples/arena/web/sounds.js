// A few synthesised sounds, so that the game needs no audio files.

/** @type {Record<string, [wave: OscillatorType, fromHz: number, toHz: number, seconds: number]>} */
const SOUNDS = {
  shot: ['sawtooth', 1100, 55, 0.4],
  kill: ['triangle', 880, 1760, 0.25],
  headshot: ['triangle', 1320, 2640, 0.3],
  whoosh: ['sine', 180, 520, 0.15],
  death: ['square', 170, 35, 0.7],
  round: ['triangle', 330, 660, 0.6],
};

/** @type {AudioContext | undefined} It outlasts a run of the game, which a replay may start again. */
let audio;
const wake = () => (audio ??= new AudioContext()).resume();

/** @returns {(name: string, volume?: number) => void} */
export function createSounds() {
  // Browsers allow sound only after a gesture, and a phone stops it again for a call.
  for (const gesture of ['pointerup', 'keydown']) {
    addEventListener(gesture, wake, { capture: true });
  }

  return (name, volume = 1) => {
    if (audio?.state !== 'running') return;
    const [type, from, to, seconds] = SOUNDS[name];
    const start = audio.currentTime;
    const end = start + seconds;
    const tone = new OscillatorNode(audio, { type });
    const level = new GainNode(audio);
    tone.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, end);
    level.gain.setValueAtTime(0.12 * volume, start).exponentialRampToValueAtTime(0.001, end);
    tone.connect(level).connect(audio.destination);
    tone.start();
    tone.stop(end);
  };
}
