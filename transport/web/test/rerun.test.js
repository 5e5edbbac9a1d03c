// A replay calls a game's function again, after some seeks.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gameRunner } from '../client/replay/game.js';

/** A client that has only a HUD's children, and a count of its listeners. */
function bareClient() {
  const client = {
    listeners: 0,
    signal: new AbortController().signal,
    hud: { children: [], replaceChildren: () => (client.hud.children = []) },
    players: () => [],
    on() {
      client.listeners++;
      return () => client.listeners--;
    },
  };
  return client;
}

test('a game that is still loading when it is run again leaves one HUD', async () => {
  const client = bareClient();
  const runGame = gameRunner(async ({ hud, on }) => {
    await new Promise(setImmediate); // as for its images
    hud.children.push('score');
    on('message', () => {});
  }, client);
  await Promise.all([runGame(), runGame()]);
  assert.deepEqual([client.hud.children, client.listeners], [['score'], 1]);
});

test("a run's signal aborts when the next starts, or the client is destroyed", async () => {
  const life = new AbortController();
  const signals = [];
  const client = { ...bareClient(), signal: life.signal };
  const runGame = gameRunner(({ signal }) => signals.push(signal), client);
  const aborted = () => signals.map((signal) => signal.aborted);
  await runGame();
  await runGame();
  assert.deepEqual(aborted(), [true, false]);
  life.abort();
  assert.deepEqual(aborted(), [true, true]);
});

test('a run that fails does not stop the next', async () => {
  let runs = 0;
  const runGame = gameRunner(() => assert.ok(++runs > 1), bareClient());
  await assert.rejects(runGame());
  await runGame();
  assert.equal(runs, 2);
});
