import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import test from 'node:test';
import { Level } from '../client/net/level/level.js';
import { step } from '../client/net/physics/step.js';

const read = (path) =>
  JSON.parse(readFileSync(new URL(`../../../${path}.json`, import.meta.url), 'utf8'));
const levels = Object.fromEntries(
  ['hall', 'quarry', 'tiles'].map((name) => [name, new Level(read(`level/testdata/${name}`))]),
);
const moves = read('physics/testdata/moves');

const body = ([x, y, z, vy, ground]) => ({
  x: Math.fround(x),
  y: Math.fround(y),
  z: Math.fround(z),
  vy: Math.fround(vy),
  ground: !!ground,
});
const state = (b) => [b.x + 0, b.y + 0, b.z + 0, b.vy + 0, b.ground];
const wire = (keys, yaw, pitch) => ({
  keys,
  yaw: yaw / (65536 / (2 * Math.PI)),
  pitch: pitch / 10000,
});

test('single steps match the vectors', () => {
  assert.ok(moves.steps.length);
  for (const s of moves.steps) {
    assert.deepEqual(
      state(step(levels[s.map], body(s.from), wire(s.keys, s.yaw, 0))),
      state(body(s.to)),
    );
  }
});

test('runs match the vectors', () => {
  assert.ok(moves.runs.length);
  for (const run of moves.runs) {
    const level = levels[run.map];
    const [x, z] = level.spawns.at(run.spawn % level.spawns.length);
    let b = body([x, level.sectors[level.sectorAt(x, z)].floor, z, 0, 1]);
    for (const [count, keys, yaw, pitch, ...want] of run.legs) {
      for (let i = 0; i < count; i++) b = step(level, b, wire(keys, yaw, pitch));
      assert.deepEqual(state(b), state(body(want)));
    }
  }
});

test('an angle that is not a number counts as 0', () => {
  const from = body([8, 1, 8, 0, 1]);
  assert.deepEqual(
    step(levels.hall, from, { keys: 1, yaw: NaN, pitch: NaN }),
    step(levels.hall, from, wire(1, 0, 0)),
  );
});
