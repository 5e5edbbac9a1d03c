// Go and JavaScript move alike on inputs that nobody has recorded. SEED=n repeats a run.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import test from 'node:test';
import { Level } from '../client/net/level/level.js';
import { step } from '../client/net/physics/step.js';
import { roundInput } from '../client/net/proto/input.js';

const MAPS = [
  'level/hall.json',
  'level/testdata/quarry.json',
  'level/testdata/tiles.json',
  'examples/arena/arena.json',
];
const seed = process.env.SEED ?? String(randomInt(2 ** 40));

const bodyOf = ([, , , x, y, z, vy, ground]) => ({ x, y, z, vy, ground: ground === 1 });

test(`every step gives the same bits, with SEED=${seed}`, () => {
  const output = execFileSync('go', ['run', './transport/web/test/testdata/twin', seed, ...MAPS], {
    cwd: new URL('../../../', import.meta.url),
    encoding: 'utf8',
    maxBuffer: 64 << 20,
  });
  const plays = output
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  assert.equal(plays.length, MAPS.length);

  for (const { file, map, runs } of plays) {
    const level = new Level(map);
    for (const [start, ...steps] of runs) {
      let body = bodyOf(start);
      for (const [index, record] of steps.entries()) {
        const [keys, yaw, pitch] = record;
        body = step(level, body, roundInput({ seq: 0, keys, yaw, pitch }));
        const want = bodyOf(record);
        const same = Object.keys(want).every((field) => body[field] === want[field]);
        if (!same) assert.fail(`${file}, step ${index}: ${JSON.stringify({ body, want })}`);
      }
    }
  }
});
