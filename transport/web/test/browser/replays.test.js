// Recordings, made by the example hosts and watched in real pages.

import assert from 'node:assert/strict';
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import WebSocket from 'ws';
import { decodeEntity } from '../../client/net/proto/entity.js';
import { TICK_MS, TICK_RATE } from '../../client/net/proto/proto.js';
import { decodeSnapshot } from '../../client/net/proto/snapshot.js';
import { decodeText } from '../../client/net/proto/text.js';
import { World } from '../../client/net/world.js';
import {
  drawn,
  eventually,
  guest,
  middleOf,
  open,
  phone,
  root,
  scratch,
  tapWire,
} from './helper.js';
import {
  play,
  profile,
  screenshot,
  standalone,
  start,
  touchScreen,
  until,
  view,
} from './helper.js';

const FIXTURE = join(root, 'room/replay/testdata/v1.replay');

const loaded = (page) => until(page, () => window.client?.view().id >= 0);
const time = (page) => page.evaluate(() => window.client.replay.time());
const isServed = async (url, name) => (await fetch(`${url}replays/${name}`, { method: 'HEAD' })).ok;

/**
 * Watches a room. Call note after each snapshot, and seen gets a frame for each tick, with what was
 * noted. Its clock is the host's tick, so it has no gaps however late or bunched the snapshots come.
 */
async function steadySpectator(t, url) {
  const world = new World();
  const seen = [];
  let snapshot, lastTick;
  class Tapped extends WebSocket {
    emit(name, ...args) {
      const [data, isBinary] = args;
      if (name === 'message' && isBinary) snapshot = decodeSnapshot(new Uint8Array(data));
      const text = name === 'message' && !isBinary && decodeText(String(data));
      if (text?.t === '_entity') world.entities.push(decodeEntity(text));
      if (text?.t === 'respawn') world.takeRespawn(text.id, text.yaw);
      return super.emit(name, ...args);
    }
  }
  const live = await guest(t, url, { watch: true, WebSocket: Tapped });
  function note(facts) {
    world.takeRoster(-1, live.players(), live.update().level);
    for (lastTick ??= snapshot.tick; lastTick < snapshot.tick; lastTick++) {
      seen.push({ ...facts, ...world.frame(lastTick * TICK_MS) });
    }
    world.takeSnapshot(snapshot, snapshot.tick * TICK_MS);
  }
  return { live, seen, note };
}

test('ctf records a room, and a seek shows the places, score and flags that a live spectator had', async (t) => {
  const folder = join(scratch, 'recorded');
  const flags = ['-addr', '127.0.0.1:0', '-record', folder, '-serve-replays'];
  const { url } = await start(t, 'examples/ctf', '-live-spectators', ...flags);

  // The spectator is there first, so its snapshots are the recording's, but for the first few.
  const { live, seen, note } = await steadySpectator(t, `${url}a`);
  let match, left, name;
  const heard = []; // A state can come and go between two snapshots.
  live.on('recording', (told) => (name = told));
  live.on('message', (m) => {
    if (m.t === 'match.state') match = m;
    if (m.t === 'match.clock') left = m.left;
    heard.push({ match, left });
  });
  live.on('snapshot', () => note({ left }));
  const ann = await guest(t, `${url}a`, { name: 'Ann' });
  await eventually(() => seen.length > 4 * TICK_RATE);
  assert.equal(await isServed(url, name), false); // no peeking
  ann.destroy();
  live.destroy();
  await eventually(() => isServed(url, name));

  const page = await open(t, `${url}?replay=${name}`, { viewport: { width: 800, height: 450 } });
  await loaded(page);
  await page.evaluate(() => window.client.replay.pause());
  for (const seconds of [3, 1, 2]) {
    const shown = await page.evaluate(async (seconds) => {
      const { client } = window;
      const told = {};
      const stop = client.on('message', (m) => (told[m.t] = m));
      client.replay.seek(seconds);
      stop();
      const { players, entities } = await new Promise((resolve) => client.on('draw', resolve));
      const tally = client.hud.querySelector('.kit-sides').textContent;
      return {
        players,
        entities,
        tally,
        match: told['match.state'],
        left: told['match.clock'].left,
      };
    }, seconds);
    const then = seen.filter(({ left }) => Math.abs(left - shown.left) <= 1);
    const told = JSON.stringify({ match: shown.match, left: shown.left });
    assert.ok(heard.some((facts) => JSON.stringify(facts) === told));
    assert.match(shown.tally, new RegExp(`^0Red\\d+:0?${shown.left % 60}0Blue$`));
    const isNear = (a) => (b) => a.id === b.id && Math.hypot(a.x - b.x, a.z - b.z) < 0.5;
    assert.ok(shown.players.length >= 7);
    for (const p of shown.players) assert.ok(then.some(({ others }) => others.some(isNear(p))));
    const flags = shown.entities.filter(({ kind }) => kind === 'flag');
    assert.equal(flags.length, 2);
    for (const flag of flags) assert.ok(then.some(({ entities }) => entities.some(isNear(flag))));
    assert.equal(await time(page), seconds);
  }
  await screenshot(page, 'replay-ctf');
  await page.keyboard.press('ArrowLeft');
  assert.equal(await time(page), 0);
  await page.keyboard.press('Space');
  await eventually(() => time(page));
  await page.keyboard.press('Enter');
  assert.deepEqual(await page.evaluate(() => [window.client.id(), window.client.send('x')]), [
    -1,
    false,
  ]);
});

