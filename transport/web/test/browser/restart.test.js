// A match that goes on while its host is replaced.

import assert from 'node:assert/strict';
import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { buildEdited, eventually, open, openInFirefox } from './helper.js';
import { scratch, screenshot, start, state } from './helper.js';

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
      const isShown = window.blind || facts.carriers?.length === 2;
      if (!facts.movingAt || !isShown || client.view().id < 0) return undefined;
      const { phase, round, teams, players } = facts.match;
      return {
        id: client.id(),
        place: client.view().eye.map((metres) => metres.toFixed(1)),
        carriers: window.blind ? [] : facts.carriers,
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
      pages.push(
        await open(t, url, {
          blind: name === 'Ann',
          before: (page) => page.addInitScript(noteFacts),
        }),
      );
    }
    await eventually(() => standing(pages.at(-1)));
  }
  const [ann, bob] = pages;
  const all = () => Promise.all(pages.map(standing));

  /** Stops the host and starts a program in its place. */
  async function restart(signal, program) {
    const before = await eventually(async () => {
      const now = await all();
      return now.every((s) => s?.round[2] === 1) && now[1].carriers.includes(0) && now;
    });
    await host.stop(signal);
    await state(ann, 'reconnecting');
    await screenshot(bob, `restart-${signal}`);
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
  await walk(ann, 'w', atEastWall);
  await walk(ann, 's', (s) => s.round?.[2] === 1);
  await walk(ann, 'w', atEastWall);
  await restart('SIGTERM', next);

  await walk(bob, 'w', atEastWall);
  const arrivedAt = Date.now();
  await eventually(() => newestWrite(saved) > arrivedAt + 500);
  await restart('SIGKILL', 'examples/ctf');
  await walk(ann, 's', (s) => s.round?.[2] === 2);
});
