import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { pathToFileURL } from 'node:url';
import { Level } from '../../client/net/level/level.js';
import { SKY } from '../../client/render/textures.js';
import { square } from '../scenery.js';
import { eventually, guest, open, root, screenshot, start } from './helper.js';

const installed = existsSync(join(root, 'examples/threejs/node_modules/three'));
const skip = !installed && 'three is missing: run "npm --prefix examples/threejs ci"';

/** The [r, g, b] in the middle of the next frame. */
const middle = (page) =>
  page.evaluate(async () => {
    const gl = document.querySelector('canvas').getContext('webgl2');
    const pixel = new Uint8Array(4);
    window.painting = true;
    await new Promise((resolve) => {
      const { clear } = gl;
      gl.clear = (mask) => {
        gl.clear = clear;
        resolve(gl.clear(mask));
      };
    });
    window.painting = false;
    const [x, y] = [gl.drawingBufferWidth / 2, gl.drawingBufferHeight / 2];
    gl.readPixels(x, y, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    return [...pixel.slice(0, 3)];
  });

/** Taps Space between two steps, and says whether the first and the last of the next 60 inputs jump. */
const jumpsAfterTap = (page) =>
  page.evaluate(async () => {
    const { Keys } = await import('tinyfps/connect');
    const KEYS_AT = 3; // in an input's frame
    const keys = [];
    await new Promise((resolve) => {
      const { send } = WebSocket.prototype;
      WebSocket.prototype.send = function (data) {
        if (typeof data !== 'string' && keys.push(new Uint8Array(data)[KEYS_AT]) === 60) resolve();
        send.call(this, data);
      };
      for (const type of ['keydown', 'keyup']) {
        dispatchEvent(new KeyboardEvent(type, { code: 'Space' }));
      }
    });
    return { first: Boolean(keys[0] & Keys.jump), last: Boolean(keys[59] & Keys.jump) };
  });

test('the three.js page draws the room, and moves its player', { skip }, async (t) => {
  const host = await start(t, 'examples/threejs', '-addr', '127.0.0.1:0');
  const page = await open(t, host.url);
  await page.getByText('1 playing').waitFor();
  const [red, green, blue] = await middle(page);
  assert.ok(red > green && green > blue, `${[red, green, blue]} is not the colour of a wall`);

  const bob = await guest(t, `${host.url}rooms/default`, { name: 'Bob' });
  await page.getByText('2 playing').waitFor();
  await screenshot(page, 'threejs');
  const from = await eventually(() => bob.frame.others[0]);
  assert.deepEqual(await jumpsAfterTap(page), { first: true, last: false });
  await page.keyboard.down('w');
  await eventually(() =>
    bob.frame.others.some(({ x, z }) => Math.hypot(x - from.x, z - from.z) > 1),
  );

  await page.evaluate(() => delete Element.prototype.requestPointerLock); // so a drag must look
  await page.mouse.move(100, 120);
  await page.mouse.down();
  await page.mouse.move(300, 120, { steps: 2 });
  await page.mouse.up();
  await eventually(() => bob.frame.others.some(({ yaw }) => Math.cos(yaw - from.yaw) < 0.95));
});

test('the three.js model has slopes, slabs that move, and a sky', { skip }, async () => {
  const folder = pathToFileURL(join(root, 'examples/threejs/'));
  const THREE = await import(new URL('node_modules/three/build/three.module.js', folder));
  const { LevelModel } = await import(new URL('page/level.js', folder));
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
