import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';
import { eventually, guest, open, play, until, withRules } from './helper.js';
import { scratch } from './helper/hosts.js';

/**
 * Runs in the page. It plays a script through connect, on fake time and behind a link of so many
 * frames each way. Each line of the script is [buttons, frames, pitch, message]. It returns what the
 * first frame of each line showed, the entities of every frame, and what was counted in all.
 */
async function playScript({ lag, script }) {
  const { connect, Keys } = await import('/connect.js');
  // The lockstep link would outrun the code that loads on demand.
  const parts = `actors/actors actors/wire interp/events physics/room physics/slope
    rules/ledger rules/play rules/shots rules/wire`;
  await Promise.all(parts.split(/\s+/).map((part) => import(`/net/${part}.js`)));
  const up = Array.from({ length: lag }, () => []);
  const down = Array.from({ length: lag }, () => []);
  let outgoing = [];
  const socket = {
    readyState: 1,
    close() {},
    send(data) {
      const Text = typeof data === 'string';
      const bytes = Text ? new TextEncoder().encode(data) : new Uint8Array(data);
      outgoing.push({ Text, Data: btoa(String.fromCharCode(...bytes)) });
    },
  };
  const core = connect({ socket });
  const shown = {};
  let fresh = [];
  let tally;
  core.on('event', ({ name }) => {
    fresh.push(name);
    shown[name] = (shown[name] ?? 0) + 1;
  });
  core.on('message', (message) => (tally = message.events));

  let now = 0;
  performance.now = () => now; // by which snapshots arrive
  const trace = [];
  async function frame(keys) {
    fresh = [];
    const drawn = core.update(keys, (now += 1000 / 60 + 0.01));
    const floorAt = ({ x, y, z }) => drawn.level.locate([x, y + 0.5, z]).floor;
    trace.push(drawn.entities.map((entity) => ({ ...entity, floor: floorAt(entity) })));
    up.push(outgoing);
    outgoing = [];
    const body = JSON.stringify(up.shift());
    down.push(await (await fetch(`/lockstep/${lag}`, { method: 'POST', body })).json());
    for (const { Text, Data } of down.shift()) {
      const bytes = Uint8Array.from(atob(Data), (c) => c.charCodeAt(0));
      socket.onmessage({ data: Text ? new TextDecoder().decode(bytes) : bytes.buffer });
    }
    return { ...drawn, level: null, events: fresh };
  }
  const hold = async (keys, frames) => {
    for (let i = 0; i < frames; i++) await frame(keys);
  };

  // The module is held back, and the player walks all the same.
  const realFetch = window.fetch;
  let release;
  const released = new Promise((resolve) => (release = resolve));
  window.fetch = async (url, options) => {
    if (String(url).includes('rules.wasm')) await released;
    return realFetch(url, options);
  };
  while (!(await frame(0)).self || core.status().rules === 'none');
  const start = (await frame(0)).self;
  await hold(Keys.forward, 10);
  const loading = { rules: core.status().rules, walked: (await frame(0)).self.x - start.x };
  release();
  while (core.status().rules === 'loading') await new Promise((r) => setTimeout(r, 10));
  window.fetch = realFetch;
  await hold(0, 2 * lag + 2);

  const bits = { ...Keys, ...Object.fromEntries(core.buttons().map((b) => [b.name, b.bit])) };
  const firsts = [];
  for (const [names, frames, pitch = 0, message] of script) {
    if (message) core.send(message);
    const keys = names.split(' ').reduce((sum, name) => sum | (bits[name] ?? 0), 0);
    core.turn(0, pitch);
    firsts.push(await frame(keys));
    await hold(keys, frames - 1);
  }
  core.send('tally');
  await hold(0, 2 * lag + 2);
  const { corrections } = core.stats();
  core.destroy();
  return { loading, firsts, trace, shown, tally, corrections };
}

const SCRIPT = [
  ['Crouch', 10],
  ['', 8],
  ['Dash', 20],
  ['jump', 8],
  ['', 2],
  ['jump', 10],
  ['Fire', 20],
  ['Reload', 20],
  ['Hook', 25, 0.6],
  ['Charge', 16],
];

