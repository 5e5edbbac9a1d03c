import assert from 'node:assert/strict';
import test from 'node:test';
import { Level } from '../client/net/level/level.js';
import { PANEL } from '../client/render/lamps.js';
import { Markers } from '../client/render/markers.js';
import * as cuts from '../client/render/relief/cuts.js';
import * as faces from '../client/render/relief/faces.js';
import * as posts from '../client/render/relief/posts.js';
import * as relief from '../client/render/relief/relief.js';
import * as slabs from '../client/render/relief/slabs.js';
import { Scenery } from '../client/render/scenery.js';
import { Shapes } from '../client/render/shapes.js';
import { SKY } from '../client/render/textures.js';
import { cross, length, subtract, unit } from '../client/render/vec.js';
import { rectangle, settle, square, Uploads } from './scenery.js';
import { assertSees, hits, look, seams, triangles } from './triangles.js';

const EAST = [1, 0, 0];
const NORTH = [0, 0, -1];
const UP = [0, 1, 0];
const DOWN = [0, -1, 0];

function sceneOf(sectors, lamps = false, level = new Level({ spawns: [], sectors, lamps })) {
  const gpu = new Uploads();
  const scenery = new Scenery(level, gpu, false, {
    ...cuts,
    ...faces,
    ...posts,
    ...relief,
    ...slabs,
  });
  return { level, gpu, scenery: settle(scenery) };
}

const slab = (bottom, top, more) => ({ bottom, top, ft: 5, wt: 6, ct: 7, ...more });

const hasArea = ({ vertices: [a, b, c] }) => length(cross(subtract(b, a), subtract(c, a))) > 0;

function dice(seed) {
  const below = (limit) => (seed = (seed * 48271) % 0x7fffffff) % limit;
  const between = (low, high) => low + (below(1e6) / 1e6) * (high - low);
  const slope = (x, z) => (below(3) ? [x, z, (below(9) - 4) / 4, (below(9) - 4) / 4] : undefined);
  return { below, between, slope };
}

/** Nine squares whose planes cross each other in every way. */
function jumble({ below, slope }, more) {
  return Array.from({ length: 9 }, (_, i) => {
    const [x, z] = [(i % 3) * 2, Math.floor(i / 3) * 2];
    const tilt = () => slope(x + 1, z + 1);
    const floor = below(4) / 2;
    const heights = { floor, ceil: floor + 1 + below(5), floorslope: tilt(), ceilslope: tilt() };
    return square(x, z, 2, { ...heights, ...more(tilt) });
  });
}

test('slopes leave no cracks, however they cross', () => {
  const random = dice(1);
  for (let round = 0; round < 10; round++) {
    const sectors = jumble(random, () => ({ ct: random.below(2) ? SKY : 3 }));
    // Where a ceiling passes under its floor the mesh is open, and out of sight.
    for (const sector of sectors) sector.ceil += 4;
    assert.deepEqual(seams(sceneOf(sectors)), [], `round ${round}`);
  }
});

for (const moving of [false, true]) {
  const what = moving ? 'lifts and slabs that move' : 'slopes and slabs';
  test(`among ${what}, a ray meets one face just where the level stops it`, () => {
    const random = dice(2);
    const { below, between } = random;
    let rays = 0;
    for (let round = 0; round < 4; round++) {
      const tag = () => (moving && below(3) === 0 ? `tag ${below(1e6)}` : undefined);
      const sectors = jumble(random, (tilt) => ({
        tag: tag(),
        slabs: Array.from({ length: below(moving ? 2 : 4) }, () => {
          const top = below(8) / 2;
          return slab(top - below(3) / 2, top, {
            topslope: tilt(),
            bottomslope: tilt(),
            tag: tag(),
          });
        }),
      }));
      const scene = sceneOf(sectors);
      const { level } = scene;
      for (const mover of level.movers) {
        const floor = between(-1, 3);
        level.drawn.set(mover, { floor, ceil: floor + between(0, 4) });
      }
      scene.scenery.update(16);
      const all = [...triangles(scene)].filter(hasArea);
      for (let ray = 0; ray < 60; ray++) {
        const from = [between(0, 6), between(0, 5), between(0, 6)];
        const direction = unit([between(-1, 1), between(-0.7, 0.7), between(-1, 1)]);
        const wanted = level.cast(from, direction);
        if (wanted === 0) continue;
        rays++;
        const [first, second] = hits(all, from, direction);
        const where = `round ${round}, ray ${ray}: ${first?.distance}, not ${wanted}`;
        // A slab that moves is drawn 4 mm high.
        assert.ok(Math.abs(first?.distance - wanted) < (moving ? 0.1 : 1e-3), where);
        assert.ok(!(second?.distance - first.distance < 1e-6), `two faces at ${where}`);
      }
    }
    assert.ok(rays > 60);
  });
}

