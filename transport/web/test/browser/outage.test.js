// What an outage must not spoil: the parts that load on demand.

import test from 'node:test';
import { intercept, open, phone, play, screenshot, standalone, start, until } from './helper.js';

/** For open's before: fails the first request for each of these files. */
const failOnce =
  (...files) =>
  async (page) => {
    for (const file of files) {
      let asked = 0;
      await intercept(page, `*/${file}*`, () => (asked++ === 0 ? new Error('lost') : undefined));
    }
  };

test('the settings and the graph say that they cannot load, and open later', async (t) => {
  const { url } = await standalone(t);
  const before = failOnce('settings-panel.js', 'graph.js');
  const page = await play(t, url, 'room=a&name=Ann', { blind: true, before });
  for (const [key, name, panel] of [
    ['KeyN', 'graph', '.fps-graph'],
    ['KeyO', 'settings', '.fps-settings'],
  ]) {
    await page.keyboard.press(key);
    await page.getByText(`The ${name} could not be loaded`).waitFor();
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
  await page.locator('.kit-tally').waitFor();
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
