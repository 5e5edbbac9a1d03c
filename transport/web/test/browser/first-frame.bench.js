// How long the page takes from its first request to its first frame, on Hall and on large maps.
// It is a measurement, so the tests leave it out: node transport/web/test/browser/first-frame.bench.js

import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { square } from '../scenery.js';
import { open, scratch, standalone, until } from './helper.js';

const ROUNDS = 5;
const FREEDOOM = '/usr/share/games/doom/freedoom2.wad';

/** As many sectors as a map may have, with a step at most edges. */
function writeGrid() {
  const sectors = Array.from({ length: 20000 }, (_, i) => {
    const [column, row] = [i % 200, Math.floor(i / 200)];
    return square(column * 2, row * 2, 2, { floor: ((column + row * 2) % 3) / 4 });
  });
  const file = join(scratch, 'grid.json');
  writeFileSync(file, JSON.stringify({ sectors, spawns: [[201, 101, 0.5]] }));
  return file;
}

/**
 * Runs in the page. It notes when the pixels of the first frame are there, and those of the first
 * that had none of its images still to come.
 */
function watchFrames() {
  const gl = WebGL2RenderingContext.prototype;
  const createElement = document.createElement.bind(document);
  const { drawElements } = gl;
  let drawing = null;
  let asked = 0;
  let arrived = 0;

  document.createElement = (name) => {
    const element = createElement(name);
    if (name === 'img') {
      asked++;
      element.addEventListener('load', () => arrived++);
    }
    return element;
  };
  gl.drawElements = function (...args) {
    if (!drawing) queueMicrotask(finish);
    drawing = this;
    drawElements.apply(this, args);
  };
  function finish() {
    drawing.readPixels(0, 0, 1, 1, drawing.RGBA, drawing.UNSIGNED_BYTE, new Uint8Array(4));
    drawing = null;
    window.firstFrame ??= performance.now();
    if (asked > 0 && arrived === asked) window.withImages ??= performance.now();
  }
}

async function visit(t, { url, hasImages }) {
  const page = await open(t, `${url}?room=a&name=Ann`, {
    frugal: false,
    whole: true,
    viewport: { width: 1280, height: 720 },
    before: (page) => page.addInitScript(watchFrames),
  });
  const first = await until(page, () => window.firstFrame);
  const whole = hasImages ? await until(page, () => window.withImages) : first;
  await page.context().close();
  return { first, whole };
}

const median = (values) => values.sort((a, b) => a - b)[Math.floor(values.length / 2)];

test('the first frame', async (t) => {
  const maps = [];
  async function add(name, hasImages, ...flags) {
    maps.push({ name, hasImages, visits: [], ...(await standalone(t, ...flags)) });
  }
  await add('Hall', false);
  await add('20,000 sectors', false, '-map', writeGrid());
  if (existsSync(FREEDOOM)) await add("Freedoom's largest", true, '-map', `${FREEDOOM}:MAP12`);
  else t.diagnostic(`${FREEDOOM} is missing: install the package freedoom`);

  await visit(t, maps[0]); // the browser's own start is not the page's
  for (let round = 0; round < ROUNDS; round++) {
    for (const map of maps) map.visits.push(await visit(t, map));
  }
  const hall = median(maps[0].visits.map(({ first }) => first));
  for (const { name, visits } of maps) {
    const [first, whole] = ['first', 'whole'].map((key) => {
      const ms = median(visits.map((times) => times[key]));
      return `${ms.toFixed(0)} ms, ${(ms / hall).toFixed(1)} times Hall's`;
    });
    t.diagnostic(`${name}: ${first}; with every image ${whole}`);
  }
});
