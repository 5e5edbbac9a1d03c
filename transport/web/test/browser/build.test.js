// A page whose host has a new build.

import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import test from 'node:test';
import { eventually, guest, play, relay, root, scratch, start } from './helper.js';

/** A game that notes, through reloads, each seat that it gets and which build had it. */
const NOTING_GAME = `
  import { build } from './part.js';
  export default (client) => client.on('open', () => {
    const stop = client.on('roster', () => {
      stop();
      sessionStorage.seats = (sessionStorage.seats ?? '') + build + client.id() + ' ';
    });
  });`;

test('a page reloads when a file that it loaded has changed, and never in a loop', async (t) => {
  const folder = join(scratch, 'builds');
  const deploy = (build) =>
    writeFileSync(join(folder, 'part.js'), `export const build = '${build}';`);
  mkdirSync(folder);
  writeFileSync(join(folder, 'game.js'), NOTING_GAME);
  deploy('old');
  const game = relative(join(root, 'transport/web/test/testdata'), folder);
  const { url } = await start(t, 'transport/web/test/testdata/host', '-game', game, '-tls=false');
  await guest(t, `${url}rooms/a`);
  const link = await relay(t, url);
  const page = await play(t, link.url, 'room=a&name=Ann', { blind: true });
  const seats = async () => (await page.evaluate(() => sessionStorage.seats).catch(() => '')) ?? '';
  let expected = 'old1 ';
  async function comesBackAs(seat) {
    link.cut();
    expected += `${seat} `;
    await eventually(async () => (await seats()).length >= expected.length);
    assert.equal(await seats(), expected);
  }

  await page.evaluate(() => (window.isFirstLoad = true));
  writeFileSync(join(folder, 'unused.js'), '');
  await comesBackAs('old1');
  assert.ok(await page.evaluate(() => window.isFirstLoad));
  deploy('newer');
  await comesBackAs('newer1'); // and not as old1 first
  deploy('old');
  await comesBackAs('old1');
  deploy('newer'); // as when both answer at one address
  await comesBackAs('old1');
});
