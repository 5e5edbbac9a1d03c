// Times a replay of 20 inputs by the rules' module in Chromium, with the decoding of the snapshot
// that causes it. Run it with: node test/browser/rules.bench.js

import test from 'node:test';
import { open, withRules } from './helper.js';

/** Runs in the page. */
async function measure() {
  const { createCore } = await import('/net/core.js');
  const { CORE_EVENTS, Emitter } = await import('/net/events.js');

  // A real session takes one real snapshot again and again, with 20 inputs that it has not acked.
  const socket = { readyState: 1, close() {}, send() {} };
  const { core, start } = createCore({ socket }, new Emitter(CORE_EVENTS));
  start();
  const join = btoa(JSON.stringify({ t: 'join', version: 1 }));
  const body = JSON.stringify([{ Text: true, Data: join }]);
  let snapshot;
  const frames = await (await fetch('/lockstep/bench', { method: 'POST', body })).json();
  const begun = performance.now();
  for (const { Text, Data } of frames) {
    snapshot = Uint8Array.from(atob(Data), (c) => c.charCodeAt(0));
    socket.onmessage({ data: Text ? new TextDecoder().decode(snapshot) : snapshot.buffer });
  }
  while (core.status().rules === 'loading') {
    await new Promise((r) => setTimeout(r, 5));
    socket.onmessage({ data: snapshot.buffer });
  }
  if (core.status().rules !== 'running') throw new Error(JSON.stringify(core.status()));
  const loadMs = performance.now() - begun;
  socket.onmessage({ data: snapshot.buffer });
  const all = core.buttons().filter(({ name }) => ['Fire', 'Crouch', 'Dash'].includes(name));
  const keys = all.reduce((sum, { bit }) => sum | bit, 1);
  for (let now = 0, steps = 0; steps < 20; now += 16) steps += core.update(keys, now).steps;

  const BATCH = 20; // since the clock is coarse
  const times = Array.from({ length: 100 }, () => {
    const before = performance.now();
    for (let i = 0; i < BATCH; i++) socket.onmessage({ data: snapshot.buffer });
    return (performance.now() - before) / BATCH;
  });
  const [first] = times;
  times.sort((a, b) => a - b);
  return { loadMs, firstMs: first, medianMs: times[50], worstMs: times.at(-1) };
}

test('a replay of 20 inputs', async (t) => {
  const { url } = await withRules(t);
  const page = await open(t, url, { blind: true });
  console.log(await page.evaluate(measure));
});
