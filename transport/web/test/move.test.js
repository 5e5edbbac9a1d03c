// Replays seeded play that Go recorded: see physics/twin_test.go. SEED=n repeats the fresh
// play, and GAMES=n makes it longer.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { Level } from '../client/net/level/level.js';
import { Movers } from '../client/net/level/movers.js';
import { readMotion, readMovers } from '../client/net/level/wire.js';
import { move } from '../client/net/physics/move.js';
import { operate } from '../client/net/physics/operate.js';
import { isReady } from '../client/net/physics/shapes.js';
import { step } from '../client/net/physics/step.js';
import { FORWARD } from '../client/net/proto/input.js';

while (!isReady({ hasShapes: true })) await new Promise(setImmediate);

const PLAYERS = 4;
const fromRoot = (path) => new URL(`../../../${path}`, import.meta.url);

const word = new DataView(new ArrayBuffer(4));

/** Of a number as a float32, with -0 as 0. */
function bitsOf(value) {
  word.setFloat32(0, value + 0);
  return word.getUint32(0);
}

class Game {
  tick = 0;
  sum = 0;

  constructor({ map, solid }) {
    this.level = new Level(map);
    this.movers = new Movers(this.level);
    this.solid = solid;
    this.inputs = Array(PLAYERS).fill({ keys: 0, yaw: 0, pitch: 0 });
    this.states = map.spawns.slice(0, PLAYERS).map((spawn) => {
      const [x, z] = spawn;
      const floor = this.level.view.stand(spawn);
      const place = { x: Math.fround(x), y: Math.fround(floor), z: Math.fround(z) };
      return { ...place, vx: 0, vy: 0, vz: 0, ground: true, motion: this.level.motion, tick: 0 };
    });
  }

  playUntil(tick) {
    for (; this.tick < tick; this.tick++) {
      for (let i = 0; i < PLAYERS; i++) {
        const others = this.states.filter((_, j) => this.solid && j !== i);
        const { state } = move(this.movers, this.states[i], this.inputs[i], others);
        operate(this.movers, state);
        this.states[i] = state;
        const { x, y, z, vx, vy, vz } = state;
        for (const value of [x, y, z, vx, vy, vz]) {
          this.sum = (Math.imul(this.sum, 31) + bitsOf(value)) >>> 0;
        }
      }
    }
  }

  take({ movers, changes = [] }) {
    if (movers) {
      readMovers(this.movers, movers);
      for (const state of this.states) state.tick = 0;
    }
    for (const { player, input, push, motion } of changes) {
      const state = this.states[player];
      if (input) this.inputs[player] = { keys: input[0], yaw: input[1], pitch: input[2] };
      if (push) [state.vx, state.vy, state.vz] = push;
      if (motion) state.motion = readMotion(this.level.motion, motion);
    }
  }
}

function checkRay(level, [from, way, floor, ceil, blocked, shot]) {
  const space = level.locate(from);
  const to = from.map((start, axis) => start + way[axis]);
  assert.deepEqual([space.floor, space.ceil, level.blocked(from, to)], [floor, ceil, blocked]);
  assert.ok(Math.abs(level.cast(from, way, 50) * 1e6 - shot) <= 1, `from ${from} along ${way}`);
}

function replay(t, path) {
  const file = readFileSync(path, 'utf8');
  let game;
  let sums = 0;
  for (const [index, text] of file.trim().split('\n').entries()) {
    const line = JSON.parse(text);
    if (line.map) {
      game = new Game(line);
      for (const ray of line.rays) checkRay(game.level, ray);
      continue;
    }
    game.playUntil(line.tick);
    if (line.sum) {
      assert.equal(game.sum, line.sum, `by line ${index + 1}`);
      sums++;
    }
    game.take(line);
  }
  assert.ok(sums >= 120);
  t.diagnostic(`${sums * 60 * PLAYERS} steps`);
}

test('recorded play among movers agrees with Go to the bit', (t) => {
  replay(t, fromRoot('physics/testdata/play.jsonl'));
});

const seed = process.env.SEED ?? String(randomInt(2 ** 40));

test(`so does play on maps that nobody has seen, with SEED=${seed}`, (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'tinyfps-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const path = join(folder, 'play.jsonl');
  const flags = ['-first-seed', seed, '-seeds', process.env.GAMES ?? '8', '-record', path];
  const recorder = ['test', '-vet=off', './physics', '-run', 'Recorded'];
  execFileSync('go', [...recorder, ...flags], { cwd: fromRoot('') });
  replay(t, path);
});

const room = (pts, keys) => ({ pts, floor: 0, ceil: 4, ft: 0, wt: 0, ct: 0, ...keys });
const strip = (west, east, keys) =>
  room(
    [
      [west, 0],
      [east, 0],
      [east, 4],
      [west, 4],
    ],
    keys,
  );

test('the stock step does not leave the map by a sharp corner', () => {
  const triangle = [
    [0, -1],
    [20, 0],
    [0, 1],
  ];
  const level = new Level({ sectors: [room(triangle)], spawns: [[1, 0, 0]] });
  let body = { x: 1, y: 0, z: 0, vy: 0, ground: true };
  for (let i = 0; i < 600; i++) {
    body = step(level, body, { keys: FORWARD, yaw: 1.5 * Math.PI, pitch: 0 });
    assert.equal(level.sectorAt(body.x, body.z), 0);
  }
});

test('a push past all bounds goes nowhere', () => {
  const level = new Level({ sectors: [strip(0, 4)], spawns: [[1, 2, 0]] });
  const body = { x: 1, y: 0, z: 2, vx: 3e38, vy: 0, vz: 0, ground: true };
  const from = { ...body, motion: level.motion, tick: 0 };
  const { state } = move(new Movers(level), from, { keys: 0, yaw: 0, pitch: 0 }, []);
  assert.deepEqual([state.x, state.y, state.z], [1, 0, 2]);
});

test('rays meet a door as it is drawn', () => {
  const door = { speed: 6, wait: 1 };
  const sectors = [strip(0, 4), strip(4, 5, { door }), strip(5, 9)];
  const level = new Level({ sectors, spawns: [[1, 2, 0]] });
  const look = () => [level.cast([1, 1, 2], [1, 0, 0]), level.blocked([1, 1, 2], [8, 1, 2])];
  assert.deepEqual(look(), [3, true]);
  level.drawn.set(level.movers[0], { floor: 0, ceil: 2 });
  assert.deepEqual(look(), [8, false]);
});

test('damaged movers and motions are left as the map has them', () => {
  const level = new Level({ sectors: [strip(0, 4, { tag: 'a' })], spawns: [[1, 2, 0]] });
  const movers = new Movers(level);
  for (const bytes of [[0], [9, 0], [0, 1, 2], [0, 1, 2, ...Array(8).fill(255)], [255, 255]]) {
    readMovers(movers, bytes);
    assert.equal(movers.moved.size, 0);
  }
  for (const bytes of [[1], [1, 255, 255, 255, 255], [0, 0]]) {
    assert.equal(readMotion(level.motion, bytes), level.motion);
  }
});
