// Plays the recording that every release must open. REPLAY=FILE puts another through the test of seeks.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { deflateSync } from 'node:zlib';
import { CORE_EVENTS, Emitter } from '../client/net/events.js';
import { coreOf } from '../client/replay/core.js';
import { readRecording } from '../client/replay/file.js';
import { paceHud } from '../client/replay/hud.js';
import { Playback } from '../client/replay/playback.js';
import { Clock } from '../client/ui/clock.js';

// room/replay/match_test.go has its script.
const FIXTURE = readFileSync(new URL('../../../room/replay/testdata/v1.replay', import.meta.url));
const HEAD = Buffer.from('tinyfps replay\n\x01');
/** No frame ends just on a tick, where rounding would decide what has happened. */
const FRAME_MS = 16.123;

/** A viewer, who keeps the game's messages as a game would. */
function watch(recording) {
  const events = new Emitter(CORE_EVENTS);
  const playback = new Playback(recording, events);
  const core = coreOf(playback, events);
  const heard = [];
  const latest = {};
  core.on('message', (message) => {
    heard.push(message.t);
    latest[message.t] = message;
  });
  let now = 0;
  const frame = (elapsed = 0) => core.update(0, (now += elapsed));
  frame();
  return { playback, core, heard, latest, frame };
}

const floorsOf = (level) => level.sectors.map((_, i) => level.heights(i).floor);
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

test('the first version plays: its maps, movers, entities and states', async () => {
  const recording = await readRecording(FIXTURE);
  assert.equal(recording.fault, '');
  assert.equal(Math.round(recording.duration / 1000), 8);
  const { playback, core, latest, frame } = watch(recording);
  const at = (seconds) => {
    playback.seek(seconds * 1000);
    return frame();
  };

  assert.deepEqual(
    at(7.5).others.map(({ name }) => name),
    ['Ann', 'Bob'],
  );
  assert.deepEqual([latest.score.red, latest.phase.name], [7, 'second']);
  assert.ok(Math.abs(frame().entities[0].x - 8) < 0.2); // a rocket, 1.5 s on at 4 m/s
  assert.ok(frame().level.sectors.length > 2);

  const { level, entities } = at(2.5);
  assert.ok(Math.abs(level.heights(1).floor - 1) < 0.1); // half way up
  assert.deepEqual([entities[0].kind, entities[0].x, entities[0].follows], ['flag', 6, -1]);
  assert.deepEqual([latest.score.red, latest.phase.name, core.players().length], [2, 'first', 3]);
  assert.equal(at(4).entities[0].follows, 1);
});

test("the release's replay plays whole, from its first frame to its last", async () => {
  const recording = await readRecording(FIXTURE);
  const { playback, core, heard, frame } = watch(recording);
  const maps = [];
  const kinds = new Set();
  core.on('level', (level) => maps.push(level));
  while (!playback.paused) for (const { kind } of frame(FRAME_MS).entities) kinds.add(kind);

  // Go's reader finds the same numbers. The first snapshot is part of the seek to the start.
  assert.deepEqual([recording.entries.length, 1 + core.stats().snapshots], [295, 269]);
  assert.equal(maps.length, 1, 'the change of map');
  assert.deepEqual([...kinds], ['flag', 'rocket']);
  assert.deepEqual(
    heard.filter((type) => type !== 'score'),
    ['phase', 'taken', 'phase'],
  );
});

test('a seek shows what steady play showed at that moment', async (t) => {
  const file = process.env.REPLAY ? readFileSync(process.env.REPLAY) : FIXTURE;
  const recording = await readRecording(file);
  const steady = watch(recording);
  const moments = [];
  const every = Math.ceil(recording.duration / FRAME_MS / 1000);
  for (let n = 0; !steady.playback.paused; n++) {
    const { level, others, entities } = steady.frame(FRAME_MS);
    if (n % every !== 0) continue;
    const { time } = steady.playback;
    const told = { ...steady.latest };
    moments.push({ time, others, entities, told, floors: floorsOf(level) });
  }

  const seeker = watch(recording);
  const worst = { players: 0, entities: 0, floors: 0 };
  const note = (what, metres) => (worst[what] = Math.max(worst[what], metres));
  const plain = ({ id, name, color, kind, follows, state }) => [
    id,
    name,
    color,
    kind,
    follows,
    state,
  ];
  for (let i = 0; i < moments.length; i++) {
    const want = moments[(i * 7919) % moments.length]; // to and fro
    seeker.heard.length = 0;
    seeker.playback.seek(want.time);
    const { level, others, entities } = seeker.frame();
    assert.ok(seeker.heard.length > 0);
    for (const type of seeker.heard) assert.deepEqual(seeker.latest[type], want.told[type]);
    assert.deepEqual(others.map(plain), want.others.map(plain));
    assert.deepEqual(entities.map(plain), want.entities.map(plain));
    others.forEach((other, n) => note('players', apart(other, want.others[n])));
    entities.forEach((entity, n) => note('entities', apart(entity, want.entities[n])));
    floorsOf(level).forEach((floor, n) => note('floors', Math.abs(floor - want.floors[n])));
  }
  t.diagnostic(`over ${moments.length} seeks, the most metres apart: ${JSON.stringify(worst)}`);
  assert.ok(Math.max(...Object.values(worst)) < 0.05);
});

