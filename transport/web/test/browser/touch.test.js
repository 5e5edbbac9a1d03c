// A phone, upright and on its side.

import assert from 'node:assert/strict';
import test from 'node:test';
import { Keys } from '../../client/connect.js';
import {
  assertApart,
  assertButtonsFit,
  assertFreeAreaIsFree,
  corridor,
  drawn,
  eventually,
  guest,
  middleOf,
  open,
  phone,
  screenshot,
  seated,
  sends,
  start,
  state,
  tapWire,
  touchScreen,
  until,
  view,
} from './helper.js';

const RADIANS_A_PIXEL = 0.006;

const button = (page, name) => page.getByRole('button', { name, exact: true });

/** Gives the screen edges that are not safe to use, and returns them. */
async function notch(page, insets) {
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('Emulation.setSafeAreaInsetsOverride', { insets });
  await drawn(page);
  return insets;
}

/** How far a thumb must move to aim at the nearest figure, or null if none is drawn. */
async function dragToNearest(page) {
  const [players, { eye, yaw, pitch }] = await Promise.all([drawn(page), view(page)]);
  const offsets = players.map(({ x, y, z }) => [x - eye[0], y + 1 - eye[1], z - eye[2]]);
  const [nearest] = offsets.sort((a, b) => Math.hypot(...a) - Math.hypot(...b));
  if (!nearest) return null;
  const [x, y, z] = nearest;
  const turn = Math.atan2(-x, -z) - yaw;
  const angles = [
    Math.atan2(Math.sin(turn), Math.cos(turn)),
    Math.atan2(y, Math.hypot(x, z)) - pitch,
  ];
  return angles.map((angle) => -angle / RADIANS_A_PIXEL);
}

test('a phone joins the arena from a link, runs while turning, jumps and shoots a bot', async (t) => {
  const flags = ['-addr', '127.0.0.1:0', '-bots', '1', '-map', corridor()];
  const { url } = await start(t, 'examples/arena', ...flags);
  const page = await open(t, `${url}?room=a`, { ...phone(390, 844), before: tapWire });
  await page.getByLabel('Your name').fill('Ann');
  await screenshot(page, 'phone-lobby');
  await button(page, 'Play').tap();
  await seated(page);
  const touch = await touchScreen(page);
  await page.evaluate(() => {
    const { client } = window;
    client.on('message', (m) => (window.killed ||= m.t === 'frag' && m.by === client.id()));
  });

  for (const [width, height] of [
    [390, 844],
    [844, 390],
  ]) {
    await t.test(`at ${width}×${height}`, async () => {
      await page.setViewportSize({ width, height });
      await button(page, 'Fire').waitFor();
      await assertButtonsFit(page);
      await page.locator('.kit-clock').waitFor();
      await assertApart(page.locator('#bar, .kit-tally, .kit-feed, .fps-touch button'));

      const before = await view(page);
      const left = await touch({ x: 90, y: height - 130 });
      const right = await touch({ x: width * 0.6, y: height / 3 });
      const third = await touch(await middleOf(button(page, 'Jump')));
      await left.move(0, -40);
      await right.move(50, 0);
      await sends(page, Keys.forward | Keys.jump);
      await eventually(async () => {
        const { eye, yaw } = await view(page);
        const run = Math.hypot(eye[0] - before.eye[0], eye[2] - before.eye[2]);
        return run > 0.5 && eye[1] !== before.eye[1] && yaw !== before.yaw;
      });
      await screenshot(page, `phone-${width}-running`);
      for (const finger of [left, right, third]) await finger.lift();
      await sends(page, 0);

      await page.evaluate(() => (window.killed = false));
      const fire = await middleOf(button(page, 'Fire'));
      await eventually(async () => {
        const thumb = await touch({ x: width * 0.7, y: height / 3 });
        const drag = await dragToNearest(page);
        // The bot does not wait, so neither does the finger that fires.
        if (drag) await Promise.all([thumb.move(...drag), touch(fire).then((f) => f.lift())]);
        await thumb.lift();
        return page.evaluate(() => window.killed);
      });
      await screenshot(page, `phone-${width}-shot`);
      assert.deepEqual(
        await page.evaluate(() => [scrollX, scrollY, visualViewport.scale]),
        [0, 0, 1],
      );
    });
  }
});

