// The kit's sound, on a stand-in for Web Audio. test/browser/kit.test.js listens to the real one.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { hear } from '../client/kit/internal/hearing.js';
import { SAMPLE_RATE, synthesise } from '../client/kit/internal/synth.js';
import { MOST_VOICES } from '../client/kit/internal/voices.js';
import { addSounds } from '../client/kit/sound.js';
import { CLIENT_EVENTS, Emitter } from '../client/net/events.js';
import { setGlobals } from './globals.js';

const BEEP = { wave: 'sine', seconds: 0.01 };
const VIEW = { id: 3, eye: [0, 0, 0], yaw: 0, pitch: 0 };

let contexts = 0;
/** The sources that have started and not stopped. */
const sounding = new Set();

class AudioContext {
  number = ++contexts;
  state = 'running';
  sampleRate = SAMPLE_RATE;
}

class AudioNode {
  constructor(context, options) {
    this.context = context;
    for (const [name, value] of Object.entries(options)) {
      this[name] = { value, setTargetAtTime: (target) => (this[name].value = target) };
    }
  }
  connect = (next) => (this.next = next);
  start = () => sounding.add(this);
  stop = () => sounding.delete(this);
}

function listen(t, replay) {
  const page = new EventTarget();
  const nodes = ['AudioBufferSource', 'BiquadFilter', 'StereoPanner', 'Gain', 'DynamicsCompressor'];
  setGlobals(t, {
    AudioContext,
    AudioBuffer: class {
      copyToChannel() {}
    },
    addEventListener: page.addEventListener.bind(page),
    ...Object.fromEntries(nodes.map((name) => [`${name}Node`, AudioNode])),
  });
  const events = new Emitter(CLIENT_EVENTS);
  const life = new AbortController();
  t.after(() => life.abort());
  const client = {
    on: events.on.bind(events),
    view: () => VIEW,
    hud: {},
    signal: life.signal,
    replay,
  };
  const play = addSounds(client, { beep: BEEP });
  page.dispatchEvent(new Event('keydown'));
  const frame = (...actors) => events.emit('draw', { players: [], actors, entities: [] });
  return { client, events, life, play, frame };
}

const heard = () =>
  [...sounding].map(({ playbackRate, next: { next: panner } }) => ({
    rate: playbackRate.value,
    side: Math.sign(Math.round(10 * panner.pan.value)) + 0,
    gain: panner.next.gain.value,
  }));
const all = (field) => heard().map((voice) => voice[field]);

test('a tone has its pitch, its length and its gain, and ends without a click', () => {
  for (const wave of ['sine', 'triangle', 'square', 'sawtooth']) {
    const samples = synthesise([{ wave, hz: 200, seconds: 0.5, gain: 0.5 }]);
    const falls = samples.filter((sample, i) => sample < 0 && samples[i - 1] >= 0).length;
    const peak = samples.reduce((a, b) => Math.max(a, b));
    assert.equal(samples.length, SAMPLE_RATE / 2);
    assert.ok(Math.abs(falls - 100) <= 1, `${wave} has ${falls} cycles`);
    assert.ok(peak > 0.4 && peak <= 0.5);
    assert.equal(samples.at(-1), 0);
  }
});

test('a sound is on its own side however the listener turns, quieter afar, and duller behind', () => {
  for (const yaw of [0, 1, -2.5]) {
    const from = (angle, metres) =>
      hear(
        { ...VIEW, yaw },
        [-metres * Math.sin(yaw + angle), 0, -metres * Math.cos(yaw + angle)],
        8,
      );
    assert.ok(from(Math.PI / 2, 8).pan < -0.8 && from(-Math.PI / 2, 8).pan > 0.8);
    assert.ok(Math.abs(from(0, 8).gain - 0.5) < 1e-9 && from(0, 80).gain < 0.1);
    assert.ok(from(Math.PI, 8).cutoff < from(0, 8).cutoff / 4);
  }
  assert.equal(hear(VIEW, [NaN, 0, 0], 8).gain, 0);
});

test('a sound follows an actor, and a loop is silent while that is out of sight', (t) => {
  const { play, frame } = listen(t);
  const at = (x) => ({ id: 7, x, y: 0, z: 0, shape: { eye: 1 } });
  frame(at(5));
  play('beep', { actor: 7 });
  const stop = play('beep', { actor: 7, loop: true });
  play('beep', { player: VIEW.id, at: [9, 0, 0] });
  assert.deepEqual(all('side'), [1, 1, 0]);
  frame(at(-5));
  assert.deepEqual(all('side'), [-1, -1, 0]);
  frame();
  assert.deepEqual(all('gain').map(Boolean), [true, false, true]);
  stop();
  assert.equal(sounding.size, 2);
});

test('the quietest voices give way, and all end with the run of the game', (t) => {
  const { play, life } = listen(t);
  for (let i = 0; i < 200; i++) play('beep', { at: [i % 2 ? 1 : -40, 0, 0] });
  assert.deepEqual(all('side'), Array(MOST_VOICES).fill(1));
  life.abort();
  assert.equal(sounding.size, 0);
  assert.equal(contexts, 1);
});

test("sound follows a replay's speed and pauses, and is silent through a seek", (t) => {
  const replay = { speed: () => 0.25, paused: () => false };
  const { play, frame, events } = listen(t, replay);
  play('beep');
  play('beep', { loop: true });
  assert.deepEqual(all('rate'), [0.25, 0.25]);
  replay.paused = () => true;
  frame();
  assert.deepEqual([...all('rate'), ...all('gain')], [0, 0, 0, 0]);

  Object.assign(replay, { speed: () => 8, paused: () => false });
  events.emit('open');
  play('beep'); // for the state that a seek brings,
  frame();
  play('beep'); // and for the entities of its first frame
  assert.equal(sounding.size, 0);
  frame();
  frame();
  assert.deepEqual(all('rate'), [8]); // the loop is back
});

test('a slip in a sound is named', (t) => {
  const { client, play } = listen(t);
  for (const [sound, words] of [
    [{ ...BEEP, wave: 'saw' }, /"x": wave is "saw", want/],
    [{ wave: 'sine' }, /seconds is undefined/],
    [{ ...BEEP, seconds: 400 }, /at most 30/],
    [{ ...BEEP, hz: [100, 0] }, /hz must be/],
    [{ ...BEEP, volume: 1 }, /"volume" is not one of/],
    ['door.wav', /new URL/],
    [[], /empty/],
    [undefined, /wave is undefined/],
  ]) {
    assert.throws(() => addSounds(client, { x: sound }), words);
  }
  assert.throws(() => play('boop'), /"boop": it is not one of beep/);
  assert.throws(() => play('beep', [1, 2, 3]), /the option "0" is not one of at/);
});
