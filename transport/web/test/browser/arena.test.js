// The example games, played in real pages.

import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { crowd, eventually, guest, lock, look, open, play, scratch, screenshot } from './helper.js';
import { start, until, view } from './helper.js';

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

/** Waits for the scoreboard to hold these rows of name, kills and deaths. */
const board = (page, ...rows) =>
  until(
    page,
    (want) => {
      const rows = [...(window.client?.hud.querySelectorAll('.row') ?? [])].map((row) =>
        [0, 2, 3].map((i) => row.children[i].textContent).join(' '),
      );
      return rows.join('\n') === want;
    },
    rows.join('\n'),
  );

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

const text = (page, selector) => page.locator(selector).textContent();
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
  await until(
    bob,
    () =>
      window.client.hud.querySelector('.row.me') && !window.client.hud.querySelector('.shielded'),
  );
  await board(ann, 'Ann 0 0', `${name} 0 0`);
  await seesOne(ann);

  // The death screen and the feed come and go, so note them as they come.
  await bob.evaluate(() =>
    window.client.on('message', () => {
      const [death, feed] = ['.dead .death h1', '.feed div'].map(
        (selector) => window.client.hud.querySelector(selector)?.textContent,
      );
      if (death)
        window.death ??= { death, feed, images: window.client.hud.querySelectorAll('img').length };
    }),
  );
  await lock(ann);
  await look(ann, yaw + Math.PI);
  await ann.keyboard.press('KeyF');
  for (const page of [ann, bob]) await board(page, 'Ann 1 0', `${name} 0 1`);
  assert.deepEqual(await bob.evaluate(() => window.death), {
    death: 'Shot by Ann',
    feed: `Ann${name}headshot`,
    images: 0,
  });
  assert.equal(await text(ann, '.toast'), `You shot ${name} in the head`);

  await until(
    bob,
    (yaw) =>
      Math.cos(window.client.view().yaw - yaw) > 0.9999 &&
      !window.client.hud.querySelector('.dead'),
    yaw,
  );
  const back = await view(bob);
  assert.deepEqual([back.eye, back.pitch], [home.eye, 0]);
  await seesOne(ann);

  await board(await open(t, `${url}?room=a&watch`, { blind: true }), 'Ann 1 0', `${name} 0 1`);
});

test('a spectator reads true words on a board that fits, as the winner leaves and the room empties', async (t) => {
  const { url } = await game(t, 'arena', '-map', range, '-kills', '1', '-live-spectators');
  const room = `${url}a`;
  const ann = await guest(t, room, { name: 'Ann' });
  const page = await open(t, `${url}?room=a&watch`, { viewport: { width: 640, height: 400 } });
  await board(page, 'Ann 0 0');
  assert.doesNotMatch(await text(page, '.opening'), /fire/i);
  await until(page, () => window.client.view().id === 0);

  const names = Array.from({ length: 15 }, (_, i) => `Guest number ${i}`);
  const disperse = await crowd(t, room, names);
  // The spawns face each other, and shields wear off.
  ann.keys = ann.buttons().find(({ name }) => name === 'Fire').bit;
  await eventually(async () => (await text(page, '.result')) === 'Ann wins');
  assert.match(await text(page, '.toast'), /^Ann shot Guest/);
  ann.destroy();
  // The next round will not wait, so all is read at once.
  const { result, bottom } = await until(page, () => {
    const { hud, players } = window.client;
    const { bottom } = hud.querySelector('.board').getBoundingClientRect();
    return players().length === 15 && { result: hud.querySelector('.result').textContent, bottom };
  });
  assert.equal(result, 'Ann wins');
  assert.ok(bottom <= 400);
  await screenshot(page, 'arena-full');

  disperse();
  await board(page);
  await until(page, () => window.client.hud.querySelector('.clock b').textContent === '5:00');
  await screenshot(page, 'arena-empty');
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
