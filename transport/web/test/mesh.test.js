import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import test from 'node:test';
import { HALL } from '../client/net/level/hall.js';
import { Level } from '../client/net/level/level.js';
import { VERTEX_SIZE } from '../client/render/mesh.js';
import { Scenery } from '../client/render/scenery.js';
import { FIRST_OWN, SKY, STEEL } from '../client/render/textures.js';
import { cross, dot, move, subtract, unit } from '../client/render/vec.js';
import { rectangle, square, Uploads } from './scenery.js';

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

function* triangles({ scenery: { mesh }, gpu }) {
  for (const { texture, screen, first, count } of mesh.batches) {
    for (let i = first; i < first + count; i += 3) {
      const vertices = [...mesh.indices.subarray(i, i + 3)].map((index) => [
        ...gpu.vertices.subarray(index * VERTEX_SIZE, (index + 1) * VERTEX_SIZE),
      ]);
      yield { texture, screen, vertices };
    }
  }
}

/** The sides of triangles that no other triangle has the other way round: where it could crack. */
function seams({ scenery: { mesh }, gpu: { vertices } }) {
  const count = vertices.length / VERTEX_SIZE;
  const placeOf = (vertex) => vertices.subarray(vertex * VERTEX_SIZE, vertex * VERTEX_SIZE + 3);
  // The first vertex at a place stands for all that are there.
  const firstAt = new Map();
  const corners = Array.from({ length: count }, (_, vertex) => {
    const place = placeOf(vertex).join();
    if (!firstAt.has(place)) firstAt.set(place, vertex);
    return firstAt.get(place);
  });

  const balance = new Map();
  const tally = (a, b, by) => balance.set(a * count + b, (balance.get(a * count + b) ?? 0) + by);
  for (const batch of mesh.batches.filter(({ screen }) => !screen)) {
    for (let i = batch.first; i < batch.first + batch.count; i++) {
      const a = corners[mesh.indices[i]];
      const b = corners[mesh.indices[i % 3 === 2 ? i - 2 : i + 1]];
      tally(a, b, 1);
      tally(b, a, -1);
    }
  }
  return [...balance.keys()]
    .filter((side) => balance.get(side) > 0)
    .map((side) => `${placeOf(Math.floor(side / count))} ${placeOf(side % count)}`);
}

/** What a ray meets first: how far off, which texture, and how many metres right and up on it. */
function look(scene, from, direction) {
  let nearest = { distance: Infinity };
  for (const { texture, screen, vertices } of triangles(scene)) {
    const [a, b, c] = vertices.map((vertex) => subtract(vertex, from));
    const weights = [cross(c, b), cross(a, c), cross(b, a)].map((side) => dot(side, direction));
    const total = weights[0] + weights[1] + weights[2];
    if (total <= 0 || weights.some((weight) => weight < 0)) continue;
    const mean = (k) => weights.reduce((sum, w, i) => sum + (w * vertices[i][k]) / total, 0);
    const distance = dot(subtract([0, 1, 2].map(mean), from), direction);
    if (distance > 0 && distance < nearest.distance) {
      nearest = { distance, texture, screen, right: mean(3), up: mean(4) };
    }
  }
  const rounded = (value) => (typeof value === 'number' ? +value.toFixed(3) + 0 : value);
  return Object.fromEntries(Object.entries(nearest).map(([key, value]) => [key, rounded(value)]));
}

function assertSees(scene, from, direction, wanted) {
  const seen = look(scene, from, direction);
  assert.deepEqual(seen, { ...seen, ...wanted });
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
