import assert from 'node:assert/strict';
import { copyFileSync, existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { pathToFileURL } from 'node:url';
import { Level } from '../../client/net/level/level.js';
import { SKY } from '../../client/render/textures.js';
import { square } from '../scenery.js';
import {
  color,
  drawn,
  eventually,
  guest,
  play,
  root,
  scratch,
  screenshot,
  start,
  until,
} from './helper.js';

const installed = existsSync(join(root, 'examples/threejs/node_modules/three'));
const skip = !installed && 'three is missing: run "npm --prefix examples/threejs ci"';

/** The paths of our renderer's files that a page has loaded. The name tags use these two under any. */
const ourFiles = (page) =>
  page.evaluate(() =>
    performance
      .getEntriesByType('resource')
      .map(({ name }) => new URL(name).pathname)
      .filter((path) => /^\/render\/(?!camera|vec)/.test(path)),
  );

/** The colour at a point of the level, which must be in view. */
async function colorAt(page, point) {
  const { x, y } = await page.evaluate(
    (point) =>
      new Promise((resolve) => {
        const stop = window.client.on('draw', ({ project }) => resolve(project(point), stop()));
      }),
    point,
  );
  const { width, height } = await page.locator('canvas').boundingBox();
  return color(page, (x - 1) / width, (y - 1) / height, 2 / width, 2 / height);
}

/** Waits to see a player's chest in red, at the place where the client would put a HUD's label. */
const seesRed = (page, { x, y, z }) =>
  eventually(async () => {
    const [red, green] = await colorAt(page, [x, y + 1.15, z + 0.15]);
    return red > 3 * green;
  }, 'a red robot');

test('three.js draws in place of our renderer, in play and in a replay', { skip }, async (t) => {
  const map = join(scratch, 'face-to-face.json');
  copyFileSync(join(root, 'examples/ctf/web/sprites/blue-flag.png'), join(scratch, 'blue.png'));
  // prettier-ignore
  writeFileSync(map, JSON.stringify({
    textures: [{ name: 'blue', image: 'blue.png', scale: 0.01 }],
    sectors: [{ pts: [[0, 0], [6, 0], [6, 4], [0, 4]], floor: 0, ceil: 4, wt: 'blue' }],
    spawns: [[1, 2, 1.5 * Math.PI], [4, 2, 0.5 * Math.PI]],
  }));
  const folder = join(scratch, 'threejs');
  const replays = ['-record', folder, '-serve-replays'];
  const flags = ['-map', map, '-bots', '0', '-beetles', '0', ...replays];
  const { url } = await start(t, 'examples/threejs', '-addr', '127.0.0.1:0', ...flags);
  const ann = await guest(t, `${url}a`, { name: 'Ann' });
  const place = ann.frame.self;
  const page = await play(t, url, 'room=a&name=Bob');
  await page.locator('.fps-tags').getByText('Ann').waitFor();
  await page.getByText('Beetles caught: 0').waitFor();
  await seesRed(page, place);
  await eventually(async () => {
    const [red, , blue] = await colorAt(page, [0, 3, 0.5]);
    return blue > red + 10;
  }, "the map's image on a wall");
  const { snapshots } = ann.stats();
  await eventually(() => ann.stats().snapshots > snapshots + 40); // so that the replay has that too
  assert.deepEqual(await ourFiles(page), []);

  await page.evaluate(() => window.client.destroy());
  ann.destroy();
  const name = await eventually(() => readdirSync(folder).find((file) => file.endsWith('.replay')));
  await page.goto(`${url}?replay=${name}`);
  await until(page, () => window.client);
  await page.evaluate(() => {
    const { replay, players } = window.client;
    replay.pause();
    replay.seek(replay.duration);
    while (players().length < 2 && replay.time() > 0) replay.seek(replay.time() - 0.1); // before either left
    replay.seek(replay.time() - 0.2);
  });
  await drawn(page);
  await page.evaluate(() => window.client.replay.follow(1));
  await seesRed(page, place);
  await screenshot(page, 'threejs-replay');
  assert.deepEqual(await ourFiles(page), []);
});

test('the three.js model has slopes, slabs that move, and a sky', { skip }, async () => {
  const folder = pathToFileURL(join(root, 'examples/threejs/'));
  const THREE = await import(new URL('node_modules/three/build/three.module.js', folder));
  const { LevelModel } = await import(new URL('game/level.js', folder));
  const slabs = [{ top: 4, bottom: 3.5, ft: 1, wt: 0, ct: 3, tag: 'bridge' }];
  const ramp = square(0, 0, 4, { floorslope: [0, 0, 0.5, 0], ceil: 9, ct: SKY, slabs });
  const level = new Level({ sectors: [ramp], spawns: [] });
  const scene = new THREE.Scene();
  const model = new LevelModel(level, scene);
  function look(y, way) {
    model.update();
    scene.updateMatrixWorld();
    const ray = new THREE.Raycaster(new THREE.Vector3(3, y, 1.5), new THREE.Vector3(0, way, 0));
    const [{ point, object, face }] = ray.intersectObject(scene);
    return { y: +point.y.toFixed(1), chequered: Boolean(object.material[face.materialIndex].map) };
  }
  assert.deepEqual(look(3, -1), { y: 1.5, chequered: true });
  assert.deepEqual(look(3, 1), { y: 3.5, chequered: true });
  assert.deepEqual(look(6, 1), { y: 9, chequered: false });
  level.drawn.set(level.movers[0], { floor: 5, ceil: 9 });
  assert.deepEqual(look(6, -1), { y: 5, chequered: true });
});
