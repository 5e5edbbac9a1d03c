// A deploy: the page reloads for a new build, and a match goes on through it.

import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import test from 'node:test';
import {
  buildEdited,
  eventually,
  guest,
  open,
  openInFirefox,
  play,
  relay,
  root,
} from './helper.js';
import { scratch, screenshot, start, state } from './helper.js';

/** A game that notes, through reloads, each seat that it gets and which build had it. */
const NOTING_GAME = `
  import { build } from './part.js';
  export default (client) => client.on('open', () => {
    const stop = client.on('roster', () => {
      stop();
      sessionStorage.seats = (sessionStorage.seats ?? '') + build + client.id() + ' ';
    });
  });`;

test('a page reloads when a file that it loaded has changed, and never in a loop', async (t) => {
  const folder = join(scratch, 'builds');
  const deploy = (build) =>
    writeFileSync(join(folder, 'part.js'), `export const build = '${build}';`);
  mkdirSync(folder);
  writeFileSync(join(folder, 'game.js'), NOTING_GAME);
  deploy('old');
  const game = relative(join(root, 'transport/web/test/testdata'), folder);
  const { url } = await start(t, 'transport/web/test/testdata/host', '-game', game, '-tls=false');
  await guest(t, `${url}rooms/a`);
  const link = await relay(t, url);
  const page = await play(t, link.url, 'room=a&name=Ann', { blind: true });
  const seats = async () => (await page.evaluate(() => sessionStorage.seats).catch(() => '')) ?? '';
  let expected = 'old1 ';
  async function comesBackAs(seat) {
    link.cut();
    expected += `${seat} `;
    await eventually(async () => (await seats()).length >= expected.length);
    assert.equal(await seats(), expected);
  }

  await page.evaluate(() => (window.isFirstLoad = true));
  writeFileSync(join(folder, 'unused.js'), '');
  await comesBackAs('old1');
  assert.ok(await page.evaluate(() => window.isFirstLoad));
  deploy('newer');
  await comesBackAs('newer1'); // and not as old1 first
  deploy('old');
  await comesBackAs('old1');
  deploy('newer'); // as when both answer at one address
  await comesBackAs('old1');
});

// Red starts between the flags, facing blue's, and blue out of the way.
// prettier-ignore
const LANE = {
  sectors: [{ pts: [[0, 0], [7, 0], [7, 8], [0, 8]], floor: 0, ceil: 5 }],
  things: [
    { kind: 'red flag', at: [0.5, 2] }, { kind: 'red start', at: [3, 2, 1.5 * Math.PI] },
    { kind: 'blue flag', at: [6.5, 2] }, { kind: 'blue start', at: [1, 5, 1.5 * Math.PI] },
  ],
  spawns: [[3, 7]],
};

/** Runs in a page before its own scripts. It keeps in window.facts what the client has been told. */
function noteFacts() {
  const facts = (window.facts = {});
  let client;
  function listen(mounted) {
    client = mounted;
    client.on('close', () => (facts.movingAt = undefined));
    client.on('snapshot', () => (facts.movingAt ??= Date.now()));
    client.on('message', (m) => m.t === 'match.state' && (facts.match = m));
    client.on('draw', ({ entities }) => {
      facts.carriers = entities.filter((e) => e.kind === 'flag').map((e) => e.follows);
    });
  }
  Object.defineProperty(window, 'client', { get: () => client, set: listen });
}

/** How the round stands in a page; undefined while that is loading, or has no game going on. */
const standing = (page) =>
  page
    .evaluate(() => {
      const { client, facts } = window;
      if (!facts.movingAt || facts.carriers?.length !== 2 || client.view().id < 0) return undefined;
      const { phase, round, teams, players } = facts.match;
      return {
        id: client.id(),
        place: client.view().eye.map((metres) => metres.toFixed(1)),
        carriers: facts.carriers,
        round: [phase, round, ...teams.map(({ score }) => score ?? 0)],
        players: players.map(({ id, name, team, score, stats }) => [id, name, team, score, stats]),
      };
    })
    .catch(() => undefined);

/** Holds a key until the round stands so. */
async function walk(page, key, check) {
  await page.keyboard.down(key);
  await eventually(async () => check((await standing(page)) ?? {}), check);
  await page.keyboard.up(key);
}

const newestWrite = (folder) =>
  Math.max(
    ...readdirSync(folder, { recursive: true })
      .filter((name) => name.endsWith('.room'))
      .map((name) => statSync(join(folder, name)).mtimeMs),
  );

// With BOB=firefox the second player has that browser.
test('a round of ctf goes on through a deploy and a crash', async (t) => {
  const [map, saved] = [join(scratch, 'lane.json'), join(scratch, 'saved')];
  writeFileSync(map, JSON.stringify(LANE));
  const flags = ['-bots', '0', '-map', map, '-state', saved];
  const next = await buildEdited('examples/ctf', 'web/game.js', 'window.isNewBuild = true;');
  let host = await start(t, 'examples/ctf', '-addr', '127.0.0.1:0', ...flags);
  const pages = [];
  for (const name of ['Ann', 'Bob']) {
    const url = `${host.url}?room=a&name=${name}`;
    if (name === 'Bob' && process.env.BOB === 'firefox') {
      pages.push(await openInFirefox(t, 'about:blank'));
      await pages[1].evaluateOnNewDocument(noteFacts);
      await pages[1].goto(url);
    } else {
      pages.push(await open(t, url, { before: (page) => page.addInitScript(noteFacts) }));
    }
    await eventually(() => standing(pages.at(-1)));
  }
  const [ann, bob] = pages;
  const all = () => Promise.all(pages.map(standing));

  /** Stops the host and starts a program in its place. */
  async function restart(signal, program) {
    const before = await eventually(async () => {
      const now = await all();
      return now.every((s) => s?.carriers.includes(0) && s.round[2] === 1) && now;
    });
    await host.stop(signal);
    await state(ann, 'reconnecting');
    await screenshot(ann, `restart-${signal}`);
    host = await start(t, program, '-addr', new URL(host.url).host, ...flags);
    const listeningAt = Date.now();
    await eventually(async () => (await all()).every(Boolean));
    assert.deepEqual(await all(), before);
    await screenshot(bob, `restart-${signal}-after`);
    for (const page of pages) {
      const [movingAt, isNew] = await page.evaluate(() => [
        window.facts.movingAt,
        window.isNewBuild,
      ]);
      assert.equal(Boolean(isNew), program === next);
      t.diagnostic(`${signal}: play went on ${movingAt - listeningAt} ms after the host listened`);
    }
  }

  // Each walk ends against a wall, so that nobody is still moving.
  const atEastWall = (s) => s.place?.[0] === '6.6';
  await walk(ann, 'w', (s) => s.carriers?.includes(0));
  await walk(ann, 's', (s) => s.round?.[2] === 1);
  await walk(ann, 'w', atEastWall);
  await restart('SIGTERM', next);

  await walk(bob, 'w', atEastWall);
  const arrivedAt = Date.now();
  await eventually(() => newestWrite(saved) > arrivedAt + 500);
  await restart('SIGKILL', 'examples/ctf');
  await walk(ann, 's', (s) => s.round?.[2] === 2);
});