test("a private room's players keep the link to its replay, and others see only public ones", async (t) => {
  const folder = join(scratch, 'private');
  const { url } = await standalone(t, '-record', folder, '-serve-replays');
  const permissions = ['clipboard-read', 'clipboard-write'];
  const context = await profile(t, { permissions, viewport: { width: 900, height: 560 } });
  const room = '<b>our room';
  const bob = await guest(t, `${url}${encodeURIComponent(room)}`, { name: 'Bob' });
  const cy = await guest(t, `${url}?pool=quick`, { name: 'Cy' });
  const page = await play(t, url, `room=${encodeURIComponent(room)}&name=Ann`, { context });
  await until(page, () => JSON.stringify(localStorage).includes('.private.replay'));
  await page.getByRole('button', { name: 'Leave' }).click();

  const row = page.locator('#recent li');
  assert.equal(await row.locator('b').textContent(), room);
  await row.getByRole('button', { name: 'Copy link' }).click();
  await row.getByText('Copied').waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  const name = new URL(link).searchParams.get('replay');
  assert.equal(link, `${url}?replay=${name}`);
  await screenshot(page, 'replay-lobby');
  await row.getByRole('link', { name: 'Watch' }).click();
  await page.getByText('it is not finished yet').waitFor();
  await row.waitFor();
  await screenshot(page, 'replay-unfinished');

  bob.destroy();
  cy.destroy();
  await eventually(() => isServed(url, name));
  await eventually(async () => (await (await fetch(`${url}replays/`)).json()).replays.length);
  const stranger = await open(t, `${url}?replay`, { blind: true });
  const listed = stranger.getByRole('link', { name: 'Watch' });
  assert.match(await listed.getAttribute('href'), /\.public\.replay$/); // and there is no other
  await stranger.getByText(/^\d:\d\d · Hall$/).waitFor();
  await stranger.getByText('Cy', { exact: true }).waitFor();
  await screenshot(stranger, 'replay-list');
  await listed.click();
  await loaded(stranger);
  await stranger.goto(link);
  await loaded(stranger);

  await page.goto(`${url}?replay`);
  await row.getByText('Bob, Ann').waitFor();
  await screenshot(page, 'replay-own');

  rmSync(join(folder, name));
  await row.getByRole('link', { name: 'Watch' }).click();
  await page.getByText('The server may have deleted it').waitFor();
});

test('fingers pause, seek, change speed and follow, and are offered no seat', async (t) => {
  const folder = join(scratch, 'kept');
  mkdirSync(folder);
  copyFileSync(FIXTURE, join(folder, 'one.replay'));
  const { url } = await standalone(t, '-record', folder, '-serve-replays');
  const page = await open(t, `${url}?replay=one.replay`, {
    ...phone(),
    before: tapWire,
  });
  await loaded(page);
  await page.getByLabel('Speed').selectOption('0.25');
  await page.evaluate(() => window.client.replay.pause(false));
  const touch = await touchScreen(page);
  await (await touch(await middleOf(page.getByRole('button', { name: 'Pause' })))).lift();
  await page.getByRole('button', { name: 'Play' }).waitFor();

  const slider = page.getByLabel('Position');
  const finger = await touch(await middleOf(slider));
  for (let i = 0; i < 4; i++) await finger.move(-(await slider.boundingBox()).width / 16, 0);
  await finger.lift();
  await eventually(async () => Math.abs((await time(page)) - 2) < 0.5);
  assert.deepEqual(await drawn(page), await drawn(page)); // still paused

  await page.getByLabel('Player to follow').selectOption({ label: 'Cy' });
  await until(page, () => window.client.view().id === 2);
  await screenshot(page, 'replay-phone');
  await (await touch({ x: 200, y: 300 })).lift();
  await eventually(async () => (await view(page)).id === 0);
  assert.equal(await page.getByText(/seat/i).count(), 0);
  assert.equal(await page.evaluate(() => window.client.replay.speed()), 0.25);
  assert.deepEqual(await page.evaluate(() => window.wire.urls), [], 'a replay needs no socket');
});

