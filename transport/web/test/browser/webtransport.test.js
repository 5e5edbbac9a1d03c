import assert from 'node:assert/strict';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import test from 'node:test';
import {
  eventually,
  guest,
  intercept,
  open,
  openInFirefox,
  play,
  profile,
  screenshot,
  seated,
  standalone,
  start,
  until,
  view,
} from './helper.js';

const EXAMPLE = 'transport/webtransport/example';
const LOOPBACK = '127.0.0.1';
const BROWSERS = { Chromium: open, Firefox: openInFirefox };

const example = (t, ...args) => start(t, EXAMPLE, '-addr', `${LOOPBACK}:0`, ...args);

async function udpSocket(t, address) {
  const socket = createSocket('udp4');
  await once(socket.bind(0, address), 'listening');
  t.after(() => socket.close());
  return socket;
}

/**
 * Starts the example behind a firewall, which passes UDP until it is shut. Both TCP and UDP then go
 * on to the host by the address via.
 */
async function behindFirewall(t, via = LOOPBACK) {
  const anywhere = via === LOOPBACK ? LOOPBACK : '0.0.0.0';
  const near = await udpSocket(t, LOOPBACK);
  const args = ['-addr', `${anywhere}:0`, '-public', `:${near.address().port}`];
  const port = Number(new URL((await start(t, EXAMPLE, ...args)).url).port);
  const wall = { shut: false };
  const fars = new Map();
  async function farFor(client) {
    const far = await udpSocket(t, anywhere);
    return far.on('message', (packet) => wall.shut || near.send(packet, client.port, LOOPBACK));
  }
  near.on('message', async (packet, client) => {
    if (wall.shut) return;
    if (!fars.has(client.port)) fars.set(client.port, farFor(client));
    (await fars.get(client.port)).send(packet, port, via);
  });
  t.after(() => (wall.shut = true));

  const relay = createServer({ noDelay: true }, (socket) => {
    const far = connect({ port, host: via, noDelay: true }).on('error', () => socket.destroy());
    socket.on('error', () => far.destroy());
    socket.pipe(far).pipe(socket);
  });
  await once(relay.listen(0, LOOPBACK), 'listening');
  t.after(() => relay.close());
  wall.url = `http://${LOOPBACK}:${relay.address().port}/`;
  return wall;
}

/** What the graph says, which is opened if it is not. */
async function transportOf(page) {
  const read = () =>
    window.client.hud.getRootNode().querySelector('[data-name=transport]')?.textContent;
  if ((await page.evaluate(read)) === undefined) await page.keyboard.press('n');
  return until(page, read);
}

/**
 * Runs in the page. To the timeouts in choose.js a loaded machine looks like a firewall, so they run
 * at a twentieth of their speed, until sessionStorage.realTime is set.
 */
function slowTheChoice() {
  const scale = () => (!sessionStorage.realTime && /choose\.js/.test(new Error().stack) ? 20 : 1);
  const [{ setTimeout }, { timeout }] = [window, AbortSignal];
  window.setTimeout = (run, ms, ...args) => setTimeout(run, ms * scale(), ...args);
  AbortSignal.timeout = (ms) => timeout.call(AbortSignal, ms * scale());
}

/** The options of a page that must get WebTransport at its first try. */
const patient = {
  blind: true,
  before: (page) => (page.addInitScript ?? page.evaluateOnNewDocument).call(page, slowTheChoice),
};

async function assertOverWebTransport(page) {
  await seated(page);
  assert.equal(await transportOf(page), 'WebTransport');
}

/** Runs ahead until another player has seen a metre of it. */
async function runInSightOf(other, page) {
  const seen = () => other.frame.others[0];
  const from = await eventually(seen);
  await page.keyboard.down('w');
  await eventually(() => seen() && Math.hypot(seen().x - from.x, seen().z - from.z) > 1);
  await page.keyboard.up('w');
}

