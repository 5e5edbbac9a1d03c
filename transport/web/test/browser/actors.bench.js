// The page's frame time with 300 actors in view and with none, as figures and as sprites, when the CPU draws.
// It is a measurement, so the tests leave it out: node transport/web/test/browser/actors.bench.js

import test from 'node:test';
import { play, screenshot, start, until } from './helper.js';
import { drawHordeAsSprites } from './helper/sprites.js';

const ROUNDS = 4;
const FRAMES = 15;

/** Runs in the page. A frame lasts from its callback until its pixels are there. */
function timeFrames() {
  const request = window.requestAnimationFrame;
  const gl = WebGL2RenderingContext.prototype;
  const { clear } = gl;
  let drawing = null;
  gl.clear = function (bits) {
    drawing = this;
    clear.call(this, bits);
  };
  window.frameTimes = [];
  window.requestAnimationFrame = (frame) =>
    request((stamp) => {
      const began = performance.now();
      drawing = null;
      frame(stamp);
      drawing?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      if (drawing) window.frameTimes.push(performance.now() - began);
    });
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

for (const [drawnAs, width, height] of [
  ['figures', 1280, 720],
  ['sprites', 1280, 720],
  ['figures', 640, 360],
  ['sprites', 640, 360],
]) {
  test(`frame times of ${drawnAs} at ${width} by ${height}`, async (t) => {
    const viewport = { width, height };
    const { url } = await start(t, 'transport/web/test/testdata/horde');
    const before = (page) => page.addInitScript(timeFrames);
    const page = await play(t, url, 'room=a&name=Ann', { viewport, frugal: false, before });
    await page.evaluate(() => {
      window.client.on('draw', ({ actors }) => (window.count = actors.length));
    });
    if (drawnAs === 'sprites') await page.evaluate(drawHordeAsSprites);
    const times = { 0: [], 300: [] };
    for (let round = 0; round < ROUNDS; round++) {
      for (const count of [0, 300]) {
        await page.evaluate((count) => window.client.send('spawn', { count }), count);
        await until(page, (count) => window.count === count, count);
        await page.evaluate(() => (window.frameTimes = []));
        await until(page, (frames) => window.frameTimes.length >= frames, FRAMES);
        times[count].push(...(await page.evaluate(() => window.frameTimes)));
      }
    }
    await screenshot(page, `crowd-${drawnAs}-${width}`);
    const [none, crowd] = [median(times[0]), median(times[300])];
    t.diagnostic(`${none.toFixed(1)} ms with none, and ${crowd.toFixed(1)} ms with 300`);
  });
}
