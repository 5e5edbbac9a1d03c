// The front door: the lobby, refusals, and seats that are kept and handed out in order.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import test from 'node:test';
import {
  eventually,
  guest,
  open,
  play,
  scratch,
  screenshot,
  seated,
  standalone,
  start,
  state,
  tapWire,
  until,
  view,
} from './helper.js';

const names = (core) =>
  core
    .players()
    .map(({ name }) => name)
    .join();
const button = (page, name) => page.getByRole('button', { name, exact: true });
const parameter = (address, name) => new URL(address).searchParams.get(name);

test('the lobby', async (t) => {
  const host = await standalone(t, '-max-players', '3');
  const bob = await guest(t, `${host.url}?pool=quick`, { name: 'Bob' });
  await guest(t, `${host.url}secret`);
  const page = await open(t, `${host.url}?name=Al`, {
    blind: true,
    viewport: { width: 568, height: 320 },
  });

  await t.test('lists the pool alone, with Play in sight on a small phone', async () => {
    await page.getByText('1 of 3 seats taken').waitFor();
    assert.deepEqual(await page.locator('#rooms b').allTextContents(), [bob.room()]);
    const { y, height } = await button(page, 'Play').boundingBox();
    assert.ok(y + height <= 320, `Play ends at ${y + height}`);
    await screenshot(page, 'lobby-small');
  });

  await t.test('says what will become of a name, a room and a link', async () => {
    await page.getByLabel('Your name').fill('abcdefghijklmnopqrst');
    await page.getByText(/you will be “.abcdefghijklmnop.”/).waitFor();
    await page.getByLabel('Room').fill('..');
    await page.getByText('A room cannot be called “..”').waitFor();
    assert.ok(await button(page, 'Play').isDisabled());
    assert.equal(await page.locator('#link').inputValue(), '');
    await page.getByLabel('Room').fill('');
    await page.getByText('This link works only on this computer').waitFor();
  });

  await t.test('quick play meets a stranger, and the link leads to that room', async () => {
    await page.getByLabel('Your name').fill('Ann');
    await page.keyboard.press('Enter');
    await seated(page);
    await eventually(() => names(bob) === 'Bob,Ann');
    assert.equal(parameter(await page.locator('#share').getAttribute('href'), 'room'), bob.room());
    assert.equal(parameter(page.url(), 'room'), bob.room());
  });

  await t.test('Back leaves the room for the lobby, which remembers the name', async () => {
    await page.goBack();
    await eventually(() => names(bob) === 'Bob');
    assert.equal(await page.getByLabel('Your name').inputValue(), 'Ann');
    await page.goto(`${host.url}?watch&room=${bob.room()}`);
    await state(page, 'watching');
    await page.keyboard.press('Enter');
    await eventually(() => names(bob) === 'Bob,Ann');
    await until(page, () => !location.search.includes('watch'));
    await button(page, 'Leave').click();
    await eventually(() => names(bob) === 'Bob');
  });

  await t.test('says so when the host is down', async () => {
    await page.reload();
    await button(page, 'Join').waitFor();
    await host.stop();
    for (let tries = 0; tries < 2; tries++) {
      await button(page, 'Quick play').click();
      await page.getByText('The server cannot be reached').waitFor();
    }
  });
});

