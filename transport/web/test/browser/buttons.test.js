// The buttons of a game's rules, which has no JavaScript: on a keyboard, a gamepad and a phone.

import assert from 'node:assert/strict';
import test from 'node:test';
import {
  assertButtonsFit,
  assertFreeAreaIsFree,
  corridor,
  drawn,
  eventually,
  guest,
  lock,
  middleOf,
  open,
  phone,
  play,
  screenshot,
  seated,
  tapPad,
  touchScreen,
  until,
  untilDrawn,
  view,
  withRules,
} from './helper.js';

const rounds = (page) => page.evaluate(() => window.client.gear().Arms.Loaded[0]);
const crouches = (page) => until(page, () => window.client.view().eye[1] < 1);
const stands = (page) => until(page, () => window.client.view().eye[1] > 1.5);

test("a game's buttons", async (t) => {
  const { url } = await withRules(t, '-map', corridor());

  await t.test('work as declared, and as the player rebinds them', async (t) => {
    const viewport = { width: 640, height: 400 };
    const page = await play(t, url, 'room=a&name=Ann', { viewport });
    const { keyboard, mouse } = page;
    const hint = (text) => page.locator('.fps-hint', { hasText: text }).waitFor();
    const cell = (name) => page.getByRole('button', { name });
    await hint('Click: Fire');
    await hint('Z: Charge');
    await assertFreeAreaIsFree(page, 'hint');

    await lock(page);
    await keyboard.down('KeyC');
    await crouches(page);
    await keyboard.up('KeyC');
    assert.equal(await rounds(page), 12, 'the click that took the mouse');
    await mouse.down();
    await mouse.up();
    await eventually(async () => (await rounds(page)) < 12);

    await keyboard.press('KeyO');
    await cell('Crouch, key or mouse: C').click();
    await keyboard.press('KeyO');
    await page.getByText('O is reserved for Settings').waitFor();
    await keyboard.press('Space');
    await page.getByText('Crouch is now Space. Jump is now C.').waitFor();
    await screenshot(page, 'rebinding');
    await keyboard.press('ArrowDown');
    await keyboard.press('Enter');
    await mouse.click(320, 200, { button: 'right' });
    await cell('Dash, key or mouse: Right click').waitFor();
    const [A, B, RB, UP, RIGHT] = [0, 1, 5, 12, 15];
    for (const button of [UP, RIGHT, A, RB]) await tapPad(page, button);
    await cell('Crouch, gamepad: RB').waitFor();
    await tapPad(page, B);
    await hint('RB: Crouch');
    await screenshot(page, 'pad-hint');

    await page.reload();
    await seated(page);
    await hint('C: Jump');
    await hint('Right click: Dash');
    await keyboard.down('Space');
    await crouches(page);
    await keyboard.up('Space');

    // Another tab's change is a storage event.
    const other = await open(t, `${url}?room=a&watch`, { context: page.context() });
    await other.getByRole('button', { name: 'Settings' }).click();
    await other.getByRole('button', { name: 'Crouch, key or mouse: Space' }).waitFor();
    await other.getByRole('button', { name: 'Reset keys and buttons' }).click();
    await hint('C: Crouch');
  });

  await t.test('fit a phone, whose stick walks slowly in any direction', async (t) => {
    const page = await play(t, url, 'room=c&name=Ann', phone());
    const bob = await guest(t, `${url}rooms/c`, { name: 'Bob' });
    const touch = await touchScreen(page);
    const button = (name) => page.getByRole('button', { name, exact: true });
    await button('Charge').waitFor();
    await page.evaluate(() => {
      window.client.on('fire', () => {}); // which would show our own Fire button
      window.client.action('Crouch', {}, (down) => (window.crouching = down));
      window.client.action('scores', { touch: 'Scoreboard' }, () => {});
    });
    for (const { viewport } of [phone(360, 640), phone(667, 375)]) {
      await page.setViewportSize(viewport);
      await assertFreeAreaIsFree(page, `buttons-${viewport.width}`);
      await assertButtonsFit(page);
    }
    assert.deepEqual([await button('Fire').count(), await button('Crash').count()], [1, 0]);

    const crouch = await touch(await middleOf(button('Crouch')));
    await crouches(page);
    assert.equal(await page.evaluate(() => window.crouching), true);
    await crouch.lift();
    await stands(page);

    // Each input says how far the stick is pushed, out of 255.
    await page.evaluate(() => {
      const { send } = WebSocket.prototype;
      WebSocket.prototype.send = function (data) {
        if (typeof data !== 'string') window.tilt = new Uint8Array(data).slice(9, 11).join();
        send.call(this, data);
      };
    });
    const tilts = (tilt) => until(page, (tilt) => window.tilt === tilt, tilt);
    const thumb = await touch({ x: 100, y: 250 });
    await thumb.move(7, -24);
    await tilts('128,37');
    await page.evaluate(() => window.client.freeze());
    await tilts('');
    await page.evaluate(() => window.client.freeze(false));
    await tilts('128,37');
    await page.evaluate(() => dispatchEvent(new Event('blur')));
    await tilts('');
    await thumb.lift();

    const tagTop = async () => (await page.locator('.fps-tags div:visible').boundingBox()).y;
    const standing = await tagTop();
    bob.keys = bob.buttons().find(({ name }) => name === 'Crouch').bit;
    await untilDrawn(page, ([other]) => other.shape.height === 1.1);
    assert.ok((await tagTop()) > standing + 10);

    const { yaw } = await view(page);
    const trigger = await touch(await middleOf(button('Fire')));
    await trigger.move(-30, 0);
    await eventually(async () => (await rounds(page)) < 11);
    await drawn(page);
    assert.notEqual((await view(page)).yaw, yaw);
  });
});
