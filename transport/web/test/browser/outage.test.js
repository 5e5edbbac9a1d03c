// What an outage must not lose or spoil: the parts that load on demand, and a line of chat.

import assert from 'node:assert/strict';
import test from 'node:test';
import {
  eventually,
  intercept,
  open,
  phone,
  play,
  relay,
  screenshot,
  seated,
  standalone,
  start,
  state,
  tapWire,
  until,
} from './helper.js';

const host = (t) => start(t, 'transport/web/test/testdata/host', '-game=controls', '-tls=false');

/** For open's before: fails the first request for each of these files. */
const failOnce =
  (...files) =>
  async (page) => {
    for (const file of files) {
      let asked = 0;
      await intercept(page, `*/${file}*`, () => (asked++ === 0 ? new Error('lost') : undefined));
    }
  };

/** Cuts a page's link, and returns a function that mends it and waits for play. */
async function cut(page, link) {
  let mend;
  link.gate = new Promise((resolve) => (mend = resolve));
  link.cut();
  await state(page, 'reconnecting');
  return () => {
    mend();
    return state(page, 'playing');
  };
}

/** Has what a page sends go nowhere, as on a link that has died unnoticed. Returns what ends that. */
async function swallow(page) {
  await page.evaluate(() => {
    const { prototype } = WebSocket;
    const { send } = prototype;
    prototype.send = () => {};
    window.stopSwallowing = () => void (prototype.send = send);
  });
  return () => page.evaluate(() => window.stopSwallowing());
}

test('the settings and the graph say that they cannot load, and open later', async (t) => {
  const { url } = await standalone(t);
  const before = failOnce('settings-panel.js', 'graph.js');
  const page = await play(t, url, 'room=a&name=Ann', { blind: true, before });
  for (const [key, name, panel] of [
    ['KeyN', 'graph', '.fps-graph'],
    ['KeyO', 'settings', '.fps-settings'],
  ]) {
    await page.keyboard.press(key);
    await page.getByText(`The ${name} cannot be loaded now`).waitFor();
    await screenshot(page, `outage-${name}`);
    await page.keyboard.press(key);
    await page.locator(panel).waitFor();
  }
});

test("touch controls, art, images and a HUD's styles come by themselves after a failed load", async (t) => {
  const { url } = await start(t, 'examples/ctf', '-addr', '127.0.0.1:0', '-bots', '0');
  const files = ['touch-layer.js', 'art/images.js', 'markers.js', 'hud.css', 'sandstone.png'];
  const page = await play(t, url, 'room=a&name=Ann', {
    ...phone(400, 250),
    before: failOnce(...files),
  });
  await page.getByRole('button', { name: 'Jump' }).waitFor();
  await page.locator('.ctf').waitFor();
  for (const file of files) {
    await until(
      page,
      (file) =>
        performance
          .getEntriesByType('resource')
          .some(({ name, responseStatus }) => name.includes(`/${file}`) && responseStatus === 200),
      file,
    );
  }
});

test('Play works at once after the lobby lost a module that the client shares', async (t) => {
  const { url } = await standalone(t);
  const page = await open(t, url, { blind: true, before: failOnce('render/renderer.js') });
  await page.evaluate(() => import('/ui/page/backdrop.js').catch(() => {})); // fails with the lobby's
  await page.getByRole('button', { name: 'Play', exact: true }).click();
  await page.locator('.roster').waitFor();
});

test("the manual's chat keeps what it cannot send, and says why", async (t) => {
  const link = await relay(t, (await host(t)).url);
  const page = await open(t, `${link.url}?room=a&name=Ann&watch`, { blind: true, before: tapWire });
  const { keyboard } = page;
  const field = page.getByLabel('Chat');
  const said = () => page.evaluate(() => window.wire.said.flatMap(({ text }) => text ?? []));

  await state(page, 'watching');
  await keyboard.type('thello\n');
  await page.getByText('Not sent: you have no seat').waitFor();
  await keyboard.press('Escape');
  await field.waitFor({ state: 'hidden' });
  await keyboard.press('Enter');
  await seated(page);

  const mend = await cut(page, link);
  await keyboard.type('t!\n');
  await page.getByText('Not sent: reconnecting').waitFor();
  await screenshot(page, 'outage-chat');
  await mend();
  await keyboard.press('Enter');
  assert.deepEqual(await said(), ['hello!']);

  await swallow(page);
  await keyboard.type('tanyone?\n');
  link.cut();
  await page.getByText('may not have been sent').waitFor();
  assert.equal(await field.inputValue(), 'anyone?');
});

test("capture the flag's chat gives back what the host did not get or take", async (t) => {
  const { url } = await start(t, 'examples/ctf', '-addr', '127.0.0.1:0', '-bots', '0');
  const link = await relay(t, url);
  const page = await play(t, link.url, 'room=a&name=Ann', { blind: true });
  const { keyboard } = page;
  const field = page.getByLabel('Chat');
  await page.locator('.ctf').waitFor();

  const stopSwallowing = await swallow(page);
  await keyboard.type('thelp\n');
  const mend = await cut(page, link);
  await page.getByText('may not have been sent').waitFor();
  await keyboard.type('t\n');
  await page.getByText('Not sent: reconnecting').waitFor();
  await screenshot(page, 'outage-ctf');
  await stopSwallowing();
  await mend();
  await keyboard.press('Enter');
  await page.getByText('Ann help').waitFor();

  // In one go, so that the host has no time to allow more.
  await field.evaluate((field) => {
    for (const text of ['a', 'b', 'c', 'd']) {
      field.value = text;
      field.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter' }));
    }
  });
  await eventually(async () => (await field.inputValue()).includes('d'));
  await page.getByText('Too fast').first().waitFor();
});