test('a seek tells of states, and not of what happened on the way', async () => {
  const { playback, heard, frame } = watch(await readRecording(FIXTURE));
  heard.length = 0;
  playback.seek(3500);
  assert.deepEqual(heard, ['phase', 'score']);
  playback.seek(2500);
  frame(500);
  frame(500);
  assert.ok(heard.includes('taken'));
});

test('time stops, runs at a speed, and ends', async () => {
  const { playback, core, frame } = watch(await readRecording(FIXTURE));
  core.on('snapshot', () => frame()); // as the page does when a frame is late
  playback.setSpeed(4);
  const moving = frame(250);
  assert.equal(playback.time, 1000);
  playback.pause(true);
  assert.deepEqual(frame(250).others, moving.others);

  for (const odd of [NaN, -1, 0]) playback.setSpeed(odd);
  playback.seek(Infinity);
  playback.pause(false); // from the start again
  frame(100);
  assert.equal(playback.time, 400);
  for (let i = 0; i < 10; i++) frame(250);
  assert.ok(playback.paused);
});

test('a pause holds the time of the picture, until a seek or play', async () => {
  const { playback, frame } = watch(await readRecording(FIXTURE));
  const heldAfter = (elapsed) => {
    frame(elapsed);
    return playback.heldAt;
  };
  assert.equal(heldAfter(100), undefined);
  playback.pause(true);
  assert.deepEqual([heldAfter(100), heldAfter(100)], [200, 200]);
  playback.seek(0);
  assert.deepEqual([heldAfter(100), heldAfter(100)], [400, 400]);
  playback.pause(false);
  assert.equal(heldAfter(100), undefined);
});

test("a pause holds the HUD's animations, but after a seek only the endless", () => {
  const animation = (iterations) => ({
    playbackRate: 2,
    effect: { getTiming: () => ({ iterations }) },
  });
  const animations = [animation(1), animation(Infinity)];
  const listeners = {};
  const replay = { speed: () => 1 };
  const hud = { getAnimations: () => animations };
  paceHud({ on: (name, listener) => (listeners[name] = listener), hud, replay });
  function ratesAfterFrame(paused) {
    replay.paused = () => paused;
    listeners.draw();
    return animations.map(({ playbackRate }) => playbackRate);
  }
  assert.deepEqual(ratesAfterFrame(true), [0, 0]);
  assert.deepEqual(ratesAfterFrame(true), [0, 0]);
  listeners.open();
  assert.deepEqual(ratesAfterFrame(true), [2, 0]);
  assert.deepEqual(ratesAfterFrame(false), [2, 2]);
  for (const speed of [0.25, 8]) {
    replay.speed = () => speed;
    assert.deepEqual(ratesAfterFrame(false), [2 * speed, 2 * speed]);
  }
});

test("a game's clock follows a replay's speed and pauses, and never goes back", async () => {
  const { playback, frame } = watch(await readRecording(FIXTURE));
  const clock = new Clock(playback);
  function passing(act) {
    const before = clock.time();
    act();
    frame(100);
    return Math.round(clock.time() - before);
  }
  const atSpeed = (speed) => passing(() => playback.setSpeed(speed));
  const afterPause = (paused) => passing(() => playback.pause(paused));
  const afterSeek = (ms) => passing(() => playback.seek(ms));
  assert.deepEqual([0.25, 8, 1].map(atSpeed), [25, 800, 100]);
  assert.deepEqual([true, false].map(afterPause), [0, 100]);
  assert.deepEqual([5000, 0].map(afterSeek), [60000, 60000]);
});

test('a file that is cut or damaged plays up to there, and says so', async () => {
  const cut = await readRecording(FIXTURE.subarray(0, FIXTURE.length * 0.6));
  assert.equal(cut.fault, 'The recording was cut short.');
  assert.equal(Math.round(cut.duration / 1000), 4);

  for (let at = HEAD.length; at < FIXTURE.length; at += 1 + (at >> 3)) {
    const damaged = Buffer.from(FIXTURE);
    damaged[at] ^= 0xff;
    const { fault } = await readRecording(damaged).catch((error) => ({ fault: error.message }));
    assert.match(fault, /^The file is damaged in the block at byte \d+\./);
  }
});

test('what cannot be played at all is refused in plain words', async () => {
  function fileOf(records) {
    const stored = deflateSync(records, { level: 1 });
    const head = Buffer.alloc(8);
    head.writeUInt32BE(stored.length);
    head.writeInt32BE(~stored.length, 4);
    return Buffer.concat([HEAD, head, stored]);
  }
  for (const [file, words] of [
    [Buffer.from('<!doctype html><title>404</title>'), /not a tinyfps replay/],
    [Buffer.from('tinyfps replay\n\x02'), /format version 2/],
    [Buffer.alloc(0), /cut short. It has nothing/],
    [fileOf(Buffer.from([99, 1, 0, 6, 0])), /^Error: It has nothing/],
    [fileOf(Buffer.from([2, 5, 0])), /damaged/],
    [fileOf(Buffer.alloc(33 << 20)), /damaged/],
  ]) {
    await assert.rejects(readRecording(file), words);
  }
});