test('rules are predicted in the next frame, with no correction and no doubled event', async (t) => {
  const { url } = await withRules(t);
  const page = await open(t, url, { blind: true });
  for (const lag of [3, 6]) {
    const played = await page.evaluate(playScript, { lag, script: SCRIPT });
    const [crouch, , dash, , , jump, fire, reload, hook] = played.firsts;
    assert.equal(played.loading.rules, 'loading');
    assert.ok(played.loading.walked > 0.9);
    assert.ok(crouch.self.shape.eye < 1.6);
    assert.deepEqual(dash.events, ['dash']);
    assert.deepEqual([jump.events, jump.self.vy > 6.5], [['air jump'], true]);
    assert.deepEqual([fire.events, fire.gear.Arms.Loaded[0]], [['fire'], 11]);
    assert.deepEqual([reload.events, reload.gear.Arms.Reloading > 0], [['reload'], true]);
    assert.deepEqual([hook.gear.Hooked, hook.self.vy > 5], [true, true]);
    // The host emits "charged" a step later than the page, whose arithmetic differs in the last bit.
    assert.deepEqual(played.shown, { dash: 1, 'air jump': 1, fire: 4, reload: 1, charged: 1 });
    assert.deepEqual(played.tally, played.shown);
    assert.equal(played.corrections, 0);
  }
});

test('a dash in the module stops at a solid actor, with no correction', async (t) => {
  const { url } = await withRules(t);
  const page = await open(t, url, { blind: true });
  const script = [
    ['', 25, 0, 'imp'],
    ['Dash forward', 25],
    ['', 1],
  ];
  const { firsts, corrections } = await page.evaluate(playScript, { lag: 6, script });
  const { self, actors } = firsts[2];
  assert.ok(Math.abs(actors[0].x - self.x - 0.8) < 0.02);
  assert.equal(corrections, 0);
});

// A corridor along x. Beside it are a floor and a slab that rise together, with a thing over each.
// prettier-ignore
const RANGE = {
  sectors: [
    { pts: [[0, 0], [16, 0], [16, 4], [0, 4]], floor: 0, ceil: 9 },
    { pts: [[0, 6], [4, 6], [4, 8], [0, 8]], floor: 0, ceil: 9, tag: 'hoist' },
    { pts: [[6, 6], [9, 6], [9, 8], [6, 8]], floor: -2, ceil: 9, slabs: [{ top: 6 }, { top: 0, tag: 'hoist' }] },
  ],
  spawns: [[1, 2, 1.5 * Math.PI]],
  things: [{ kind: 'ball', at: [2, 7, 0, 0.1] }, { kind: 'ball', at: [7, 7, 0, 0.1] }],
};

test("your own rocket leaves at once and becomes the host's, and balls keep to lifts", async (t) => {
  const map = join(scratch, 'range.json');
  writeFileSync(map, JSON.stringify(RANGE));
  const { url } = await withRules(t, '-map', map);
  const page = await open(t, url, { blind: true });
  const script = [
    ['', 16, 0, 'launcher'],
    ['Fire', 64, 0, 'balls'],
    ['', 1],
    ['Fire', 16, 0, 'duds'],
  ];
  const { firsts, trace } = await page.evaluate(playScript, { lag: 6, script });
  const ofKind = (kind) => trace.map((all) => all.filter((entity) => entity.kind === kind));
  const [rocket] = firsts[1].entities;
  assert.ok(rocket.kind === 'rocket' && Math.abs(rocket.x - firsts[1].self.x) < 0.01);

  const rockets = ofKind('rocket');
  assert.ok(rockets.every((all) => all.length <= 1));
  const flight = rockets.flat().filter(({ id }) => id === rocket.id);
  flight.slice(1).forEach(({ x }, i) => {
    const step = x - flight[i].x;
    assert.ok(step <= 0.37 && step >= (x < 15.5 ? 0.24 : 0), `a step of ${step} m at ${x}`);
  });
  assert.deepEqual([flight[0].state, flight.at(-1).state], [null, 'launched']);
  assert.equal(
    ofKind('blast').findIndex((all) => all.length > 0),
    rockets.findIndex((all) => all.length > 0) + flight.length,
  );
  // The host never launches the second.
  assert.deepEqual([...new Set(rockets.flat().map(({ id }) => id))], [-1, -2]);
  assert.deepEqual(rockets.at(-1), []);

  const lying = ofKind('ball').flatMap((all) => all.filter(({ vy }) => vy === 0));
  assert.ok(lying.filter(({ y }) => y > 0.2 && y < 1.8).length > 40);
  assert.ok(lying.every(({ y, floor }) => y === floor || y === 0.1));
});