test('a texture on a ramp, and on the wall beside it, goes by the place in the world', () => {
  const ramp = { floorslope: [0, 0, 0.5, 0], ft: 5, wt: 6, ceil: 8 };
  const scene = sceneOf([square(0, 0, 4, ramp), square(0, 4, 4, { floor: 1, wt: 7, ceil: 8 })]);
  assertSees(scene, [3, 5, 1.5], DOWN, { distance: 3.5, texture: 5, right: 3, up: -1.5 });
  assertSees(scene, [3, 5, 1], NORTH, { texture: 6, right: 3, up: 5 });
  // The step faces one way before the floors cross, and the other way after.
  assertSees(scene, [1, 0.75, 3], [0, 0, 1], { distance: 1, texture: 6, up: 0.75 });
  assertSees(scene, [3, 1.25, 6], NORTH, { distance: 2, texture: 7, up: 1.25 });
});

test('a slab that is a lift carries its top, its underside and its side', () => {
  const lift = slab(-0.5, 0, { lift: { to: 2 } });
  const scene = sceneOf([square(0, 0, 4), square(4, 0, 4, { slabs: [lift] })]);
  assertSees(scene, [5, 3, 2], DOWN, { texture: 5 }); // though it rests level with the floor
  scene.level.drawn.set(scene.level.movers[0], { floor: 1.996, ceil: 9 });
  scene.scenery.update(16);
  assertSees(scene, [5, 3, 2], DOWN, { distance: 1, texture: 5 });
  assertSees(scene, [5, 1, 2], UP, { distance: 0.5, texture: 7 });
  assertSees(scene, [1, 1.75, 1], EAST, { distance: 3, texture: 6, up: -0.25 });
  assert.deepEqual(scene.level.slabs(1), [
    { ...lift, top: 1.996, bottom: 1.496, alpha: 1, moves: true },
  ]);
});

test('water and gratings are seen through, and a pool has no wall inside it', () => {
  const water = () => slab(-1, 1, { kind: 'water' });
  const scene = sceneOf([
    square(0, 0, 4, { slabs: [water(), slab(2, 2.5, { kind: 'grating' })] }),
    square(4, 0, 4, { slabs: [water(), slab(2, 3, { kind: 'grating', alpha: 0.01 })] }),
  ]);
  const seen = (from, direction) =>
    hits(triangles(scene), from, direction).map(({ veil }) => veil && `${veil.kind} ${veil.alpha}`);
  assert.deepEqual(seen([1, 3.5, 2], DOWN), ['grating 1', 'water 0.5', undefined]);
  assert.deepEqual(seen([5, 3.5, 2], DOWN), ['water 0.5', undefined]);
  assert.deepEqual(seen([1, 0.5, 1], EAST), [undefined]);
});

test('glass stops shots but not sight, and an invisible slab is not drawn', () => {
  const under = (alpha) => {
    const scene = sceneOf([square(0, 0, 4), square(4, 0, 4, { slabs: [slab(1, 2, { alpha })] })]);
    const { level } = scene;
    assert.equal(level.cast([5, 0.5, 2], UP), 0.5);
    return {
      overhead: level.hides([5, 0.5, 2], [6, 3, 2]),
      endOn: level.hides([1, 1.5, 2], [7, 1.5, 2]),
      drawn: [...triangles(scene)].some(({ texture }) => texture >= 5 && texture <= 7),
      veils: hits(triangles(scene), [5, 3, 2.5], DOWN).map(({ veil }) => veil?.alpha),
    };
  };
  const hidden = { overhead: true, endOn: true };
  assert.deepEqual(under(1), { ...hidden, drawn: true, veils: [undefined, undefined] });
  const clear = { overhead: false, endOn: false };
  assert.deepEqual(under(0.4), { ...clear, drawn: true, veils: [0.4, undefined] });
  assert.deepEqual(under(0.001), { ...clear, drawn: false, veils: [undefined] });
});

test("a pad's rim glows on its slab, and a long one only near the eye", () => {
  const rims = (sector, eye) => {
    const { pieces } = sceneOf([sector]).scenery;
    const lines = [];
    const addLine = (a, b, width) => width > 0.1 && lines.push([a[1], length(subtract(b, a))]);
    new Markers(pieces).draw({ pieces, camera: { eye }, addLine }, 0);
    return lines;
  };
  const pad = [0, 9, 0];
  const onSlab = square(0, 0, 4, { slabs: [slab(1, 2, { pad })] });
  assert.deepEqual(rims(onSlab, [2, 3, 2]), Array(4).fill([2.04, 4]));
  assert.deepEqual(rims(square(0, 0, 64, { pad }), [32, 0.04, 0]), [[0.04, 12]]);
  assert.deepEqual(rims(square(0, 0, 64, { pad }), [32, 1, 32]), []);
});

