import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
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
  // A jump is soon over, and a busy machine may miss one.
  await eventually(async () => {
    await page.evaluate(() => {
      for (const type of ['keydown', 'keyup']) {
        dispatchEvent(new KeyboardEvent(type, { code: 'Space' })); // both between two steps
      }
    });
    return bob.frame.others.some(({ y }) => y > from.y + 0.1);
  });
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
