// Plays scenes that Go has just played against a real room, with the same frames at the same times:
// see testdata/scenes. SEED=n repeats a run.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import test from 'node:test';
import { Level } from '../client/net/level/level.js';
import { decodeSnapshot } from '../client/net/proto/snapshot.js';
import { World } from '../client/net/world.js';

const seed = process.env.SEED ?? String(randomInt(2 ** 40));
const program = ['./transport/web/test/testdata/scenes', seed, 'level/testdata/works.json'];
const output = execFileSync('go', ['run', ...program], {
  cwd: new URL('../../../', import.meta.url),
  encoding: 'utf8',
  maxBuffer: 64 << 20,
});

/** Has a world hear and draw each frame, and returns what it drew. */
function replay({ map, frames }) {
  const level = new Level(map);
  const world = new World();
  const moving = [...level.sectors.keys()].filter((sector) => level.moves(sector));
  const lift = level.sectors.findIndex((sector) => sector.lift);
  return frames.map(({ now, heard, keys, turn }) => {
    for (const frame of heard ?? []) hear(world, level, frame, now);
    world.predictor?.turn(turn, 0);
    world.predictor?.advance(now, keys);
    const self = world.predictor?.view();
    const { others } = world.frame(now);
    return {
      self,
      others,
      heights: moving.map((sector) => level.heights(sector)),
      corrections: world.predictor?.corrections ?? 0,
      onLift: [self, ...others].filter((body) => body && level.sectorAt(body.x, body.z) === lift),
      liftFloor: level.heights(lift).floor,
    };
  });
}

function hear(world, level, frame, now) {
  if (!frame.startsWith('{')) {
    world.takeSnapshot(decodeSnapshot(Buffer.from(frame, 'base64')), now);
    return;
  }
  const text = JSON.parse(frame);
  if (text.t === 'roster') world.takeRoster(text.you, text.players, level);
  if (text.t === 'respawn') world.takeRespawn(text.id, text.yaw);
}

function assertSame(drawn, frames) {
  for (const [index, { self, others, heights, corrections }] of drawn.entries()) {
    const got = [
      self ? [self.x, self.y, self.z, self.yaw] : [],
      others.flatMap(({ x, y, z }) => [x, y, z]),
      heights.flatMap(({ floor, ceil }) => [floor, ceil]),
      corrections,
    ].flat();
    const go = frames[index];
    const want = [go.self ?? [], go.others ?? [], go.heights, go.corrections].flat(2);
    const same = got.length === want.length && got.every((v, i) => Math.abs(v - want[i]) < 1e-4);
    if (!same) assert.fail(`frame ${index} with SEED=${seed}: ${got}, not ${want}`);
  }
}

const near = (a, b) => Math.abs(a - b) < 0.03;

/** For each scene, the corrections that it costs and what shows that it took place. */
const OUTCOMES = {
  sprint: [0, ({ self }) => near(self.x, 1 + (11.3 * 50) / 60)],
  slowed: [0, ({ self }) => near(self.x, 1 + 1.7 * 2)],
  'new motion': [1, ({ self }) => self.x < 4],
  push: [1, ({ self }) => self.z > 4],
  pad: [0, ({ self }) => near(self.y, 3)],
  teleporter: [0, ({ self }) => self.x > 40],
  door: [0, ({ self }) => near(self.x, 17)],
  'locked door': [0, (_, all) => all.every(({ self }) => !self || self.x < 11.61)],
  solid: [0, ({ self }) => near(self.x, 5.123 - 0.8)],
  lift: [
    0,
    (_, all) =>
      all.some(({ onLift, liftFloor }) => onLift.length === 2 && liftFloor === 4) &&
      all.every(({ onLift, liftFloor }) => onLift.every(({ y }) => near(y, liftFloor))),
  ],
};

for (const line of output.trim().split('\n')) {
  const scene = JSON.parse(line);
  test(`${scene.name}, at ${scene.trip} ms, is drawn as Go draws it`, () => {
    const drawn = replay(scene);
    assertSame(drawn, scene.frames);
    if (scene.name === 'random') return;
    const [corrections, tookPlace] = OUTCOMES[scene.name];
    assert.equal(drawn.at(-1).corrections, corrections);
    assert.ok(tookPlace(drawn.at(-1), drawn), JSON.stringify(drawn.at(-1)));
  });
}
