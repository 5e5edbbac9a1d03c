// The client in somebody else's page, on another origin.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import test from 'node:test';
import {
  corridor,
  crowd,
  drawn,
  guest,
  open,
  play,
  root,
  screenshot,
  seated,
  standalone,
  until,
  untilDrawn,
} from './helper.js';

const UNRULY_PAGE = `<!doctype html><html dir="rtl"><style>
  body { margin: 0; font: italic 40px/3 serif; letter-spacing: 9px; text-indent: 50px }
  #game { width: 400px; height: 250px; text-transform: uppercase }
  #game div { position: static; margin: 30px; padding: 30px; writing-mode: vertical-rl; zoom: 2 }
  </style><div id="game"></div>`;

async function otherOrigin(t) {
  const server = createServer((_, response) => {
    response.writeHead(200, { 'Content-Type': 'text/html' }).end(UNRULY_PAGE);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

/** The example in docs/reference/javascript.md that imports a file, as a module for the host at url. */
function recipe(file, url) {
  const manual = readFileSync(join(root, 'docs/reference/javascript.md'), 'utf8');
  const blocks = [...manual.matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);
  return blocks
    .find((code) => code.includes(`game.example/${file}`))
    .replaceAll('s://game.example', `://${new URL(url).host}`);
}

const boxOf = (page, selector) =>
  page.locator(selector).evaluate((element) => element.getBoundingClientRect().toJSON());

const overlap = (a, b) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

test('a page of another origin', async (t) => {
  const { url } = await standalone(t, '-map', corridor());
  const page = await open(t, await otherOrigin(t));
  await guest(t, `${url}demo`, { name: 'שרה 2!' });

  await t.test('mounts the client, and none of its styles moves the overlay', async () => {
    const content = `${recipe('index.js', url)} Object.assign(window, { tinyFps, client });`;
    await page.addScriptTag({ type: 'module', content });
    await seated(page);
    await page.locator('.fps-tags bdi', { hasText: 'שרה' }).waitFor();
    await screenshot(page, 'embedded');

    const canvas = await boxOf(page, 'canvas');
    const tag = await boxOf(page, '.fps-tags div:visible');
    assert.deepEqual([canvas.x, canvas.y, canvas.width, canvas.height], [0, 0, 400, 250]);
    assert.ok(Math.abs(tag.x + tag.width / 2 - 200) < 2 && tag.height < 30, JSON.stringify(tag));
  });

  await t.test('at 300 px wide, the hint is clear of the crosshair and the tools', async () => {
    await page
      .locator('#game')
      .evaluate(({ style }) => (style.cssText = 'width: 300px; height: auto'));
    await drawn(page);
    await screenshot(page, 'embedded-300');
    const hint = await boxOf(page, '.fps-hint');
    for (const part of ['.crosshair', '.fps-tools', '.roster']) {
      assert.ok(!overlap(hint, await boxOf(page, part)), part);
    }
  });

  await t.test('a container with no width gets a visible client, or a warning', async () => {
    const mount = (css) =>
      page.evaluate((css) => {
        window.client.destroy();
        const box = document.body.appendChild(document.createElement('div'));
        box.style.cssText = css;
        window.client = window.tinyFps(box, { socket: { send() {}, close() {} } });
        return [box.clientWidth, box.clientHeight];
      }, css);
    assert.deepEqual(await mount('position: absolute'), [300, 169]);
    const warning = page.waitForEvent(
      'console',
      (m) => m.type() === 'warning' && /tinyFps/.test(m.text()),
    );
    await mount('width: 0');
    assert.match((await warning).text(), /0×0 pixels; give its container a size/);
  });

  await t.test('runs the core in a worker', async () => {
    await page.evaluate(
      (source) => {
        const module = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
        new Worker(module, { type: 'module' }).onmessage = ({ data }) => (window.posted = data);
      },
      recipe('connect.js', url),
    );
    const from = await until(page, () => window.posted?.others.length && window.posted.self);
    await until(page, ({ x }) => Math.abs(window.posted.self.x - x) > 0.5, from);
  });
});

test('of two name tags in a line, only the nearer shows', async (t) => {
  const map = corridor([
    [2, 0.7, 1.5 * Math.PI],
    [14, 0.7, 0],
    [11, 0.7, 0],
  ]);
  const { url } = await standalone(t, '-map', map);
  const page = await play(t, url, 'room=a&name=Ann');
  await crowd(t, `${url}a`, ['Bob', 'Cy']);
  await untilDrawn(page, (players) => players.length === 2);
  const [nearer] = (await drawn(page)).sort((a, b) => a.x - b.x);
  assert.deepEqual(await page.locator('.fps-tags div:visible').allTextContents(), [nearer.name]);
});

test('sixteen long names fit a small window, with your own row and Leave in sight', async (t) => {
  const { url } = await standalone(t);
  const long = 'W'.repeat(14);
  const names = Array.from({ length: 15 }, (_, i) => long + i);
  await crowd(t, `${url}a`, names);
  const page = await play(t, url, `room=a&name=${long}me`);
  for (const [width, height] of [
    [640, 400],
    [390, 600],
    [300, 200],
  ]) {
    await page.setViewportSize({ width, height });
    await drawn(page);
    await screenshot(page, `crowd-${width}`);
    const roster = await boxOf(page, '.roster');
    assert.ok(roster.bottom < height / 2 + 12 && roster.right <= width, JSON.stringify(roster));
    assert.equal(await page.locator('.roster .fps-you').textContent(), `${long}me`);
    for (const part of ['#bar', '#leave', '.fps-hint', '.crosshair']) {
      assert.ok(!overlap(roster, await boxOf(page, part)), `${part} at ${width}`);
    }
  }
});
