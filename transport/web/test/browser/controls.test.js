// Keys, focus, a gamepad and the settings, with the recipes of docs/controls.md.

import assert from 'node:assert/strict';
import test from 'node:test';
import { Keys } from '../../client/connect.js';
import {
  drawn,
  eventually,
  lock,
  play,
  screenshot,
  seated,
  sends,
  start,
  tapWire,
  until,
  view,
} from './helper.js';

test('controls', async (t) => {
  const { url } = await start(
    t,
    'transport/web/test/testdata/host',
    '-game=controls',
    '-tls=false',
  );
  const page = await play(t, url, 'room=a&name=Ann', { whole: true, before: tapWire });
  const { keyboard } = page;
  const gameHasFocus = () => page.locator('canvas:focus').waitFor();
  async function keysWork() {
    await keyboard.down('KeyS');
    await sends(page, Keys.back);
    await keyboard.up('KeyS');
    await sends(page, 0);
  }
  async function freeTheMouse() {
    await page.evaluate(() => document.exitPointerLock());
    await until(page, () => document.pointerLockElement === null);
  }

  await t.test('Tab leaves the game while the mouse is free, and focus comes back', async () => {
    await keyboard.press('Tab');
    assert.equal(await page.locator('#bar :focus').count(), 1);
    await page.evaluate(() => window.client.focus());
    await keysWork();
  });

  await t.test('a HUD button gives the keys back, and Space does not press it again', async () => {
    await page.evaluate(() => {
      const button = window.client.hud.appendChild(document.createElement('button'));
      Object.assign(button, { textContent: 'Buy', onclick: () => window.bought.push(1) });
      button.style.cssText = 'position: absolute; top: 120px';
      window.bought = [];
    });
    await page.getByRole('button', { name: 'Buy' }).click();
    await gameHasFocus();
    await keyboard.down('Space');
    await sends(page, Keys.jump);
    await keyboard.up('Space');
    assert.deepEqual(await page.evaluate(() => window.bought), [1]);
  });

  await t.test('a HUD field gives them back when it is blurred, hidden or removed', async () => {
    for (const ending of ['blur', 'hide', 'remove']) {
      await page.evaluate(() => {
        window.field = window.client.hud.appendChild(document.createElement('input'));
        window.field.hide = () => (window.field.hidden = true);
        window.field.focus();
      });
      await keyboard.type('was');
      assert.equal(await page.evaluate(() => window.field.value), 'was');
      await page.evaluate((ending) => window.field[ending](), ending);
      await keysWork();
    }
  });

  await t.test(
    'with the mouse taken, Tab holds the scoreboard and Enter does nothing',
    async () => {
      await lock(page);
      await keyboard.down('Tab');
      await page.locator('.scores', { hasText: 'Ann' }).waitFor();
      await keysWork();
      await keyboard.up('Tab');
      await page.locator('.scores').waitFor({ state: 'hidden' });

      await page.evaluate(() => window.client.action('scores', {})); // Tab is nobody's now
      for (const key of ['Tab', 'Tab', 'Tab', 'Enter']) await keyboard.press(key);
      await keysWork();
    },
  );

  await t.test('chat opens on its key, stops the runner, and gives the keys back', async () => {
    await keyboard.down('KeyW');
    await sends(page, Keys.forward);
    await keyboard.press('KeyT');
    await sends(page, 0);
    await keyboard.up('KeyW');
    await keyboard.type('a fast one\n');
    assert.deepEqual(await page.evaluate(() => window.wire.said.at(-1)), {
      t: 'chat',
      text: 'a fast one',
    });
    await keysWork();

    await keyboard.press('KeyT');
    await keyboard.press('Escape');
    await page.getByLabel('Chat').waitFor({ state: 'hidden' });
  });

  await t.test("an action's bit reaches the Input hook", async () => {
    await page.evaluate(() => window.client.on('message', ({ bits }) => (window.bits = bits)));
    await keyboard.press('KeyQ');
    assert.equal(await until(page, () => window.bits), 64);
  });

  await t.test('no key sticks when it goes up unseen', async () => {
    const blindings = [
      () => dispatchEvent(new Event('blur')),
      () => document.dispatchEvent(new Event('visibilitychange')),
      () => document.body.dispatchEvent(new MouseEvent('contextmenu', { bubbles: true })),
      () => dispatchEvent(new KeyboardEvent('keydown', { code: 'MetaLeft', metaKey: true })),
      () => dispatchEvent(new KeyboardEvent('keydown', { code: 'KeyS', repeat: true })),
      () => document.exitPointerLock(),
    ];
    for (const blind of blindings) {
      await keyboard.down('KeyS');
      await sends(page, Keys.back);
      await page.evaluate(blind);
      await sends(page, 0);
      await keyboard.up('KeyS');
    }
  });

  await t.test(
    'a gamepad runs, looks, jumps and fires at once, until it is unplugged',
    async () => {
      const before = await view(page);
      await page.evaluate(() => {
        window.client.on('fire', () => (window.fired = true));
        const buttons = Array.from({ length: 17 }, (_, i) => ({ pressed: i === 0 || i === 7 }));
        navigator.getGamepads = () => [null, { mapping: 'standard', axes: [-1, 0, 1, 0], buttons }];
      });
      await sends(page, Keys.left | Keys.jump);
      await eventually(async () => (await view(page)).yaw < before.yaw - 0.1);
      assert.ok(await page.evaluate(() => window.fired));
      await page.evaluate(() => (navigator.getGamepads = () => []));
      await sends(page, 0);
    },
  );

  await t.test('the settings take effect, and are remembered', async () => {
    await freeTheMouse();
    await keyboard.press('KeyO');
    await page.getByLabel('Sensitivity').fill('2');
    await page.getByLabel('Field of view').fill('100');
    await page.getByLabel('Invert look').check();
    await screenshot(page, 'settings');
    await page.getByRole('button', { name: 'Done' }).click();
    await keysWork();

    await page.reload();
    await seated(page);
    await lock(page);
    await drawn(page);
    const before = await view(page);
    await page.evaluate(() =>
      dispatchEvent(new MouseEvent('mousemove', { movementX: 50, movementY: 50 })),
    );
    await drawn(page);
    const after = await view(page);
    const turned = [after.yaw - before.yaw, after.pitch - before.pitch];
    assert.deepEqual(
      turned.map((angle) => angle.toFixed(3)),
      ['-0.220', '0.220'],
    );
    await keyboard.press('KeyO');
    assert.equal(await page.getByLabel('Field of view').inputValue(), '100');
  });
});
