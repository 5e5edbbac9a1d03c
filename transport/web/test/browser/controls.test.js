// Keys, focus, a gamepad and the settings, with the recipes of docs/guides/browser.md.

import assert from 'node:assert/strict';
import test from 'node:test';
import { Keys } from '../../client/connect.js';
import {
  drawn,
  eventually,
  holdPad,
  lock,
  open,
  play,
  screenshot,
  seated,
  sends,
  start,
  tapPad,
  tapWire,
  unplugPad,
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
      await page.evaluate(() => window.client.on('fire', () => (window.fired = true)) && null);
      await holdPad(page, []);
      await holdPad(page, [0, 7], [-1, 0, 1, 0]);
      await sends(page, Keys.left | Keys.jump);
      await eventually(async () => (await view(page)).yaw < before.yaw - 0.1);
      assert.ok(await page.evaluate(() => window.fired));
      await unplugPad(page);
      await sends(page, 0);
    },
  );

  await t.test('the settings take effect, and are remembered', async () => {
    await freeTheMouse();
    await keyboard.press('KeyO');
    await page.getByLabel('Sensitivity').fill('2');
    assert.equal(await page.getByLabel('Volume').isVisible(), false); // This game has no sound.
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

  const dialog = page.getByRole('dialog');
  const value = async (label) => Number(await page.getByLabel(label).inputValue());
  const forgetKeys = () => page.evaluate(() => (window.wire.keys.length = 0));
  async function assertStoodStill() {
    await until(page, () => window.wire.keys.length > 0);
    assert.deepEqual(await page.evaluate(() => [...new Set(window.wire.keys)]), [0]);
  }

  await t.test('the dialog keeps the keys, wherever in it the player clicks', async () => {
    await forgetKeys();
    await dialog.click({ position: { x: 5, y: 5 } });
    await drawn(page);
    await keyboard.press('KeyW');
    await page.getByLabel('Field of view').click();
    await drawn(page);
    const before = await value('Field of view');
    for (const key of ['ArrowRight', 'KeyS', 'Space']) await keyboard.press(key);
    assert.equal(await value('Field of view'), before + 1);
    for (const key of ['ArrowUp', 'Shift+Tab']) await keyboard.press(key);
    assert.equal(await dialog.locator(':focus').textContent(), 'Done');
    await drawn(page);
    await assertStoodStill();
  });

  await t.test('O, Escape and a click outside each close it', async () => {
    const closings = [
      () => keyboard.press('KeyO'),
      () => keyboard.press('Escape'),
      () => page.mouse.click(5, 200),
    ];
    for (const close of closings) {
      await dialog.waitFor();
      await close();
      await dialog.waitFor({ state: 'hidden' });
      await keysWork();
      await page.getByRole('button', { name: 'Settings' }).click();
    }
    await keyboard.press('Escape');
  });

  await t.test('a gamepad opens it, changes it and closes it', async () => {
    const [A, B, START, DOWN, RIGHT] = [0, 1, 9, 13, 15];
    await holdPad(page, [START]);
    await drawn(page);
    await dialog.waitFor(); // though Start is still held
    await holdPad(page, []);
    await forgetKeys();
    await page.getByLabel('Sensitivity').focus();
    for (const button of [DOWN, DOWN, RIGHT, DOWN, A]) await tapPad(page, button);
    await screenshot(page, 'settings-pad');
    assert.ok((await value('Gamepad dead zone')) > 0.25);
    assert.equal(await page.getByLabel('Invert look').isChecked(), false);
    await assertStoodStill();
    await holdPad(page, [START]);
    await drawn(page);
    assert.equal(await dialog.isVisible(), false);
    await holdPad(page, []);
    await tapPad(page, START);
    await dialog.waitFor();
    await tapPad(page, B);
    await dialog.waitFor({ state: 'hidden' });
    await keysWork();
  });

  await t.test('two tabs keep and show what the other has set', async () => {
    await keyboard.press('KeyO');
    const other = await open(t, `${url}?room=a&watch`, { context: page.context() });
    await other.getByRole('button', { name: 'Settings' }).click();
    await other.getByLabel('Sensitivity').fill('3');
    await eventually(async () => (await value('Sensitivity')) === 3);
    await page.getByLabel('Field of view').fill('60');
    await other.getByText('60°').waitFor();
    const stored = await other.evaluate(() => JSON.parse(localStorage['tinyfps.settings']));
    assert.deepEqual([stored.sensitivity, stored.fieldOfView], [3, 60]);
  });
});

test('with no Pointer Lock a drag looks, and a click fires', async (t) => {
  const { url } = await start(t, 'transport/web/test/testdata/host', '-tls=false');

  async function dragAndClick(page, frame) {
    await seated(frame);
    await frame.evaluate(() => {
      window.shots = 0;
      window.client.on('fire', () => window.shots++);
    });
    const before = await view(frame);
    await page.mouse.move(150, 120);
    await page.mouse.down();
    await page.mouse.move(250, 140, { steps: 2 });
    await page.mouse.up();
    await page.mouse.move(200, 120);
    await drawn(frame);
    const after = await view(frame);
    const turned = [after.yaw - before.yaw, after.pitch - before.pitch];
    assert.deepEqual(
      turned.map((angle) => Math.sin(angle).toFixed(2)),
      ['-0.48', '-0.10'],
    );
    await page.mouse.click(200, 120);
    assert.equal(await frame.evaluate(() => window.shots), 1);
  }

  await t.test('in a browser that lacks it', async (t) => {
    const before = (page) => page.addInitScript(() => delete Element.prototype.requestPointerLock);
    const page = await open(t, `${url}?room=a&name=Ann`, { whole: true, before });
    await dragAndClick(page, page);
  });

  await t.test('in a frame that is denied it', async (t) => {
    const page = await open(t, `${url}api.js`, { whole: true });
    await page.evaluate(async () => {
      const frame = document.createElement('iframe');
      frame.sandbox = 'allow-scripts allow-same-origin';
      frame.src = '/?room=b&name=Ann';
      frame.style.cssText = 'position: fixed; inset: 0; width: 100%; height: 100%; border: 0';
      document.body.append(frame);
      await new Promise((resolve) => (frame.onload = resolve));
    });
    await dragAndClick(page, page.frames()[1]);
  });
});
