import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import test from 'node:test';
import { HALL } from '../client/net/level/hall.js';
import { Level } from '../client/net/level/level.js';
import { Scenery } from '../client/render/scenery.js';
import { FIRST_OWN, SKY, STEEL } from '../client/render/textures.js';
import { move, unit } from '../client/render/vec.js';
import { rectangle, square, Uploads } from './scenery.js';
import { assertSees, seams } from './triangles.js';

const EAST = [1, 0, 0];
const NORTH = [0, 0, -1];
const UP = [0, 1, 0];
const DOWN = [0, -1, 0];

/** A level whose sectors are held wherever hold(piece, floor, ceil) puts them. */
function levelOf(map) {
  const level = new Level({ spawns: [], ...map });
  const held = new Map();
  level.heights = (piece) => held.get(piece) ?? level.sectors[piece];
  level.hold = (piece, floor, ceil) => held.set(piece, { floor, ceil });
  return level;
}

/** A scenery with no light to bake, and what it has sent to the GPU. */
function sceneOf(map) {
  const level = levelOf({ ...map, lamps: false });
  const gpu = new Uploads();
  return { level, gpu, scenery: new Scenery(level, gpu) };
}

const EVERY_KEY = JSON.parse(
  readFileSync(new URL('../../../level/testdata/every-key.message.json', import.meta.url)),
);

test('no triangle ends in the middle of another, in Hall or in a map that was cut up', () => {
  assert.deepEqual(seams(sceneOf(HALL)), []);
  assert.deepEqual(seams(sceneOf(EVERY_KEY)), []);
});

test('a mesh stays closed with any heights, skies and movers, wherever those go', () => {
  let seed = 1;
  const below = (limit) => (seed = (seed * 48271) % 0x7fffffff) % limit;
  for (let round = 0; round < 10; round++) {
    const kinds = [{}, {}, {}, { tag: 'a' }, { door: {} }, { lift: { to: -1 } }];
    const sectors = Array.from({ length: 25 }, (_, i) => {
      const floor = below(8) / 2;
      const heights = { floor, ceil: floor + (1 + below(10)) / 2, ct: below(2) ? SKY : 3 };
      return square(i % 5, Math.floor(i / 5), 1, { ...heights, ...kinds[below(kinds.length)] });
    }).filter(() => below(6) > 0);
    const scene = sceneOf({ sectors });
    for (let moves = 0; moves < 4; moves++) {
      assert.deepEqual(seams(scene), [], `round ${round}, after ${moves} moves`);
      sectors.forEach((_, piece) => {
        const floor = below(24) / 2 - 2;
        if (below(2)) scene.level.hold(piece, floor, floor + below(6));
      });
      scene.scenery.update(16);
    }
  }
});

test("a mark's texture starts at its left end and the floor, and runs on over a cut", () => {
  for (const [from, to] of [
    [1, 7],
    [7, 1],
  ]) {
    const edges = [{ from: [from, 0], to: [to, 0], wt: [FIRST_OWN, 0.5, 0.25] }];
    const piece = (x, width, more) => rectangle(x, 0, width, 4, { floor: 1, ...more });
    const scene = sceneOf({
      sectors: [piece(0, 1, { edges }), piece(1, 3, { of: 0 }), piece(4, 3, { of: 0 })],
    });
    assertSees(scene, [0.5, 2, 2], NORTH, { texture: 0 });
    assertSees(scene, [2, 2, 2], NORTH, { texture: FIRST_OWN, right: 0.5, up: 0.75 });
    assertSees(scene, [6, 3, 2], NORTH, { texture: FIRST_OWN, right: 4.5, up: 1.75 });
    assertSees(scene, [6, 3, 1.5], DOWN, { texture: 1, right: 6, up: -1.5 });
  }
});

test('a portal has a step, a screen on the marked side, and a lintel', () => {
  const paints = { wt: [5, 0, 0], screen: [6, 0, 1], upper: [7, 0, 0] };
  const edges = [{ from: [4, 0], to: [4, 4], ...paints }];
  const scene = sceneOf({
    sectors: [square(0, 0, 4, { edges }), square(4, 0, 4, { floor: 1, ceil: 3 })],
  });
  assertSees(scene, [2, 0.5, 1], EAST, { texture: 5, screen: false });
  assertSees(scene, [2, 1.5, 1], EAST, { texture: 6, screen: true, right: 1, up: 0.5 });
  assertSees(scene, [2, 3.5, 1], EAST, { texture: 7, screen: false });
  assertSees(scene, [6, 1.5, 1], [-1, 0, 0], { distance: 6 });
});

test('a low sky shows the tall wall behind it, but no room behind a wall', () => {
  const scene = sceneOf({
    sectors: [
      square(0, 0, 4, { ct: SKY, ceil: 2 }),
      square(4, 0, 4, { ct: SKY, ceil: 9 }),
      square(0, -5, 4, { ceil: 30 }),
    ],
  });
  const eye = [2, 1, 2];
  assertSees(scene, eye, unit(move(EAST, UP, 1)), { texture: 0, distance: 8.485 });
  assertSees(scene, eye, unit(move(NORTH, UP, 1)), { texture: SKY, distance: 2.828 });
  assertSees(scene, [6, 5, 2], [-1, 0, 0], { texture: SKY, distance: 6 });
});

test('a door slides under a lintel that stays, and a lift carries its side', () => {
  const scene = sceneOf({
    sectors: [
      square(0, 0, 4, { ceil: 6 }),
      rectangle(4, 0, 1, 4, { ceil: 3, door: {} }),
      rectangle(5, 0, 4, 4, { ceil: 6 }),
      rectangle(9, 0, 4, 4, { ceil: 6, lift: { to: 3 }, wt: 3 }),
    ],
  });
  const eye = [2, 1.5, 1];
  assertSees(scene, eye, EAST, { distance: 11 });
  scene.level.hold(3, 2, 6);
  scene.scenery.update(16);
  assertSees(scene, eye, EAST, { distance: 7, texture: 3, up: -0.5 });
  assertSees(scene, [11, 5, 1], DOWN, { distance: 3 });
  for (const ceil of [1, 0]) {
    scene.level.hold(1, 0, ceil);
    scene.scenery.update(16);
    assertSees(scene, eye, EAST, { distance: 2, texture: STEEL, up: 1.5 - ceil });
    assertSees(scene, [2, 4, 1], EAST, { distance: 2, texture: 0, up: 4 });
  }
});

test('a door or a lift with no texture of its own is steel, whatever the room is made of', () => {
  for (const wt of [0, 3, FIRST_OWN]) {
    for (const machine of [{ door: {} }, { lift: { to: 0 } }]) {
      const scene = sceneOf({ sectors: [square(0, 0, 4, { wt }), square(4, 0, 4, machine)] });
      scene.level.hold(1, machine.door ? 0 : 3, machine.door ? 0 : 4);
      scene.scenery.update(16);
      assertSees(scene, [2, 1, 1], EAST, { distance: 2, texture: STEEL });
    }
  }
});