test('a spectator gets public fields and events with no module, and Node runs the rules', async (t) => {
  const { url } = await withRules(t);
  const ann = await guest(t, `${url}rooms/a`, { name: 'Ann' });
  const spectator = await guest(t, `${url}rooms/a`, { watch: true });
  const heard = [];
  spectator.on('event', (event) => heard.push(event));
  await eventually(() => ann.status().rules === 'running');
  const bit = (name) => ann.buttons().find((button) => button.name === name).bit;
  ann.keys = bit('Next') | bit('Crouch');
  await eventually(() => spectator.frame.others[0]?.shape?.height === 1.1 && heard.length > 0);

  const { gear } = spectator.frame.others[0];
  assert.deepEqual(gear, { Arms: { Held: 1, Reloading: 0 }, Hooked: false });
  assert.deepEqual(
    heard.map(({ id, name, value }) => [id, name, value]),
    [[ann.id(), 'switch', 1]],
  );
  assert.equal(spectator.status().rules, 'none');
  assert.deepEqual(ann.gear().Arms.Loaded.slice(0, 3), [12, 2, 0]);
});

test("a module that is missing, or is not the host's, is reported and not used", async (t) => {
  const { url } = await withRules(t);
  const reported = t.mock.method(console, 'error', () => {});
  // The same module under another id is what a cache or an old build would serve.
  class Renaming extends (await import('ws')).default {
    set onmessage(listener) {
      super.onmessage =
        listener &&
        (({ data }) =>
          listener({ data: data.replace?.(/"module":"\w+"/, '"module":"other"') ?? data }));
    }
  }
  const cases = [
    [{ WebSocket: Renaming }, /was not built from this room's rules/],
    [{ rules: `${url}missing.wasm` }, /404: set Rules in the server's web.Config/],
  ];
  for (const [options, text] of cases) {
    const ann = await guest(t, `${url}rooms/a`, options);
    await eventually(() => ann.status().rules === 'failed');
    assert.match(reported.mock.calls.at(-1).arguments[0].message, text);
    assert.ok(ann.frame.self);
  }
});

test('a panic in the rules is shown with its place, and harms no other room', async (t) => {
  const { url, output } = await withRules(t);
  const bob = await guest(t, `${url}rooms/b`, { name: 'Bob' });
  const before = (page) =>
    page.addInitScript(() => {
      const { instantiate } = WebAssembly;
      WebAssembly.instantiate = (...args) =>
        instantiate(...args).finally(() => (window.instantiated = true));
    });
  const ann = await play(t, url, 'room=a&name=Ann', { blind: true, before });
  // The page shows the panic only if its module runs and has had a snapshot. After a dash it has.
  await until(ann, () => window.instantiated);
  await ann.evaluate(() => void window.client.on('event', ({ name }) => (window.emitted = name)));
  await ann.getByText('Q: Dash').waitFor({ state: 'attached' });
  await ann.keyboard.down('KeyQ');
  await until(ann, () => window.emitted === 'dash');
  await ann.keyboard.down('KeyK');
  await ann.getByText(/panic in the rules: the rules broke \(rules\.go:\d+\)/).waitFor();
  await eventually(() => /panic closed the room.*rules\.go:\d+/.test(output()));
  assert.equal(bob.status().state, 'playing');
  assert.equal(ann.context().faults.splice(0).length, 1);
});
