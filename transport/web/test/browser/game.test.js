// Games that were written for the first release, and games with faults.

import assert from 'node:assert/strict';
import test from 'node:test';
import {
  drawn,
  eventually,
  guest,
  intercept,
  open,
  play,
  screenshot,
  start,
  tapWire,
  until,
} from './helper.js';

const host = (t, game) =>
  start(t, 'transport/web/test/testdata/host', `-game=${game}`, '-tls=false');

/** Ann plays the game, and Bob has the host say what the first release's would. */
async function firstRelease(t, name) {
  const { url } = await host(t, `first-release/${name}`);
  const page = await play(t, url, 'room=a&name=Ann', { before: tapWire });
  const bob = await guest(t, `${url}rooms/a`, { name: 'Bob' });
  await eventually(async () => (await drawn(page)).length === 1);
  return {
    page,
    tell: (type, body) => bob.send('tell', { type, body }),
    sent: (type) => until(page, (type) => window.wire.said.find(({ t }) => t === type), type),
  };
}

test("the first release's arena runs unchanged", async (t) => {
  const { page, tell, sent } = await firstRelease(t, 'arena');
  const players = [0, 1].map((id) => ({ id, kills: 0, deaths: 0 }));
  tell('state', { round: 1, goal: 15, over: false, left: 90, reload: 1, players });
  await page.locator('.row.me', { hasText: 'Ann' }).waitFor();
  await screenshot(page, 'first-arena');

  await page.keyboard.press('KeyF');
  assert.equal((await sent('fire')).seen[0].id, 1);
  tell('kill', { by: 0, victim: 1, at: [12, 0, 4], streak: 1 });
  await page.getByText('You shot Bob').waitFor();
  assert.deepEqual(await drawn(page), []);
});

test("the first release's tag runs unchanged", async (t) => {
  const { page, tell, sent } = await firstRelease(t, 'tag');
  tell('it', { id: 1, frozen: false });
  tell('throw', { from: [4, 1.6, 4], to: [12, 1, 4] });
  await page.getByText('Bob is it').waitFor();
  await drawn(page);
  tell('it', { id: 0, frozen: false });
  await page.getByText('Touch someone').waitFor();
  await page.keyboard.press('KeyF');
  assert.equal((await sent('throw')).seen[0].id, 1);
});

test("a game's fault is on the page and the console with its place, until it is mended", async (t) => {
  const { url } = await host(t, 'game');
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
    ['c.on("snapshot", () => { throw "words" })', /fault: words/],
    ['c.on("draw", c.nope)', /event "draw" is undefined/],
    ['c.action("use", { key: "KeyE" }, c.nope)', /action "use" is undefined/],
    ['import("three")', /three/],
    ['fetch("game/bad.json").then((r) => r.json())', /fault: bad\.json: /],
    ['fetch("game/lost.json")', /fetch/],
    ['(async () => JSON.parse("{"))()', /JSON/],
    ['Promise.reject("no luck").then(() => {})', /fault: no luck/],
    ['new Promise((_, reject) => reject(7))', /fault: 7/, 'the browser does not say where'],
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
