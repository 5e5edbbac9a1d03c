// The example games, played in real pages.

import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { crowd, guest, lock, look, open, play, scratch, screenshot } from './helper.js';
import { boardShows, hudShows, root, start, until, view, watchFile } from './helper.js';

// Two spawns that face each other, so that a respawn can only be at the free one.
const range = join(scratch, 'range.json');
const spawns = [
  [3, 5, 1.5 * Math.PI],
  [11, 5, 0.5 * Math.PI],
];
writeFileSync(
  range,
  JSON.stringify({
    sectors: [
      {
        pts: [
          [0, 0],
          [14, 0],
          [14, 10],
          [0, 10],
        ],
        floor: 0,
        ceil: 4,
      },
    ],
    spawns,
  }),
);

const game = (t, name, ...args) =>
  start(t, `examples/${name}`, '-addr', '127.0.0.1:0', '-bots', '0', ...args);

/** Waits for a frame that draws one other player. */
const seesOne = (page) =>
  until(
    page,
    () =>
      new Promise((resolve) => {
        const stop = window.client.on('draw', ({ players }) => {
          stop();
          resolve(players.length === 1);
        });
      }),
  );

const near = (a, b) => Math.abs(Math.atan2(Math.sin(a - b), Math.cos(a - b))) < 0.01;

test("one page shoots another, both see the score, and the victim respawns facing the spawn's way", async (t) => {
  const { url } = await game(t, 'arena', '-map', range, '-live-spectators');
  const name = '<img src=x>';
  const ann = await play(t, url, 'room=a&name=Ann');
  const bob = await play(t, url, `room=a&name=${encodeURIComponent(name)}`);
  const home = await view(bob),
    [, , yaw] = spawns.find(([x]) => x === home.eye[0]);
  assert.ok(near(home.yaw, yaw));

  await lock(bob);
  await look(bob, yaw + 2, 0.4);
  assert.ok(near((await view(bob)).yaw, yaw + 2));
  await bob.keyboard.down('Tab');
  await boardShows(bob, 'Ann 0 0 0', `${name} 0 0 0`);
  await bob.locator('.kit-shielded').waitFor({ state: 'detached' });
  await seesOne(ann);

  // The death screen and the feed come and go, so note them as they come.
  await bob.evaluate(() =>
    window.client.on('message', () => {
      const [death, feed] = ['.kit-dead .death', '.kit-feed div'].map(
        (selector) => window.client.hud.querySelector(selector)?.textContent,
      );
      if (death)
        window.death ??= { death, feed, images: window.client.hud.querySelectorAll('img').length };
    }),
  );
  await lock(ann);
  await look(ann, yaw + Math.PI);
  await ann.keyboard.press('KeyF');
  await hudShows(ann, '.kit-news', `You shot ${name} in the head`);
  await boardShows(bob, 'Ann 1 1 0', `${name} 0 0 1`);
  assert.deepEqual(await bob.evaluate(() => window.death), {
    death: 'Shot by Ann',
    feed: `Ann shot ${name} in the head`,
    images: 0,
  });

  await until(
    bob,
    (yaw) =>
      Math.cos(window.client.view().yaw - yaw) > 0.9999 &&
      !window.client.hud.querySelector('.kit-dead'),
    yaw,
  );
  const back = await view(bob);
  assert.deepEqual([back.eye, back.pitch], [home.eye, 0]);
  await seesOne(ann);
});

test('a spectator reads true words on a board that fits, and so does one of an old replay', async (t) => {
  const { url } = await game(t, 'arena', '-map', range, '-kills', '1', '-live-spectators');
  const room = `${url}a`;
  const ann = await guest(t, room, { name: 'Ann' });
  const page = await open(t, `${url}?room=a&watch`, { viewport: { width: 640, height: 400 } });
  await until(page, () => window.client?.view().id === 0);

  const names = Array.from({ length: 15 }, (_, i) => `Guest number ${i}`);
  await crowd(t, room, names);
  // The spawns face each other, and shields wear off.
  ann.keys = ann.buttons().find(({ name }) => name === 'Fire').bit;
  await hudShows(page, '.kit-news', 'Ann shot Guest');
  ann.destroy();
  // The next round will not wait, so all is read at once.
  const { title, bottom } = await until(page, () => {
    const board = window.client.hud.querySelector('.kit-board');
    const { bottom } = board.getBoundingClientRect();
    const hasLeft = board.querySelector('.kit-row')?.textContent.startsWith('Annleft');
    return hasLeft && { title: board.querySelector('h1').textContent, bottom };
  });
  assert.equal(title, 'Ann wins');
  assert.ok(bottom <= 400);
  await screenshot(page, 'arena-full');

  await watchFile(page, url, join(root, 'examples/arena/testdata/old.replay'));
  await boardShows(page, 'Annleft 1 0', '<i>Bob 0 1');
  await hudShows(page, '.kit-board', 'Ann wins');
  await hudShows(page, '.kit-feed', 'Ann shot <i>Bob');
});

test('a throw passes the tag on', async (t) => {
  const { url } = await game(t, 'tag');
  const ann = await play(t, url, 'room=a&name=Ann');
  const bob = await play(t, url, 'room=a&name=Bob', { blind: true });
  const says = (page, start) =>
    until(
      page,
      (start) => window.client.hud.querySelector('.status').textContent.startsWith(start),
      start,
    );
  await says(bob, 'Ann is it');
  await says(ann, 'Touch someone');
  await lock(ann);
  await look(ann, Math.PI);
  await ann.keyboard.press('KeyF');
  await says(ann, 'Bob is it');
});
