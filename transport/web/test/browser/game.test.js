// Games with faults.

import assert from 'node:assert/strict';
import test from 'node:test';
import { eventually, intercept, open, screenshot, start, until } from './helper.js';

test("a game's fault is on the page and the console with its place, until it is mended", async (t) => {
  const { url } = await start(t, 'transport/web/test/testdata/host', '-game=game', '-tls=false');
  const page = await open(t, `${url}api.js`, { blind: true });
  const { faults } = page.context();
  let body;
  await intercept(page, '*/game/game.js', () => body);
  await intercept(page, '*/game/bad.json', () => '{oops');
  await intercept(page, '*/game/lost.json', () => new Error('lost'));
  const alert = page.getByRole('alert');

  for (const [source, shown] of [
    ['\nconst = 1;', /\(game\.js:2:\d+\)/],
    ['\nimport "./gone.js";', /cannot load gone\.js, imported at game\.js:2/],
    ['\nimport * as THREE from "three";', /cannot load three, imported at game\.js:2: .* path/],
    ['\nimport "https://localhost:1/a.js";', /a\.js, imported at game\.js:2: .*Config\.Policy/],
    ['export default () => {\nthrow new Error("oops") }', /oops \(game\.js:2:7\)/],
    ['\nawait (await fetch("game/bad.json")).json()', /bad\.json: .*\(game\.js:2:/],
  ]) {
    body = source;
    await page.goto(`${url}?room=a&name=Ann`);
    assert.match(await alert.filter({ hasText: 'could not start' }).innerText(), shown);
    const { y, height } = await alert.boundingBox();
    assert.ok(y >= 0 && y + height <= page.viewportSize().height, 'above the fold');
    await eventually(() => faults.length > 0);
    await page.goto('about:blank');
    faults.length = 0;
  }

  // One game has all of these, each on a line of its own.
  const slips = [
    ['c.on("snapshot", () => c.nope())', /nope/],
    ['c.on("snapshot", () => { throw "words" })', /game: words/],
    ['c.on("draw", c.nope)', /event "draw" is undefined/],
    ['c.action("use", { key: "KeyE" }, c.nope)', /action "use" is undefined/],
    ['import("three")', /three/],
    ['fetch("game/bad.json").then((r) => r.json())', /game: bad\.json: /],
    ['fetch("game/lost.json")', /fetch/],
    ['(async () => JSON.parse("{"))()', /JSON/],
    ['Promise.reject("no luck").then(() => {})', /game: no luck/],
    ['new Promise((_, reject) => reject(7))', /game: 7/, 'the browser does not say where'],
  ];
  const lines = slips.map(([code]) => `() => void ${code},`);
  body = `export default (c) => (window.slips = [\n${lines.join('\n')}]);`;
  await page.goto(`${url}?room=a&name=Ann`);
  await until(page, () => Boolean(window.slips));
  for (const [i, [, shown, place = `game.js:${i + 2}`]] of slips.entries()) {
    if (i > 0) await page.getByRole('button', { name: 'Dismiss' }).click();
    await page.evaluate((i) => void setTimeout(window.slips[i]), i);
    const text = await alert.innerText();
    assert.match(text, shown);
    assert.ok(text.includes(place), text);
  }
  await screenshot(page, 'fault');
  await page.getByRole('button', { name: 'Leave' }).click();
  await page.getByLabel('Your name').waitFor();
  await page.getByRole('alert').waitFor({ state: 'hidden' }); // as the page loads again
  await page.goto('about:blank');

  body = 'export default (';
  await page.goto(`${url}?room=a&name=Ann`);
  await page.getByText('could not start').waitFor();
  body = 'export default () => (window.mended = true)';
  await page.getByRole('button', { name: 'Play', exact: true }).click();
  await page.waitForFunction(() => window.mended);
  assert.equal(await page.getByText('could not start').count(), 0);
  faults.length = 0;
});
