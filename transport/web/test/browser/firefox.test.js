import assert from 'node:assert/strict';
import test from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { color, openInFirefox, screenshot, seated, standalone, until, view } from './helper.js';

test('Firefox joins, draws, moves, and keeps the mouse while it fires', async (t) => {
  const { url } = await standalone(t);
  const page = await openInFirefox(t, `${url}?room=a&name=Ann`);
  await seated(page);
  const [r, g, b] = await color(page, 0.2, 0.85, 0.6, 0.15);
  assert.ok(r + g + b > 150, `a lit floor, not ${[r, g, b]}`);
  await screenshot(page, 'firefox');

  await page.mouse.click(200, 125);
  await until(page, () => document.pointerLockElement !== null);
  await page.evaluate(() => {
    window.client.on('fire', () => (window.fired = true));
    window.unclaimed = [];
    addEventListener(
      'keydown',
      (event) => event.defaultPrevented || window.unclaimed.push(event.key),
    );
  });
  await page.keyboard.press('f');
  await page.keyboard.press('q');
  await until(page, () => window.fired);
  assert.deepEqual(await page.evaluate(() => window.unclaimed), [], 'these would start a search');

  const [from] = (await view(page)).eye;
  await page.keyboard.down('w');
  await until(page, (from) => window.client.view().eye[0] > from + 1, from);
  await page.keyboard.up('w');
  assert.ok(await page.evaluate(() => document.pointerLockElement !== null));
});

const outage = Number(process.env.OUTAGE_SECONDS);
test(
  'how soon Firefox is back after an outage',
  { skip: !outage && 'a measurement: set OUTAGE_SECONDS' },
  async (t) => {
    const host = await standalone(t);
    const page = await openInFirefox(t, `${host.url}?room=a&name=Ann`);
    await seated(page);
    await host.stop();
    await sleep(outage * 1000);
    await page.evaluate(() => window.client.on('roster', () => (window.backAt ??= Date.now())));
    await standalone(t, '-addr', new URL(host.url).host);
    const upAt = Date.now();
    t.diagnostic(`back ${(await until(page, () => window.backAt)) - upAt} ms after the host`);
  },
);
