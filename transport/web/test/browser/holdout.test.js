// Holdout, played in a real page.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertApart, assertButtonsFit, drawn, holdPad, lock, middleOf, phone } from './helper.js';
import { hudShows, play, screenshot, start, tapPad, touchScreen, until } from './helper.js';

const [RIGHT_TRIGGER, LEFT_TRIGGER] = [7, 6];

const host = (t, rest) =>
  start(t, 'examples/holdout', '-addr', '127.0.0.1:0', '-bots', '0', '-rest', rest);

/** Runs in the page. In each frame it moves the mouse to the head of the nearest living monster. */
function trackMonsters() {
  const [{ client }, DYING] = [window, 4];
  client.on('draw', ({ actors }) => {
    const { eye, yaw, pitch } = client.view();
    const [way] = actors
      .filter(({ look }) => look !== DYING)
      .map(({ x, y, z, shape }) => [x - eye[0], y + shape.eye - eye[1], z - eye[2]])
      .sort((a, b) => Math.hypot(...a) - Math.hypot(...b));
    if (!way) return;
    const turn = Math.atan2(-way[0], -way[2]) - yaw;
    const tilt = Math.atan2(way[1], Math.hypot(way[0], way[2])) - pitch;
    const [movementX, movementY] = [Math.atan2(Math.sin(turn), Math.cos(turn)), tilt].map((angle) =>
      Math.max(-200, Math.min(Math.round(-angle / 0.0022), 200)),
    );
    document.dispatchEvent(new MouseEvent('mousemove', { movementX, movementY }));
  });
}

test('Holdout is played on a mobile link, by touch both ways up and by gamepad', async (t) => {
  const { url } = await host(t, '1h');
  const ann = await play(t, url, 'room=a&name=Ann&net=mobile', phone(844, 390));
  const touch = await touchScreen(ann);
  const press = async (name) => touch(await middleOf(ann.getByRole('button', { name })));
  await hudShows(ann, '.wave', 'Wave 1');
  await hudShows(ann, '[data-label=Ammo]', '24/');

  for (const [width, height] of [
    [844, 390],
    [390, 844],
  ]) {
    await ann.setViewportSize({ width, height });
    await drawn(ann);
    const loaded = await ann.evaluate(() => window.client.gear().Arms.Loaded[0]);
    const finger = await press('Fire');
    await until(ann, (loaded) => window.client.gear().Arms.Loaded[0] < loaded, loaded);
    await finger.lift();
    await assertButtonsFit(ann);
    await assertApart(ann.locator('button:visible, .kit-gauge, .kit-tally, .wave'));
    await screenshot(ann, `holdout-${width}x${height}`);
  }

  await holdPad(ann, [RIGHT_TRIGGER]);
  await tapPad(ann, LEFT_TRIGGER);
  await until(ann, () => window.client.gear().Dash > 0);
});

test('a monster of Holdout is shot by mouse, on a mobile link', async (t) => {
  const { url } = await host(t, '0s');
  const ann = await play(t, url, 'room=a&name=Ann&net=mobile');
  await lock(ann);
  await ann.evaluate(trackMonsters);
  await hudShows(ann, '.wave', 'left');
  await ann.keyboard.down('KeyF');
  await until(ann, () => window.client.hud.querySelector('.kit-side b').textContent > 0);
  await screenshot(ann, 'holdout-kill');
  assert.ok(await ann.locator('.gun:visible').evaluate((gun) => gun.naturalWidth > 0));
});
