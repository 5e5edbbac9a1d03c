import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import test from 'node:test';
import { HALL } from '../client/net/level/hall.js';
import { Level } from '../client/net/level/level.js';
import { Camera } from '../client/render/camera.js';
import { facesOf } from '../client/render/faces.js';
import { Lighting } from '../client/render/lighting.js';
import { VERTEX_SIZE } from '../client/render/mesh.js';
import { Pieces } from '../client/render/pieces.js';
import { parseColor } from '../client/render/shapes.js';
import { LAVA } from '../client/render/textures.js';
import { cross, dot, subtract, unit } from '../client/render/vec.js';
import { lensOf } from '../client/ui/screen.js';
import { lit, rectangle, settle, square, Uploads } from './scenery.js';

function layOut(level) {
  const pieces = new Pieces(level);
  return new Lighting(pieces, facesOf(pieces)).atlas;
}

const load = (name) =>
  new Level(
    JSON.parse(readFileSync(new URL(`../../../level/testdata/${name}.json`, import.meta.url))),
  );
const baked = (level) => lit(level).lighting;

for (const name of ['hall', 'quarry', 'tiles']) {
  test(`in ${name}, a ray meets a front face just where the level stops it`, () => {
    const level = load(name),
      { vertices, indices } = lit(level).mesh;
    const corners = [...indices].map((i) => [
      ...vertices.slice(i * VERTEX_SIZE, i * VERTEX_SIZE + 3),
    ]);
    for (let k = 0; k < 200; k++) {
      const [x, z] = level.spawns[k % level.spawns.length],
        from = [x, level.sectors[level.sectorAt(x, z)].floor + 1.6, z];
      const dir = unit([Math.sin(k * 2.4 + 0.1), Math.sin(k * 1.7) * 0.4, Math.cos(k * 2.4 + 0.1)]);
      let nearest = Infinity;
      for (let i = 0; i < corners.length; i += 3) {
        const [a, b, c] = corners.slice(i, i + 3).map((p) => subtract(p, from)),
          n = cross(subtract(b, a), subtract(c, a));
        const inside = [
          [a, b],
          [b, c],
          [c, a],
        ].every(([p, q]) => dot(cross(p, q), dir) <= 1e-9);
        if (inside && dot(n, dir) < 0 && dot(n, a) < 0)
          nearest = Math.min(nearest, dot(n, a) / dot(n, dir));
      }
      assert.ok(Math.abs(nearest - level.cast(from, dir, 1000)) < 1e-3, `ray ${k}`);
    }
  });
}

for (const [name, sectors] of [
  [
    '20,000 sectors',
    Array.from({ length: 20000 }, (_, i) =>
      square(i % 200, Math.floor(i / 200), 1, { floor: (i % 3) / 4 }),
    ),
  ],
  ['one sector of 20 km', [square(-10000, -10000, 20000)]],
]) {
  test(`the faces of ${name} share one light map without overlap`, () => {
    const { patches, width, height } = layOut(new Level({ sectors, spawns: [] })),
      taken = new Uint8Array(width * height);
    assert.ok(width <= 2048 && height <= 2048); // the least that WebGL2 allows
    for (const f of patches) {
      assert.ok(f.left + f.columns <= width && f.top + f.rows <= height);
      for (let i = 0; i < f.columns * f.rows; i++)
        assert.equal(
          taken[(f.top + Math.floor(i / f.columns)) * width + f.left + (i % f.columns)]++,
          0,
        );
    }
  });
}

test('sector light dims a room, and corners are shaded', () => {
  const [bright, dim] = [1, 0.3].map((light) =>
    baked(new Level({ sectors: [square(0, 0, 8, { light })], spawns: [[4, 4, 0]] })),
  );
  assert.ok(dim.at([4, 1, 4])[1] < bright.at([4, 1, 4])[1] / 2);
  const floor = bright.atlas.patches.find(({ face }) => face.kind === 'floor'),
    corner = bright.texels[(floor.top * bright.atlas.width + floor.left) * 4 + 1];
  assert.ok(corner > 0 && corner < 0.5 * 128 * bright.at([0.01, 0.02, 0.01], floor.face)[1]);
});

test('lava reddens what is near, but not through a wall', () => {
  const hall = baked(new Level(HALL)),
    [r, , b] = hall.at([28, 1.5, 8]);
  assert.ok(r > 1.5 * b);
  const beside = (ft) =>
    baked(
      new Level({ sectors: [square(0, 0, 4), square(4.5, 0, 4, { ft })], spawns: [[2, 2, 0]] }),
    ).at([3.5, 1, 2]);
  assert.deepEqual(beside(2), beside(1));
});

test('a door lets light through as it opens, and takes it back as it shuts', () => {
  const sectors = [
    square(0, 0, 6, { ft: LAVA }),
    rectangle(6, 0, 1, 6, { ceil: 3, door: { speed: 4, wait: 2 } }),
    rectangle(7, 0, 3, 6, { ceil: 2.1 }),
  ];
  const level = new Level({ sectors, spawns: [] });
  const gpu = new Uploads();
  const scenery = lit(level, gpu);
  const { patches, width } = scenery.lighting.atlas;
  const floor = patches.find(({ face }) => face.kind === 'floor' && face.piece.index === 2);
  const middle = (floor.top + (floor.rows >> 1)) * width + floor.left + (floor.columns >> 1);
  function redBeyond(ceil) {
    level.drawn.set(level.moverOf[1], { floor: 0, ceil });
    settle(scenery);
    return gpu.texels[middle * 4];
  }
  const shut = redBeyond(0);
  assert.ok(redBeyond(3) > 1.5 * shut);
  assert.equal(redBeyond(0), shut);
});

test('the field of view runs from top to bottom, but an upright phone sees more than a slit', () => {
  const view = { eye: [0, 0, 0], yaw: 0, pitch: 0 };
  const ahead = (degrees) => Math.tan((degrees * Math.PI) / 180);
  assert.ok(Math.abs(new Camera(lensOf(view, 90, 844, 390)).project([0, ahead(45), -1]).y) < 1e-9);
  assert.ok(new Camera(lensOf(view, 70, 390, 844)).project([ahead(28), 0, -1]).x < 390);
});

test('a colour that is not in hex is grey, even if some of its letters are digits', () => {
  for (const red of ['#f00', '#FF0000']) assert.deepEqual(parseColor(red), [1, 0, 0]);
  for (const odd of ['red', 'teal', '']) assert.deepEqual(parseColor(odd), [0.7, 0.7, 0.7]);
});