test("a phone watches, takes a seat, and has a game's buttons", async (t) => {
  const { url } = await start(
    t,
    'transport/web/test/testdata/host',
    '-game=controls',
    '-tls=false',
  );
  const page = await open(t, `${url}?room=a&name=Cy&watch`, {
    ...phone(390, 844),
    before: tapWire,
  });
  const touch = await touchScreen(page);
  const watches = (name) => page.getByText(new RegExp(`Watching .${name}`)).waitFor();

  await page.getByText('Nobody is here yet').waitFor();
  for (const name of ['Ann', 'Bob']) await guest(t, `${url}rooms/a`, { name });
  await watches('Ann');
  await button(page, 'Next').tap();
  await watches('Bob');
  await button(page, 'Previous').tap();
  await watches('Ann');
  await page.touchscreen.tap(200, 300);
  await watches('Bob');
  for (const { viewport } of [phone(844, 390), phone(390, 844)]) {
    await page.setViewportSize(viewport);
    await assertButtonsFit(page);
    await assertFreeAreaIsFree(page, `${viewport.width}-watching`);
    await screenshot(page, `phone-${viewport.width}-watching`);
  }

  await button(page, 'Take a seat').tap();
  await state(page, 'playing');
  await button(page, 'Block').waitFor();
  assert.equal(await button(page, 'Fire').count(), 0, 'this game does not listen for it');
  for (const { viewport } of [phone(844, 390), phone(390, 844)]) {
    await page.setViewportSize(viewport);
    await assertFreeAreaIsFree(page, viewport.width);
    await page.keyboard.press('KeyW'); // which moves the tools to where a mouse has them
    await button(page, 'Settings').tap();
    await page.getByRole('dialog').waitFor();
    await screenshot(page, `phone-${viewport.width}-settings`);
    await button(page, 'Done').tap();
  }
  await page.evaluate(() => {
    const add = (name) => window.client.action(name, { touch: name }, () => {});
    window.removers = ['Reload', 'Crouch', 'Grenade'].map(add);
  });
  await assertFreeAreaIsFree(page, 'many');
  await page.evaluate(() => window.removers.forEach((remove) => remove()));
  await assertButtonsFit(page, await notch(page, { top: 47, right: 20, bottom: 34, left: 20 }));
  const finger = await touch(await middleOf(button(page, 'Scores')));
  await page.locator('.scores').waitFor();
  await screenshot(page, 'phone-scores');
  await finger.lift();
  await page.locator('.scores').waitFor({ state: 'hidden' });

  const jump = await middleOf(button(page, 'Jump'));
  const pair = [await touch(jump), await touch({ ...jump, x: jump.x + 12 })];
  await pair[0].lift();
  await drawn(page);
  await page.evaluate(() => (window.wire.keys.length = 0));
  const keys = await until(page, () => window.wire.keys.length > 0 && window.wire.keys);
  assert.equal(keys.at(-1), Keys.jump, 'held while any finger is on it');
  await pair[1].lift();
  await sends(page, 0);

  await button(page, 'Chat').tap();
  await drawn(page);
  await page.keyboard.type('hi');
  assert.equal(await page.locator('.chat input').inputValue(), 'hi');
  await page.keyboard.press('Enter');

  await button(page, 'Full screen').tap();
  await until(page, () => document.fullscreenElement !== null);
  await page.keyboard.press('KeyW');
  await button(page, 'Jump').waitFor({ state: 'hidden' }); // a keyboard has no use for them
});
