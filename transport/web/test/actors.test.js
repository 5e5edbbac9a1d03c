import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Actors } from '../client/net/actors/actors.js';
import { decodeActors } from '../client/net/actors/wire.js';
import { CORE_EVENTS, Emitter } from '../client/net/events.js';
import { HALL } from '../client/net/level/hall.js';
import { Level } from '../client/net/level/level.js';
import { around } from '../client/net/predict/obstacles.js';
import { Predictor } from '../client/net/predict/predict.js';
import { noExtras } from '../client/net/proto/extras.js';
import { encodeInput, FORWARD } from '../client/net/proto/input.js';
import { TICK_MS } from '../client/net/proto/proto.js';
import { Playback } from '../client/replay/playback.js';
import { player, replay } from './replay.js';

const CASES = 'interp/testdata/actors.json';
const KINDS = [
  { name: 'imp', radius: 0.4, height: 1.8, eye: 1.6 },
  { name: 'ogre', radius: 1.5, height: 4, eye: 3.5 },
];
const bySlot = (a, b) => (a.id % 4096) - (b.id % 4096);

test('actors are decoded, drawn and aimed at as in Go', () => {
  const actors = new Actors(decodeActors);
  replay(CASES, {
    push: (tick, ...record) => [actors.push({ tick, extras: { actors: record } }, KINDS) ? 1 : 0],
    at(tick, yaw) {
      const drawn = actors.at(tick).sort(bySlot);
      const numbers = drawn.flatMap(({ shape, ...a }) => [
        ...[a.id, a.kind.length, a.x, a.y, a.z, a.yaw, a.ground, a.solid, a.look],
        ...[shape.radius, shape.height, shape.eye, a.from, a.to, a.frac, a.span],
      ]);
      const aimed = actors.aimAt({ x: 0, y: 0, z: 0, yaw, pitch: 0.1 }, drawn);
      return [...numbers, ...aimed.map(({ id }) => id)];
    },
  });
});

test('an input names actors and its snapshot as in Go', () => {
  const actors = [{ id: 4097, from: 250, to: 254, frac: 0.5 }];
  const input = { seq: 1, keys: FORWARD, yaw: 0, pitch: 0, among: 258, seen: [], actors };
  assert.equal(
    Buffer.from(encodeInput(input)).toString('hex'),
    '04000101000000001c0001812000fa00fe100000000102',
  );
});

test('an input is replayed among the bodies of the snapshot that it names', () => {
  const predictor = new Predictor(new Level(HALL));
  const me = player([0, 65535, 4, 0, 6, 0, 0, 0, 1]);
  const take = (tick, z) =>
    predictor.take({ tick, players: [me], compact: true, extras: noExtras() }, 0, [{ ...me, z }]);
  take(10, 5);
  predictor.advance(0, 0);
  const inputs = predictor.advance(101, FORWARD);
  assert.deepEqual([inputs.length, inputs[0].among], [6, 10]);
  take(12, 2); // The actor has gone, and the host has had none of the inputs.
  assert.ok(Math.abs(predictor.view().z - 5.8) < 0.001);
  assert.equal(predictor.corrections, 0);
  assert.equal(predictor.advance(201, FORWARD)[0].among, 12);
});

test('a seek in a replay shows the actors that steady play does', () => {
  const text = (topic, message) => ({ ms: 0, topic, frame: Buffer.from(JSON.stringify(message)) });
  const entries = [
    text('_roster', { t: 'roster', you: -1, players: [] }),
    text('_actors', { t: '_actors', kinds: KINDS }),
  ];
  const calls = JSON.parse(readFileSync(new URL(`../../../${CASES}`, import.meta.url), 'utf8'));
  for (const [n, call] of calls.filter(({ op }) => op === 'push').entries()) {
    const record = call.in.slice(1);
    const frame = Uint8Array.of(3, 0, 2 * n, 0, 0, 11, record.length, ...record);
    entries.push({ ms: 2 * n * TICK_MS, isSnapshot: true, topic: '', frame });
  }
  const playback = new Playback({ entries, duration: entries.at(-1).ms }, new Emitter(CORE_EVENTS));
  const shown = () => playback.world.frame(playback.time).actors.sort(bySlot);
  for (let now = 0; now <= 2210; now += 10) playback.advance(now);
  const steady = shown();
  assert.equal(steady.length, 3);
  playback.seek(750); // while the ogre is hidden, and before the first slot changes hands
  assert.deepEqual(
    shown().map(({ id }) => id),
    [1, steady[2].id],
  );
  playback.seek(2210);
  for (const [i, { id, x }] of shown().entries()) {
    assert.ok(id === steady[i].id && Math.abs(x - steady[i].x) < 0.1);
  }
  assert.equal(shown().length, 3);
});

test('a step meets a waiting actor only where the host did not foresee it', () => {
  const start = { x: 0, z: 0, vx: 0, vz: 0, motion: { run: 6, sprint: 0 } };
  const [left, ahead, far] = [1.5, 3, 9].map((x) => ({ x, z: 0 }));
  const obstacles = { players: [{ x: 50, z: 0 }], actors: [], waiting: [left, ahead, far] };
  assert.deepEqual(around(obstacles, start, start, 12), [...obstacles.players, ahead]);
});