test('friends end up together', async (t) => {
  const { url } = await standalone(t);
  const page = await open(t, url, {
    blind: true,
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  const room = async () => (await seated(page)) && page.evaluate(() => window.client.room());

  await t.test('by the link of a lobby whose main button was Quick play', async () => {
    assert.equal(await page.locator('.first').textContent(), 'Quick play');
    assert.equal(await page.locator('#link').inputValue(), '');
    await screenshot(page, 'lobby-quick');
    await button(page, 'Copy').click();
    await button(page, 'Copied').waitFor();
    await screenshot(page, 'lobby-invited');
    const link = await page.evaluate(() => navigator.clipboard.readText());
    await page.locator('.first').click();
    const friend = await open(t, link, { blind: true });
    await friend.locator('.first').click();
    await until(page, () => window.client?.players().length === 2);
    await friend.close();
  });

  await t.test('however they type a name', async () => {
    await button(page, 'Leave').click();
    for (const typed of [' Café  Friday ', 'CAFE\u0301 ｆriday']) {
      await page.getByLabel('Room').fill(typed);
      assert.equal(parameter(await page.locator('#link').inputValue(), 'room'), 'café friday');
    }
    await button(page, 'Play').click();
    await until(page, () => window.client.room() === 'café friday');
    await button(page, 'Leave').click();
    assert.equal(await page.getByLabel('Room').inputValue(), 'café friday');
  });

  await t.test('and by a link to a room with capitals', async () => {
    const bob = await guest(t, `${url}Friday`, { name: 'Bob' });
    await page.goto(`${url}?room=Friday`);
    await button(page, 'Play').click();
    assert.equal(await room(), 'Friday');
    await eventually(() => bob.players().length === 2);
  });
});

test('quick play after leaving by the address bar finds the best room, not the last', async (t) => {
  const { url } = await standalone(t, '-max-players', '2');
  const quick = `${url}?pool=quick`;
  const bob = await guest(t, quick, { name: 'Bob' });
  const page = await open(t, url, { blind: true });
  await button(page, 'Quick play').click();
  await eventually(() => bob.players().length === 2);
  await seated(page);
  const cy = await guest(t, quick, { name: 'Cy' });

  await page.goto(url);
  await eventually(() => bob.players().length === 1);
  await guest(t, `${url}${bob.room()}`, { name: 'Di' }); // which fills it
  await page.reload();
  await button(page, 'Quick play').click();
  assert.equal(await until(page, () => window.client?.room()), cy.room());
});

test("a page of one's own that asks for quick play keeps its room across a reload", async (t) => {
  const { url } = await standalone(t);
  const page = await open(t, `${url}api.js`, { blind: true, before: tapWire });
  async function askedRoom() {
    await page.evaluate(async () => {
      const { tinyFps } = await import('/index.js');
      window.client = tinyFps(document.body, { url: '/?pool=quick', keepSeat: true });
    });
    await seated(page);
    return parameter(await page.evaluate(() => window.wire.urls[0]), '_room');
  }
  await askedRoom();
  const room = await page.evaluate(() => window.client.room());
  await page.reload();
  assert.equal(await askedRoom(), room);
  await page.goto(`${url}connect.js`);
  await page.goto(`${url}api.js`);
  assert.equal(await askedRoom(), null);
});

test("the lobby has the link to a private room's replay, for one who played there", async (t) => {
  const { url } = await standalone(t, '-record', join(scratch, 'joined'), '-serve-replays');
  const page = await play(t, url, 'room=ours&name=Ann', {
    blind: true,
    viewport: { width: 900, height: 520 },
  });
  await until(page, () => JSON.stringify(localStorage).includes('.replay'));
  await button(page, 'Leave').click();
  const row = page.locator('#recent li', { hasText: 'ours' });
  assert.match(await row.getByRole('link').getAttribute('href'), /^\?replay=.+\.replay$/);
  await screenshot(page, 'lobby-replays');
});

test('a join link admits with no questions, and an expired one says so at once', async (t) => {
  const auth = (...args) => start(t, 'examples/auth', '-addr', '127.0.0.1:0', ...args);
  const [good, expired] = await Promise.all([auth(), auth('-ttl', '-1s')]);
  const page = await open(t, expired.url, { blind: true, before: tapWire });
  await page.getByText('The join link has expired').waitFor();
  t.diagnostic(`told after ${await page.evaluate(() => Math.round(performance.now()))} ms`);
  await state(page, 'closed'); // and not "reconnecting"
  assert.equal(await page.evaluate(() => window.wire.urls.length), 1);
  await eventually(() => /refused a connection.*expired/.test(expired.output()));
  await screenshot(page, 'expired');

  await page.goto(good.url);
  await seated(page);
  assert.equal(await page.locator('#bar').innerText(), 'private\nLeave');
  await button(page, 'Leave').click();
  await button(page, 'Watch').waitFor();
  assert.equal(await page.locator('input:visible').count(), 0);
  await screenshot(page, 'lobby-private');
  await button(page, 'Play').click();
  await until(page, () => window.client.players()[0]?.name === 'Red');
});

test('a reload keeps id, place and score, and a duplicated tab takes none of them', async (t) => {
  const { url } = await start(t, 'transport/web/test/testdata/host');
  const score = (page) =>
    page.evaluate(
      () =>
        new Promise((resolve) => {
          window.client.on('message', ({ t, points }) => t === 'total' && resolve(points));
          window.client.send('point');
        }),
    );
  const page = await play(t, url, 'room=a&name=Ann', { blind: true });
  await page.evaluate(() => window.client.send('revive')); // which moves her off her spawn
  await until(page, () => window.client.view().eye[0] === 12);
  const { id, eye } = await view(page);
  assert.equal(await score(page), 1);

  async function reloadAndCheck(points) {
    await page.reload();
    await seated(page);
    const after = await view(page);
    assert.deepEqual([after.id, after.eye, await score(page)], [id, eye, points]);
  }
  await reloadAndCheck(2);

  // A cut that lasts until the reload: each socket is lost as soon as it is used.
  await page.evaluate(() => {
    WebSocket.prototype.send = function () {
      this.close(4000);
    };
  });
  await state(page, 'reconnecting');
  await reloadAndCheck(3);

  // A window that a page opens starts with a copy of its sessionStorage, as a duplicate does.
  const [twin] = await Promise.all([
    page.waitForEvent('popup'),
    page.evaluate(() => void window.open(location.href)),
  ]);
  await until(page, () => window.client.players()[1]?.name === 'Ann 2');
  assert.equal(await score(page), 4);
  await twin.close({ runBeforeUnload: true });
  await until(page, () => window.client.players().length === 1);
});

test('of two who wait, the first is seated first, though she watches', async (t) => {
  const { url } = await standalone(t, '-max-players', '1');
  const ann = await guest(t, `${url}a`, { name: 'Ann' });
  const first = await open(t, `${url}?room=a&name=Bea`, { blind: true });
  await first.getByText('You get the next free seat.').waitFor();
  await first.locator('.fps-panel').getByRole('button', { name: 'Watch' }).click();
  await state(first, 'watching');
  const second = await open(t, `${url}?room=a&name=Cy`, { blind: true });
  await second.getByText('You are number 2 in the queue.').waitFor();
  await screenshot(first, 'line-watching');
  await screenshot(second, 'line');

  ann.destroy();
  await seated(first);
  await second.getByText('You get the next free seat.').waitFor();
  await button(first, 'Leave').click();
  await seated(second);
});
