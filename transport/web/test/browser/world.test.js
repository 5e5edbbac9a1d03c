import assert from 'node:assert/strict';
import test from 'node:test';
import { eventually, guest, lock, play, screenshot, start, until, untilDrawn } from './helper.js';

const EAST = 1.5 * Math.PI;
const SOUTH = Math.PI;

/** Has the host put the page's player somewhere, and waits until the camera is there. */
async function go(page, place) {
  await page.evaluate((to) => window.client.send('go', to), place);
  await until(
    page,
    ({ x, z }) =>
      Math.hypot(window.client.view().eye[0] - x, window.client.view().eye[2] - z) < 0.01,
    place,
  );
}

/** How far the next frame's level lets a ray go. */
const cast = (page, from, direction) =>
  page.evaluate(
    (ray) =>
      new Promise((resolve) => {
        const stop = window.client.on('draw', (scene) => {
          stop();
          resolve(scene.cast(...ray));
        });
      }),
    [from, direction],
  );

test('a door, a lift, a pad and a change of level work on a page', async (t) => {
  const { url } = await start(t, 'transport/web/test/testdata/world');
  const viewport = process.env.SCREENSHOTS ? { viewport: { width: 640, height: 400 } } : {};
  const ann = await play(t, url, 'room=a&name=Ann', viewport);
  const bob = await guest(t, `${url}rooms/a`, { name: 'Bob' });
  const spectator = await guest(t, `${url}rooms/a`, { watch: true });
  await lock(ann);

  const throughDoor = () => cast(ann, [3, 1.6, 5], [1, 0, 0]);
  assert.equal(await throughDoor(), 9);
  await screenshot(ann, 'world-door-shut');
  bob.send('go', { x: 13.5, z: 6, yaw: EAST });
  await eventually(async () => (await throughDoor()) > 20);
  await screenshot(ann, 'world-door-open');
  await ann.keyboard.down('KeyW');
  await until(ann, () => window.client.view().eye[0] > 13);
  await ann.keyboard.up('KeyW');

  await go(ann, { x: 16, z: 5, yaw: EAST });
  bob.send('go', { x: 25, z: 5, yaw: EAST });
  await untilDrawn(ann, ([other]) => other?.y > 1);
  await screenshot(ann, 'world-lift');
  await eventually(() => spectator.frame.others.some(({ y }) => y > 3.99));
  await go(ann, { x: 26, z: 4, yaw: EAST });
  await until(ann, () => window.client.view().eye[1] > 5.5);

  await go(ann, { x: 3, z: 8, yaw: SOUTH });
  await ann.keyboard.down('KeyW');
  await until(ann, () => window.client.view().eye[2] > 16 && window.client.view().eye[1] > 4.5);
  await ann.keyboard.up('KeyW');
  await screenshot(ann, 'world-after-pad');

  const sectors = spectator.frame.level.sectors.length;
  const changed = ann.evaluate(
    () =>
      new Promise((resolve) => {
        window.client.on('level', (level) => resolve(level.spawns[0]));
        window.client.send('hall');
      }),
  );
  assert.deepEqual((await changed).slice(0, 2), [4, 4]);
  await eventually(() => spectator.frame.level.sectors.length !== sectors);
  await screenshot(ann, 'world-hall');
  await ann.keyboard.down('KeyW');
  await eventually(() => bob.frame.others.some(({ x, z }) => x > 6 && Math.abs(z - 4) < 1));
  assert.equal(await ann.evaluate(() => window.client.id()), 0);
});
