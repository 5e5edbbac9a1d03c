import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import test from 'node:test';
import { side } from '../client/net/level/edge.js';
import { HALL } from '../client/net/level/hall.js';
import { Level } from '../client/net/level/level.js';

const read = (path) =>
  JSON.parse(readFileSync(new URL(`../../../level/${path}.json`, import.meta.url), 'utf8'));
const levels = {
  hall: new Level(HALL),
  quarry: new Level(read('testdata/quarry')),
  tiles: new Level(read('testdata/tiles')),
};

function seeded(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

// A slanted grid of rooms with some missing, and uneven floors.
function maze(n, random) {
  const sectors = [];
  const corner = (i, j) => [3 * i + j / 2 - 40, 3 * j - i / 4];
  for (let i = 0; i < n; i++) {
    for (let j = 0; j < n; j++) {
      const pts = [corner(i, j), corner(i + 1, j), corner(i + 1, j + 1), corner(i, j + 1)];
      if (random() > 0.1)
        sectors.push({ pts, floor: random(), ceil: 3 + random(), ft: 1, wt: 0, ct: 3 });
    }
  }
  return new Level({ sectors, spawns: [] });
}

function scanBlocked(level, [x, y, z], to) {
  const dx = to[0] - x,
    dz = to[2] - z;
  return level.edges.some((e) => {
    const ex = e.bx - e.ax,
      ez = e.bz - e.az,
      wx = e.ax - x,
      wz = e.az - z,
      den = dx * ez - dz * ex;
    const t = (wx * ez - wz * ex) / den,
      u = (wx * dz - wz * dx) / den,
      height = y + t * (to[1] - y);
    return (
      t > 0 && t < 1 && u >= 0 && u <= 1 && (e.back < 0 || height < e.floor || height > e.ceil)
    );
  });
}

test('HALL is the map that Go embeds', () => {
  assert.deepEqual(HALL, read('hall'));
});

test('sight matches the vectors', () => {
  const { sectorAt, blocked } = read('testdata/sight');
  assert.ok(sectorAt.length && blocked.length);
  for (const [map, x, z, want] of sectorAt) assert.equal(levels[map].sectorAt(x, z), want);
  for (const [map, from, to, want] of blocked) assert.equal(levels[map].blocked(from, to), want);
});

test('the index agrees with a scan of every edge', () => {
  const random = seeded(1),
    level = maze(15, random);
  const spot = () => [
    Math.round(random() * 240) / 4 - 45,
    random() * 4,
    Math.round(random() * 240) / 4 - 8,
  ];
  for (let i = 0; i < 3000; i++) {
    const from = spot(),
      [x, , z] = from,
      to = i % 2 ? spot() : [x + random() * 8 - 4, 2, z];
    const outside = new Set(level.edges.filter((e) => side(e, x, z) < 0).map((e) => e.front));
    assert.equal(
      level.sectorAt(x, z),
      level.sectors.findIndex((_, s) => !outside.has(s)),
    );
    assert.equal(level.blocked(from, to), scanBlocked(level, from, to));
  }
});

test('a step on 20,000 sectors looks at a handful of edges', () => {
  const random = seeded(2),
    level = maze(149, random);
  assert.ok(level.sectors.length > 19900);
  for (let i = 0; i < 500; i++) assert.ok(level.near(random() * 400, random() * 400).length <= 32);
});

test('a ray stops at walls, steps, floors and ceilings', () => {
  for (const [from, dir, want] of [
    [[4, 2, 4], [1, 0, 0], 12],
    [[4, 2, 8], [1, 0, 0], 32],
    [[4, 4, 8], [1, 0, 0], 12],
    [[30, 2, 12], [0, 0, 1], 6],
    [[4, 2, 4], [0, -1, 0], 1],
    [[4, 2, 4], [0.8, 0.6, 0], 5],
    [[4, 2, 0], [1, 0, 0], 12],
    [[4, 2, 16], [1, 0, 0], 12],
    [[18, 2, 2], [1, 0, 0], 0],
    [[4, 2, 4], [NaN, 0, 0], 0],
    [[4, 2, 4], [0, 0, 0], 0],
  ]) {
    assert.ok(Math.abs(levels.hall.cast(from, dir, 100) - want) < 1e-6, `${from} along ${dir}`);
  }
  assert.equal(levels.hall.cast([4, 2, 4], [1, 0, 0], 3), 3);
});

test('a ray aimed at a corner stays in the map', () => {
  for (const level of Object.values(levels)) {
    for (const [x, z] of level.spawns) {
      const y = level.sectors[level.sectorAt(x, z)].floor + 1.6;
      for (const { ax, az } of level.edges) {
        const length = Math.hypot(ax - x, az - z),
          dx = (ax - x) / length,
          dz = (az - z) / length;
        const t = level.cast([x, y, z], [dx, 0, dz], 100) - 1e-4;
        assert.ok(t > 0 && t < 50);
        for (let at = t; at > 0; at -= 0.05) {
          const beside = [-1e-6, 1e-6].map(
            (s) => level.sectors[level.sectorAt(x + at * dx - s * dz, z + at * dz + s * dx)],
          );
          assert.ok(beside.some((s) => s && s.floor <= y && y <= s.ceil));
        }
      }
    }
  }
});

test('pieces know the sector that their author drew', () => {
  const level = new Level(read('testdata/every-key.message'));
  const numberAt = (x, z) => level.sectors[level.sectorAt(x, z)]?.of;
  assert.deepEqual([numberAt(1, 1), numberAt(15, 11), numberAt(4, 4)], [0, 0, undefined]);
  assert.deepEqual([numberAt(11, 4), numberAt(16.5, 10)], [1, 2]);
  const door = level.sectors[level.sectorAt(16.5, 10)];
  assert.equal(level.sectors[door.first].tag, 'gate');
  assert.deepEqual(level.things[0], { kind: 'red flag', at: [2, 10, 1.5] });
  assert.equal(level.art.sky, 'art/sky.png');
  assert.equal(level.art.lamps, false);
});

test('every point of a slanted portal is in a sector', () => {
  const level = maze(6, seeded(3));
  for (const { ax, az, bx, bz, back } of level.edges) {
    for (let share = 0.01; back >= 0 && share < 1; share += 0.07) {
      assert.ok(level.sectorAt(ax + share * (bx - ax), az + share * (bz - az)) >= 0);
    }
  }
});
