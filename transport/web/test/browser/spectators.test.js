import assert from 'node:assert/strict';
import test from 'node:test';
import {
  eventually,
  guest,
  lock,
  open,
  play,
  screenshot,
  seated,
  standalone,
  tapWire,
  until,
  view,
} from './helper.js';

const viewport = { width: 640, height: 400 };

test('with sight on, a spectator waits, watches 10 s late, and plays live once seated', async (t) => {
  const { url } = await standalone(t, '-sight', '-map', 'level/testdata/works.json');
  // The 10 s start when Ann joins, so the page loads first.
  const page = await open(t, `${url}?room=a`, { viewport, before: tapWire });
  await page.getByLabel('Your name').fill('Cy');
  await page.evaluate(() => import('/index.js').then(() => {}));
  await guest(t, `${url}a`, { name: 'Ann' });
  await page.getByRole('button', { name: 'Watch', exact: true }).click();
  const names = () => page.evaluate(() => window.client.players().map(({ name }) => name));
  await page.getByText('Spectating starts within 10 s').waitFor();
  assert.deepEqual(await names(), []);
  await screenshot(page, 'spectator-waiting');

  await page.getByText(/Watching .Ann/).waitFor();
  await page.getByText('Delayed 10 s').waitFor();
  await screenshot(page, 'spectator-delayed');
  await guest(t, `${url}a`, { name: 'Bob' });
  assert.deepEqual(await names(), ['Ann']);

  await page.keyboard.press('Enter');
  await seated(page);
  assert.deepEqual(await names(), ['Ann', 'Bob', 'Cy']);
  assert.equal(await page.evaluate(() => window.wire.urls.length), 1); // It never reconnected.
});

/** Lets the test speak as the host. */
function keepSocket() {
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      window.say = (message) => this.onmessage({ data: JSON.stringify(message) });
    }
  };
}

test('a player who is about to lose its seat is warned, and can still move', async (t) => {
  const { url } = await standalone(t);
  const before = (page) => page.addInitScript(keepSocket);
  const page = await play(t, url, 'room=a&name=Ann', { viewport, before });
  const warning = page.getByRole('alert').getByText('Move to keep your seat');
  await page.evaluate(() => window.say({ t: '_idle', seconds: 10 }));
  await warning.waitFor();
  await screenshot(page, 'idle-warning');

  await lock(page);
  const [x] = (await view(page)).eye;
  await page.keyboard.down('KeyW');
  await until(page, (x) => window.client.view().eye[0] > x + 0.5, x);
  await page.evaluate(() => window.say({ t: '_idle', seconds: 0 }));
  await eventually(async () => (await warning.count()) === 0);
});
