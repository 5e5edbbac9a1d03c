import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import test from 'node:test';
import {
  drawn,
  eventually,
  guest,
  intercept,
  open,
  play,
  relay,
  seated,
  standalone,
  state,
  until,
  view,
} from './helper.js';

test('a full room offers watching, and a spectator follows players until a seat is free', async (t) => {
  const { url } = await standalone(t, '-max-players', '2');
  const ann = await guest(t, `${url}a`, { name: 'Ann' });
  const bob = await guest(t, `${url}a`, { name: 'Bob' });
  ann.turn(1 - ann.frame.self.yaw, 0.5);

  const cy = await open(t, `${url}?room=a&name=Cy`);
  await cy.getByText('The room is full').waitFor();
  await cy.locator('.fps-panel').getByRole('button', { name: 'Watch' }).click();
  await cy.getByText(/Watching .Ann/).waitFor();
  await until(
    cy,
    () => Math.hypot(window.client.view().yaw - 1, window.client.view().pitch - 0.5) < 0.01,
  );
  assert.deepEqual(
    (await drawn(cy)).map((p) => p.id),
    [1],
  );
  await cy.locator('canvas').click();
  await cy.getByText(/Watching .Bob/).waitFor();
  await cy.keyboard.press('ArrowLeft');
  await cy.getByText(/Watching .Ann/).waitFor();

  bob.destroy();
  await state(cy, 'playing');
  await eventually(() => ann.players().at(-1).name === 'Cy');
});

test('the seat outlives a cut link, and a restarted host is joined afresh', async (t) => {
  const host = await standalone(t, '-input-burst', '1000'),
    link = await relay(t, host.url);
  const page = await play(t, link.url, 'room=a&name=Ann', { blind: true });
  await page.evaluate(() => {
    window.events = [];
    window.client.on('close', ({ code }) => window.events.push(code));
    window.client.on('roster', () => window.events.push('roster'));
  });
  const back = async (code) => {
    await until(
      page,
      (code) => window.events.includes(code) && window.events.at(-1) === 'roster',
      code,
    );
    await state(page, 'playing');
  };
  await page.keyboard.down('KeyS');
  await until(page, () => window.client.view().eye[0] < 0.5);
  await page.keyboard.up('KeyS');

  link.gate = page.getByText('Reconnecting…').waitFor();
  link.cut();
  await link.gate;
  await back(1006);
  await page.keyboard.down('KeyD');
  await until(page, () => window.client.view().eye[2] > 5);
  await page.keyboard.up('KeyD');
  assert.ok((await view(page)).eye[0] < 2, 'still away from the spawn');
  assert.deepEqual(await page.evaluate(() => window.client.players().map((p) => [p.id, p.name])), [
    [0, 'Ann'],
  ]);

  await host.stop('SIGTERM');
  await standalone(t, '-addr', new URL(host.url).host);
  await back(1012); // The room was saved, but each host here has a folder of its own.
  await until(page, () => window.client.view().eye[0] === 4);
});

/** Opens a page whose first so many loads get a client of another version, and counts the loads. */
async function openStale(t, staleLoads, before) {
  const { url } = await standalone(t);
  const source = readFileSync(new URL('../../client/net/proto/text.js', import.meta.url), 'utf8');
  const stale = source.replace(/VERSION = \d+/, 'VERSION = 999');
  const page = await open(t, `${url}api.js`, { blind: true, before });
  let loads = 0;
  await intercept(page, '*/net/proto/text.js', () => (++loads <= staleLoads ? stale : undefined));
  await page.goto(`${url}?room=a&name=Ann`);
  return { page, loads: () => loads };
}

const REFUSAL = /The server speaks version \d+ of the protocol, and this client version 999/;

test('a page of another version reloads itself, and plays in the same room', async (t) => {
  const { page, loads } = await openStale(t, 1);
  await eventually(() => loads() === 2);
  await seated(page);
  assert.equal(await page.evaluate(() => window.client.room()), 'a');
  assert.equal(loads(), 2);
});

/** Whether the page has asked to be reloaded. Its listener hears of a close before any is drawn. */
const isReloading = (page) => page.evaluate(() => window.reloading === true);
const noteReloads = (page) =>
  page.addInitScript(() => addEventListener('beforeunload', () => (window.reloading = true)));

test('a page that is refused again says why, and does not reload in a loop', async (t) => {
  const { page, loads } = await openStale(t, Infinity, noteReloads);
  await eventually(() => loads() === 2);
  await page.getByText(REFUSAL).waitFor();
  assert.deepEqual([await isReloading(page), loads()], [false, 2]);
});

test('a page with no storage does not reload for the version, since it could not stop', async (t) => {
  const { page, loads } = await openStale(t, Infinity, async (page) => {
    await noteReloads(page);
    await page.addInitScript(() => {
      Storage.prototype.setItem = () => {
        throw new Error('forbidden');
      };
    });
  });
  await page.getByText(REFUSAL).waitFor();
  assert.deepEqual([await isReloading(page), loads()], [false, 1]);
});