test("with no lamps, the floor, the walls and bodies under a slab have the slab's light", () => {
  const scene = sceneOf([square(0, 0, 4, { slabs: [slab(1.5, 2, { light: 0.2 })] })]);
  const shade = (y, direction) => look(scene, [1, y, 2], direction).shade;
  assert.ok(shade(1, DOWN) < shade(3, DOWN) / 2);
  assert.ok(shade(1, NORTH) < shade(3, NORTH) / 2);
  assert.equal(shade(1, UP), shade(1, DOWN));
  const { light } = scene.scenery;
  assert.ok(light.at([1, 1, 2])[0] < light.at([1, 3, 2])[0] / 2);
});

test('it is darker under a bridge, indoors and out', () => {
  for (const ct of [3, SKY]) {
    const hall = (slabs) => sceneOf([rectangle(0.5, 0.5, 2, 2, { ct, ceil: 5, slabs })], true);
    const [open, bridged] = [hall([]), hall([slab(2, 2.5)])].map(({ scenery }) => scenery.light);
    assert.ok(bridged.at([1.5, 1, 1.5])[1] < open.at([1.5, 1, 1.5])[1] * 0.7);
    assert.ok(bridged.at([1.5, 3, 1.5])[1] > bridged.at([1.5, 1, 1.5])[1]);
  }
});

test('no lamp hangs in a slab or under a ramp, and a storey has lamps of its own', () => {
  const { scenery, level } = sceneOf(
    [
      square(0, 0, 5, { ceil: 9, slabs: [slab(2.25, 2.5), slab(8, 10)] }),
      rectangle(10, 0, 6, 1.5, { ceil: 12, floorslope: [10, 0, 1, 0] }),
    ],
    true,
  );
  const lamps = scenery.lighting.lamps.all;
  for (const { source } of lamps) assert.ok(level.cast(source, DOWN) > 1.5, `${source}`);
  const panels = lamps.filter(({ kind }) => kind === PANEL).map(({ mount }) => mount[1]);
  assert.deepEqual(new Set(panels), new Set([2.25, 8, 12]));
});

test('no lamp hangs on a screen', () => {
  const lampsWith = (edges) => {
    const rooms = [rectangle(0, 0, 12, 12, { edges }), rectangle(12, 0, 12, 12)];
    return sceneOf(rooms, true).scenery.lighting.lamps.all.map(({ mount }) => mount);
  };
  assert.deepEqual(lampsWith([{ from: [12, 0], to: [12, 12], screen: [3, 0, 0] }]), lampsWith([]));
});

test('a shadow lies on the bridge or the ramp that is under the feet', () => {
  const { scenery } = sceneOf([
    square(0, 0, 4, { ceil: 8, floorslope: [0, 0, 0.5, 0], slabs: [slab(4, 4.5)] }),
  ]);
  const shadowOf = (feet) => {
    const shapes = new Shapes(null, scenery);
    shapes.addShadow(feet, 1);
    return shapes.sprites.slice(0, 6).map((value) => +value.toFixed(3));
  };
  assert.deepEqual(shadowOf([2, 1.5, 2]), [2, 1.02, 2, 1, 0.5, 0]);
  assert.deepEqual(shadowOf([2, 4.49, 2]), [2, 4.52, 2, 1, 0, 0]);
});

test('a tag on every sector leaves the mesh closed, and not much larger', () => {
  const grid = (tag) =>
    sceneOf(
      Array.from({ length: 16 }, (_, i) =>
        square(i % 4, i >> 2, 1, { floor: (i % 3) / 4, ceil: 4 + (i % 5), tag: tag && `${i}` }),
      ),
    );
  const [plain, tagged] = [grid(false), grid(true)];
  assert.deepEqual(seams(tagged), []);
  assert.ok(tagged.scenery.mesh.indices.length < 2 * plain.scenery.mesh.indices.length);
});

test('a map with many tags is made again, once, when a game first moves one', () => {
  const sectors = Array.from({ length: 70 }, (_, i) => square(i, 0, 1, { tag: `${i}` }));
  const { level, scenery } = sceneOf(sectors);
  const raise = (mover, floor) => level.drawn.set(level.movers[mover], { floor, ceil: 4 });
  assert.equal(scenery.pieces.isStale, false);
  raise(5, 2);
  assert.equal(settle(scenery).pieces.isStale, true);
  const again = sceneOf(sectors, false, level);
  assertSees(again, [0.5, 1, 0.5], EAST, { distance: 4.5 });
  raise(3, 2);
  assert.equal(settle(again.scenery).pieces.isStale, false);
  assertSees(again, [0.5, 1, 0.5], EAST, { distance: 2.5 });
});
