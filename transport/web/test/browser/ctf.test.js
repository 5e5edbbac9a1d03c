// Capture the flag, played in a real page.

import assert from 'node:assert/strict';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { FORWARD, SPRINT } from '../../client/net/proto/input.js';
import { lock, look, middleOf, phone, play, sends, tapWire } from './helper.js';
import { boardShows, hudShows, watchFile } from './helper.js';
import { root, scratch, screenshot, start, touchScreen, until, view } from './helper.js';

// A short yard, and then the game's own maps. From west to east the yard has red's flag on a
// ledge, red's start, a lift, and blue's flag on a ledge.
const maps = join(scratch, 'ctf');
cpSync(join(root, 'examples/ctf/maps'), maps, { recursive: true });
// Red's flag is moved to the brink, so that the blast alone brings her to it, however late her inputs are.
const yard = readFileSync(join(root, 'examples/ctf/testdata/yard.json'), 'utf8');
writeFileSync(join(maps, 'a yard.json'), yard.replace('[-2, 3]', '[-0.1, 3]'));
const LEDGE = 2.5;
const [EAST, WEST] = [-Math.PI / 2, Math.PI / 2];

const host = (t, ...args) =>
  start(t, 'examples/ctf', '-addr', '127.0.0.1:0', '-bots', '0', ...args);

test('on Wi-Fi a player rides the lift, takes the flag, rocket-jumps to capture, chats and plays on', async (t) => {
  const { url } = await host(t, '-maps', maps, '-captures', '1');
  const ann = await play(t, url, 'room=a&name=Ann&net=wifi');
  // The end of a round passes, so note it as it comes. The gauge changes only when a frame is drawn.
  await ann.evaluate(() => {
    const { client } = window;
    const text = (selector) => client.hud.querySelector(selector)?.textContent;
    client.on('close', () => (window.wasClosed = true));
    client.on('message', ({ result }) => {
      if (result) window.heading ??= text('.kit-board h1');
    });
    client.on('draw', () => {
      const health = Number(text('[data-label=health] b') || NaN);
      if (health < 100) window.hurtTo ??= health;
    });
  });
  await lock(ann);

  await look(ann, EAST);
  await ann.keyboard.down('KeyW');
  await hudShows(ann, '.orders', 'You have the flag');
  assert.ok((await view(ann)).eye[1] > LEDGE + 1);
  await screenshot(ann, 'ctf-taken');

  await look(ann, WEST, -1.5);
  await until(ann, () => window.client.view().eye[0] < 0.5); // at the foot of red's ledge
  assert.ok((await view(ann)).eye[1] < LEDGE);
  await ann.keyboard.press('KeyF');
  assert.equal(await until(ann, () => window.heading), 'Red wins');
  await ann.keyboard.up('KeyW');
  assert.ok((await until(ann, () => window.hurtTo)) > 70);
  await screenshot(ann, 'ctf-won');

  const line = '<img src=x> wasd';
  await ann.keyboard.press('KeyT');
  await ann.keyboard.type(line);
  await ann.keyboard.press('Enter');
  await hudShows(ann, '.kit-said', `Ann ${line}`);

  await until(ann, () => window.client.view().eye[0] < -30); // in red's barracks on Oasis
  await lock(ann);
  await ann.keyboard.down('Tab');
  await hudShows(ann, '.kit-board', 'oasis');
  await hudShows(ann, '.kit-caption', 'Round 2');
  await ann.keyboard.up('Tab');
  await ann.keyboard.down('KeyW');
  await until(ann, () => window.client.view().eye[0] > -29);
  await screenshot(ann, 'ctf-next');
  assert.equal(await ann.evaluate(() => window.wasClosed), undefined);
});

test('a phone sprints, fires and sees the scores, and an old replay still shows its own', async (t) => {
  const { url } = await host(t);
  const ann = await play(t, url, 'room=a&name=Ann', { ...phone(844, 390), before: tapWire });
  const touch = await touchScreen(ann);
  const press = async (name) => touch(await middleOf(ann.getByRole('button', { name })));

  await ann.getByRole('button', { name: 'Fire' }).waitFor();
  const thumb = await touch({ x: 150, y: 250 });
  await thumb.move(0, -40);
  await sends(ann, FORWARD);
  await thumb.move(0, -50);
  await sends(ann, FORWARD | SPRINT);
  await (await press('Fire')).lift();
  await hudShows(ann, '[data-label=rockets]', '9');
  await thumb.lift();
  await sends(ann, 0);
  await press('Scores');
  await hudShows(ann, '.kit-board', 'Ann');
  await screenshot(ann, 'ctf-phone');

  await watchFile(ann, url, join(root, 'examples/ctf/testdata/old.replay'));
  await boardShows(ann, 'Ann 1 1 0', '<i>Bob 0 0 1');
  await hudShows(ann, '.kit-board', 'Red wins');
  await hudShows(ann, '.kit-said', '<i>Bob good luck');
  const feed = ['Ann captured the blue flag', 'Ann took the blue flag', 'Ann blasted <i>Bob'];
  await hudShows(ann, '.kit-feed', feed.join(''));
  await screenshot(ann, 'ctf-old-replay');

  await ann.evaluate(() => window.client.replay.seek(1));
  await ann.keyboard.down('Tab');
  await boardShows(ann, 'Ann 0 0 0', '<i>Bob 0 0 0');
  assert.deepEqual(await ann.locator('.kit-lines').allTextContents(), ['', '']);
});
