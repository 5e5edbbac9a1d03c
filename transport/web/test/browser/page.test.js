import assert from 'node:assert/strict';
import test from 'node:test';
import {
  eventually,
  guest,
  intercept,
  open,
  standalone,
  start,
  state,
  tapWire,
  until,
} from './helper.js';

test('under a prefix, the lobby joins, passes the ticket on and keeps it out of the link', async (t) => {
  const { url } = await start(t, 'examples/mux'),
    page = await open(t, `${url}?ticket=a%2Bb`, { before: tapWire });
  await page.getByLabel('Your name').fill('Ann');
  await page.getByLabel('Room').fill('é/?# 1');
  const link = `${url}?room=%C3%A9%2F%3F%23+1`;
  assert.equal(await page.locator('#link').inputValue(), link);

  await page.keyboard.press('Enter');
  assert.equal(
    await until(page, () => window.wire.urls[0]),
    `ws://${new URL(url).host}/rooms/%C3%A9%2F%3F%23%201?ticket=a%2Bb&_explain`,
  );
  await page.locator('.roster').getByText('Ann').waitFor();
  assert.equal(await page.locator('#share').getAttribute('href'), link);
  assert.equal(await page.locator('canvas').count(), 1, "the lobby's picture is gone");
});

test("Play alone meets those who name no room, even if the lobby's picture does not load", async (t) => {
  const { url } = await standalone(t);
  await guest(t, url, { name: 'Ann' });
  let failure;
  const page = await open(t, url, {
    blind: true,
    before: (p) => intercept(p, '*/backdrop.js', () => (failure = new Error('lost'))),
  });
  await eventually(() => failure);
  await page.getByRole('button', { name: 'Play', exact: true }).click();
  await page.locator('.roster').getByText('Ann').waitFor();
});

test('without WebGL2 the page says so, and takes no seat', async (t) => {
  const { url } = await standalone(t),
    page = await open(t, `${url}?room=a&name=Ann`, {
      before: (p) =>
        p.addInitScript(() => {
          HTMLCanvasElement.prototype.getContext = () => null;
          window.WebSocket = function () {
            window.dialled = true;
          };
        }),
    });
  await page.getByText('WebGL2 is missing').waitFor();
  assert.equal(await page.evaluate(() => window.dialled), undefined);
});

test('-client-dir plays with a client that has only the stock API', async (t) => {
  const { url } = await standalone(t, '-client-dir', 'transport/web/test/testdata/stock');
  const page = await open(t, `${url}?room=a&name=Ann`);
  await page.locator('#stock', { hasText: 'Ann' }).waitFor();
  assert.equal(
    await page.locator('#stock').evaluate((p) => getComputedStyle(p).color),
    'rgb(1, 2, 3)',
  );
  assert.equal(await page.locator('#lobby').isVisible(), false);
});

test("mounted by another page, the client fits its container, uses the caller's socket and cleans up", async (t) => {
  const { url } = await standalone(t),
    page = await open(t, `${url}api.js`);
  await page.evaluate(async () => {
    window.tinyFps = (await import('/index.js')).tinyFps;
    window.box = document.body.appendChild(document.createElement('div'));
    window.box.style.width = '320px';
    window.events = [];
    window.socket = {
      send: (data) => window.events.push(JSON.parse(data).t),
      close: () => window.events.push('closed by us'),
    };
    window.client = window.tinyFps(window.box, { name: 'Ann', socket: window.socket });
    for (const event of ['open', 'close']) window.client.on(event, () => window.events.push(event));
  });
  await page.getByText('Connecting…').waitFor();
  await page.evaluate(() => {
    window.socket.onopen();
    window.socket.onmessage({
      data: '{"t":"roster","you":0,"players":[{"id":0,"name":"Ann","color":"#e6194b"}]}',
    });
  });
  const sized = (size) =>
    until(
      page,
      (size) => {
        const { width, height } = window.box.firstChild.shadowRoot.querySelector('canvas');
        return `${width}x${height}` === size;
      },
      size,
    );
  await sized('320x180');
  await page.evaluate(() => Object.assign(window.box.style, { width: '90px', height: '200px' }));
  await sized('90x200');
  await page.evaluate(() => window.socket.onclose());
  await page.getByText('Connection closed').waitFor();
  assert.deepEqual(await page.evaluate(() => window.events), ['join', 'open', 'close']);

  await page.evaluate(async () => {
    window.client.destroy();
    window.socket = new WebSocket(`ws://${location.host}/a`);
    await new Promise((resolve) => (window.socket.onopen = resolve));
    window.client = window.tinyFps(window.box, { socket: window.socket });
  });
  await state(page, 'playing');
  assert.deepEqual(
    await page.evaluate(() =>
      [
        window.client.destroy(),
        window.client.destroy(),
        window.box.children.length,
        window.socket.readyState > 1,
      ].slice(2),
    ),
    [0, true],
  );
  await assert.rejects(
    page.evaluate(() => window.tinyFps(window.box, {})),
    /must have a url or a socket/,
  );
});

test("a socket that opens at once is heard, a bad URL is reported, and the client's styles spare a HUD", async (t) => {
  const { url } = await standalone(t),
    page = await open(t, `${url}api.js`);
  const seen = await page.evaluate(async () => {
    const { tinyFps } = await import('/index.js'),
      events = [];
    const socket = { send: (data) => events.push(JSON.parse(data).t), close() {} };
    queueMicrotask(() => socket.onopen?.());
    const client = tinyFps(document.body, { socket });
    client.on('open', () => events.push('open'));
    const { code } = await new Promise((resolve) =>
      tinyFps(document.body, { url: 'ftp://localhost/' }).on('close', resolve),
    );
    const map = client.hud.appendChild(
      Object.assign(document.createElement('canvas'), {
        className: 'panel',
        width: 40,
        height: 30,
      }),
    );
    return [...events, code, map.clientWidth, map.clientHeight];
  });
  assert.deepEqual(seen, ['join', 'open', 1002, 40, 30]);
});