for (const [browser, openPage] of Object.entries(BROWSERS)) {
  test(`${browser} plays over WebTransport beside a WebSocket, until the host stops`, async (t) => {
    const host = await example(t);
    const page = await openPage(t, `${host.url}?room=a&name=Ann`, patient);
    await assertOverWebTransport(page);
    const bob = await guest(t, `${host.url}a`, { name: 'Bob' });
    assert.equal(bob.stats().transport, 'WebSocket');
    await until(page, () => window.client.players().length === 2);
    await runInSightOf(bob, page);
    await screenshot(page, `webtransport-${browser}`);

    await page.evaluate(() => void window.client.on('close', (c) => (window.closure ??= c)));
    await host.stop('SIGTERM');
    assert.equal((await until(page, () => window.closure)).code, 1012);
  });
}

test('a seat outlives a reload and then UDP itself, and without UDP a page uses WebSocket', async (t) => {
  const wall = await behindFirewall(t);
  const page = await open(t, `${wall.url}?room=a&name=Ann`, patient);
  await assertOverWebTransport(page);
  const bob = await guest(t, `${wall.url}a`, { name: 'Bob' });
  const [spawn] = (await view(page)).eye;
  await runInSightOf(bob, page);
  async function assertSameSeat() {
    await seated(page);
    const names = await page.evaluate(() => window.client.players().map(({ name }) => name));
    assert.deepEqual(names, ['Ann', 'Bob']);
    assert.ok((await view(page)).eye[0] > spawn + 0.5);
  }

  await page.reload();
  await assertOverWebTransport(page);
  await assertSameSeat();

  await page.evaluate(() => (sessionStorage.realTime = true));
  wall.shut = true;
  await eventually(async () => (await transportOf(page)) === 'WebSocket');
  await runInSightOf(bob, page);
  await assertSameSeat();

  await page.reload();
  await assertSameSeat();
  assert.equal(await transportOf(page), 'WebSocket');
});

test('a page that has cookies plays over WebTransport', async (t) => {
  const { url } = await example(t);
  const context = await profile(t, { blind: true });
  await context.addCookies([{ name: 'id', value: '7', url }]);
  await assertOverWebTransport(await open(t, `${url}?room=a&name=Ann`, { ...patient, context }));
});

test('a page whose host has no WebTransport loads and asks for nothing of it', async (t) => {
  const { url } = await standalone(t);
  const asked = [];
  const before = (page) => intercept(page, '*webtransport*', (url) => void asked.push(url));
  await play(t, url, 'room=a&name=Ann', { before, blind: true });
  assert.deepEqual(asked, []);
});

// Set JOIN_VIA=10.9.0.2 and run this under transport/internal/measure/lossy to time joins on a bad link.
const { JOIN_VIA } = process.env;
for (const [browser, openPage] of JOIN_VIA ? Object.entries(BROWSERS) : []) {
  test(`how long ${browser} takes to join`, async (t) => {
    const ROUNDS = 21;
    const wall = await behindFirewall(t, JOIN_VIA);
    const page = await openPage(t, `${wall.url}api.js`);
    const join = async (webTransport) => {
      const { connect } = await import('./connect.js');
      const start = performance.now();
      const core = connect({ url: 'a', webTransport });
      await new Promise((resolve) => core.on('snapshot', resolve));
      const ms = Math.round(performance.now() - start);
      core.destroy();
      return { ms, transport: core.stats().transport };
    };
    for (const way of ['WebSocket alone', 'UDP open', 'UDP blocked']) {
      wall.shut = way === 'UDP blocked';
      const joins = [];
      await page.reload(); // so that the first join loads the modules
      while (joins.length < ROUNDS)
        joins.push(await page.evaluate(join, way !== 'WebSocket alone'));
      const times = joins.map(({ ms }) => ms).sort((a, b) => a - b);
      const count = joins.filter(({ transport }) => transport === 'WebTransport').length;
      const spread = `median ${times[ROUNDS >> 1]} ms, first ${joins[0].ms}, most ${times.at(-1)}`;
      t.diagnostic(`${way}: ${spread}; ${count} of ${ROUNDS} over WebTransport`);
    }
  });
}