test('a file of your own plays on a host that serves none, and a bad one says why', async (t) => {
  const { url } = await standalone(t);
  const page = await open(t, `${url}?replay=none.replay`, { blind: true });
  const choose = (file) => page.getByLabel('Watch a file').setInputFiles(file);
  await page.getByText('there is no such replay').waitFor();
  await choose(join(root, 'README.md'));
  await page.getByText('This file is not a tinyfps replay.').waitFor();

  const cut = join(scratch, 'cut.replay');
  writeFileSync(cut, readFileSync(FIXTURE).subarray(0, 6000));
  await choose(cut);
  await page.getByText(/cut short. It plays up to 0:0[34]/).waitFor();
  await loaded(page);
});

test('a seek to before a state was first published starts the game afresh', async (t) => {
  const { url } = await standalone(t);
  const page = await open(t, `${url}?replay`, { blind: true });
  const huds = await page.evaluate(
    async (bytes) => {
      // The fixture's first block, and then one in which the game publishes a winner.
      const file = new Uint8Array(bytes);
      const firstBlock = file.subarray(0, 24 + new DataView(file.buffer).getUint32(16));
      const state = [6, ...new TextEncoder().encode('winner{"t":"winner"}')];
      const records = new Uint8Array([3, state.length, ...state, 1, 5, 3, 0, 200, 0, 0, 6, 0]);
      const zlib = new Blob([records]).stream().pipeThrough(new CompressionStream('deflate'));
      const stored = await new Response(zlib).blob();
      const head = new DataView(new ArrayBuffer(8));
      head.setUint32(0, stored.size);
      head.setInt32(4, ~stored.size);

      const { watchReplay } = await import('./replay.js');
      const client = await watchReplay(document.querySelector('#stage'), {
        file: new Blob([firstBlock, head, stored]),
        game(client) {
          const lines = {};
          client.on('message', ({ t }) => {
            lines[t] ??= client.hud.appendChild(new Text(`${t} `));
          });
        },
      });
      const huds = [];
      for (const seconds of [99, 1]) {
        client.replay.pause();
        client.replay.seek(seconds);
        await new Promise((resolve) => setTimeout(resolve));
        huds.push(client.hud.textContent);
      }
      return huds;
    },
    [...readFileSync(FIXTURE)],
  );
  assert.deepEqual(huds, ['phase score winner ', 'phase score ']);
});

// Not a test but a measure: REPLAY names a recording of ctf.
test('how long a seek takes', { skip: !process.env.REPLAY }, async (t) => {
  const { url } = await start(t, 'examples/ctf', '-addr', '127.0.0.1:0');
  const page = await open(t, `${url}?replay`, { painting: true });
  await page.getByLabel('Watch a file').waitFor();
  const began = performance.now();
  await page.getByLabel('Watch a file').setInputFiles(process.env.REPLAY);
  await loaded(page);
  t.diagnostic(`loaded in ${Math.round(performance.now() - began)} ms`);
  const times = await page.evaluate(async () => {
    const { client } = window;
    const times = [];
    client.replay.pause();
    for (let i = 1; i <= 40; i++) {
      const began = performance.now();
      client.replay.seek(((i * 0.618) % 1) * client.replay.duration);
      await new Promise((resolve) => {
        const stop = client.on('draw', () => resolve(stop()));
      });
      // Reading a pixel waits for the frame to be filled.
      const gl = client.hud.getRootNode().querySelector('canvas').getContext('webgl2');
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      times.push(Math.round(performance.now() - began));
    }
    return times.sort((a, b) => a - b);
  });
  t.diagnostic(`to the next frame: ${times[20]} ms at the median, and ${times[39]} at most`);
});
