import assert from 'node:assert/strict';
import test from 'node:test';
import {
  color,
  eventually,
  guest,
  intercept,
  play,
  screenshot,
  start,
  untilDrawn,
} from './helper.js';

/** By which of red, green and blue are strong, as the bits of a number. */
const HUES = ['black', 'red', 'green', 'yellow', 'blue', 'magenta', 'cyan', 'grey'];

const project = (page, point) =>
  page.evaluate(
    (point) =>
      new Promise((resolve) => {
        const stop = window.client.on('draw', (scene) => {
          stop();
          resolve(scene.project(point));
        });
      }),
    point,
  );

/** The hue of the picture where a point of the level falls in it. */
async function hueAt(page, point) {
  const { x, y } = await project(page, point);
  const { width, height } = page.viewportSize();
  const rgb = await color(page, (x - 1) / width, (y - 1) / height, 2 / width, 2 / height);
  const least = Math.max(...rgb, 60) / 2;
  return HUES[rgb.reduce((bits, value, i) => bits + (value > least ? 1 << i : 0), 0)];
}

const sees = (page, hue, point) =>
  eventually(async () => (await hueAt(page, point)) === hue, `${hue} at ${point}`);

test('art', async (t) => {
  const host = await start(t, 'transport/web/test/testdata/gallery');
  const logged = [];
  let letArtLoad;
  const mayLoad = new Promise((resolve) => (letArtLoad = resolve));
  async function before(page) {
    page.on('console', (message) => logged.push(message.text()));
    await intercept(page, '*/render/art/art.js', () => mayLoad);
  }
  const page = await play(t, host.url, 'room=a&name=Ann', { before });

  await t.test('walls are grey, and not missing, while their art is on the way', async (t) => {
    t.after(() => letArtLoad());
    await sees(page, 'grey', [7, 2.5, 0]);
  });

  await t.test('a map has its own floor, walls and sky', async () => {
    await sees(page, 'green', [4, 0, 1]);
    await sees(page, 'blue', [7, 2.5, 0]);
    await sees(page, 'cyan', [4, 3, 1]);
  });

  await t.test("an edge's image is upright, to scale, and moved by its offset", async () => {
    await sees(page, 'red', [2.7, 2.3, 0]);
    await sees(page, 'yellow', [4.3, 2.3, 0]);
    await sees(page, 'green', [2.7, 0.7, 0]);
    await sees(page, 'cyan', [4.3, 0.7, 0]);
  });

  await t.test('a missing image shows a stand-in, and names itself once', async () => {
    await sees(page, 'magenta', [0.25, 0.25, 0]);
    await sees(page, 'black', [0.75, 0.25, 0]);
    assert.equal(
      logged.filter((line) => /tinyFps.*art\/lost\.png is missing/.test(line)).length,
      1,
    );
  });

  await t.test('a game draws a sprite in place of a figure, and walls hide sprites', async () => {
    const bob = await guest(t, `${host.url}rooms/a`, { name: 'Bob' });
    await untilDrawn(page, ([other]) => other?.x === 6);
    await page.evaluate(() => {
      window.stopDrawing = window.client.on('draw', ({ players, replaceFigure, sprite }) => {
        for (const { id, x, y, z } of players) {
          replaceFigure(id);
          sprite([x, y, z], 'art/flag.png', { height: 1.8 });
        }
        sprite([4, 0, -1], 'art/flag.png', { height: 2 });
      });
    });
    await sees(page, 'red', [5.5, 1.2, 2]);
    assert.equal(await hueAt(page, [6.2, 1.2, 2]), 'blue'); // where the image is clear, and no chest
    assert.equal(await hueAt(page, [3.7, 0.6, -1]), 'cyan');
    await screenshot(page, 'art');
    await page.evaluate(() => window.stopDrawing());
    bob.destroy();
  });

  await t.test('project says where a point is, and whether it shows', async () => {
    const { x, y, depth, visible } = await project(page, [4, 1.6, 1]);
    assert.deepEqual([x, y, depth].map(Math.round), [200, 125, 4]);
    assert.ok(visible);
    assert.equal((await project(page, [4, 1.6, -1])).visible, false);
    assert.equal((await project(page, [4, 1.6, 7])).visible, false);
  });

  await t.test('a new level brings its own art, and a floor that rises is drawn', async () => {
    await page.evaluate(() => window.client.send('next'));
    await sees(page, 'red', [4, 0, 2.3]);
    await sees(page, 'yellow', [4, 3, 1]);
    await sees(page, 'blue', [4, 1, 2]);
    await page.evaluate(() => window.client.send('raise'));
    await sees(page, 'green', [4, 1, 2]);
    await screenshot(page, 'art-raised');
  });

  await t.test('a map has a ramp, a bridge, and water that shows the floor', async () => {
    await page.evaluate(() => window.client.send('slabs'));
    await sees(page, 'cyan', [5, 2.5, 1]);
    await sees(page, 'yellow', [5, 2.75, 2]);
    await sees(page, 'red', [5, 0.5, 0.2]);
    await sees(page, 'magenta', [3, 0.6, 2]);
  });
});
