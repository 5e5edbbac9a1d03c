// examples/local: rooms that a tab hosts. HANDOVERS=20 also times that many handovers.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import {
  PATIENCE_MS,
  build,
  chromiumPath,
  drawn,
  eventually,
  generateRules,
  open,
  play,
  profile,
  root,
  scratch,
  start,
  startChromium,
  state,
  until,
} from './helper.js';

const PREFIX = '/games/tiny%20fps/';
let exported;

async function exportSite() {
  const dir = join(scratch, 'site');
  await promisify(execFile)(await build('examples/local'), ['-out', dir], { cwd: root });
  return dir;
}

/** Exports the example as docs/guides/local.md has it changed for a game's rules, and its game.js. */
async function exportSiteWithRules() {
  const rules = `rules "github.com/tinyfps/tinyfps/${await generateRules()}"`;
  const Replace = {};
  for (const file of ['host/main.go', 'site.go']) {
    const path = join(root, 'examples/local', file);
    const changed = (await readFile(path, 'utf8'))
      .replace('import (', `$&\n${rules}`)
      .replace(/(room|web)\.Config\{/, '$&Rules: rules.Rules,')
      .replace('web.Config{', '$&Game: os.DirFS("transport/web/test/testdata/match"),');
    Replace[path] = join(scratch, file.replace('/', '-'));
    await writeFile(Replace[path], changed);
  }
  const [overlay, dir] = ['overlay.json', 'site-with-rules'].map((name) => join(scratch, name));
  await writeFile(overlay, JSON.stringify({ Replace }));
  const env = { ...process.env, GOFLAGS: `${process.env.GOFLAGS ?? ''} -overlay=${overlay}` };
  await promisify(execFile)('go', ['run', './examples/local', '-out', dir], { cwd: root, env });
  return dir;
}

/**
 * Serves what -out wrote, under PREFIX, as a server would that knows nothing of
 * WebAssembly or caching. "blank.html" stands for a page of the user's own.
 */
async function fileServer(t, dir) {
  const site = { downloads: 0, missing: '' };
  dir ??= await (exported ??= exportSite());
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    const name = pathname.startsWith(PREFIX)
      ? pathname.slice(PREFIX.length) || 'index.html'
      : site.missing;
    if (name.endsWith('.wasm')) site.downloads++;
    const body =
      name === 'blank.html'
        ? '<!doctype html><body>'
        : name !== site.missing && (await readFile(join(dir, name)).catch(() => null));
    const type =
      { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' }[extname(name)] ??
      'application/octet-stream';
    response
      .writeHead(body ? 200 : 404, { 'Content-Type': type, 'Cache-Control': 'no-store' })
      .end(body || '');
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  t.after(() => server.close().closeAllConnections());
  return Object.assign(site, { url: `http://127.0.0.1:${server.address().port}${PREFIX}` });
}

/** Opens a tab that uses a socket as the stock client does, and draws nothing. It returns once the room has answered. */
async function bare(
  t,
  site,
  context,
  name,
  { room = 'a', rules, request = { t: 'join', name } } = {},
) {
  const page = await open(t, `${site.url}blank.html`, { context });
  await page.evaluate(
    async ({ room, rules, request }) => {
      const socket = (window.socket = (await import('./local/index.js')).localSocket(room, rules));
      Object.assign(window, { log: [], snapshots: 0 });
      socket.binaryType = 'arraybuffer';
      socket.onopen = () => socket.send(JSON.stringify(request));
      socket.onclose = ({ code, reason }) => window.log.push({ t: 'close', code, reason });
      socket.onmessage = ({ data }) => {
        if (typeof data === 'string') return window.log.push(JSON.parse(data));
        window.snapshot = new DataView(data);
        window.snapshots++;
      };
    },
    { room, rules, request },
  );
  await until(page, () => window.log.length);
  return page;
}

const log = (page) => page.evaluate(() => window.log);

/** Waits for a roster of just these names, in a bare tab or a full one. */
const roster = (page, ...names) =>
  until(
    page,
    (want) => {
      const players =
        window.client?.players() ?? window.log.findLast((m) => m.t === 'roster')?.players;
      return String(players?.map((p) => p.name).sort()) === want;
    },
    String(names),
  );

/** Ends a tab's process, so that none of its code runs. */
async function crash(page) {
  const crashed = page.waitForEvent('crash');
  (await page.context().newCDPSession(page)).send('Page.crash').catch(() => {}); // it never answers
  await crashed;
}

/** Holds a key in one tab until another has drawn that player a metre from where it was. */
async function seenToRun(runner, watcher) {
  const id = await runner.evaluate(() => window.client.id());
  const find = async () => (await drawn(watcher)).find((p) => p.id === id);
  const deadline = Date.now() + PATIENCE_MS;
  let from, now;
  await runner.locator('canvas').focus();
  do {
    assert.ok(Date.now() < deadline, 'the player was not seen to move');
    from ??= now = await find();
    if (from) await runner.keyboard.down('KeyW');
    now = await find();
  } while (!from || !now || Math.hypot(now.x - from.x, now.z - from.z) < 1);
  await runner.keyboard.up('KeyW');
}

const small = { viewport: { width: 200, height: 125 } };

test('three tabs play, and two play on when the host closes, having seen only rosters', async (t) => {
  const { url } = await start(t, 'examples/local', '-addr', '127.0.0.1:0');
  const context = await profile(t, small);
  const tabOf = (name, before) => play(t, url, `room=a/b&name=${name}`, { context, before });
  const ann = await tabOf('Ann', (page) => page.addInitScript(() => (window.blind = true)));
  const bob = await tabOf('Bob');
  const cy = await tabOf('Cy');
  for (const tab of [ann, bob, cy]) await roster(tab, 'Ann', 'Bob', 'Cy');
  await seenToRun(ann, cy);
  await seenToRun(cy, bob);

  for (const tab of [bob, cy]) {
    await tab.evaluate(() => {
      window.events = new Set();
      for (const event of ['open', 'close', 'roster', 'message', 'respawn'])
        window.client.on(event, () => window.events.add(event));
    });
  }
  assert.equal(ann.workers().length, 1);
  await ann.close();
  for (const tab of [bob, cy]) await roster(tab, 'Bob', 'Cy');
  await seenToRun(bob, cy);
  await seenToRun(cy, bob);
  for (const tab of [bob, cy])
    assert.deepEqual(await tab.evaluate(() => [...window.events]), ['roster']);
});

test('the static site plays from its lobby under a sub-path', async (t) => {
  const site = await fileServer(t),
    context = await profile(t, { blind: true });
  const ann = await open(t, `${site.url}?room=a`, { context });
  await ann.getByLabel('Your name').fill('Ann');
  await ann.keyboard.press('Enter');
  await state(ann, 'playing');
  await bare(t, site, context, 'Bob');
  await roster(ann, 'Ann', 'Bob');
});

test("a user's page mounts two clients, and the room outlives the one that hosts", async (t) => {
  const site = await fileServer(t),
    page = await open(t, `${site.url}blank.html`, { blind: true });
  for (const name of ['Ann', 'Bob']) {
    await page.evaluate(async (name) => {
      const [{ tinyFps }, { localSocket }] = await Promise.all([
        import('./index.js'),
        import('./local/index.js'),
      ]);
      window[name] = window.client = tinyFps(
        document.body.appendChild(document.createElement('div')),
        { name, socket: localSocket('a') },
      );
    }, name);
    await until(page, () => window.client.id() >= 0);
  }
  await roster(page, 'Ann', 'Bob');
  await page.evaluate(() => window.Ann.destroy());
  await roster(page, 'Bob');
  await roster(await bare(t, site, page.context(), 'Cy'), 'Bob', 'Cy');
});

test('only the host and the next in line load the module, and rooms keep apart', async (t) => {
  const site = await fileServer(t),
    context = await profile(t),
    tabs = [];
  for (const name of 'ABCD') tabs.push(await bare(t, site, context, name));
  await until(tabs[0], async () =>
    (await navigator.locks.query()).pending.some((lock) => lock.name.includes(':host:')),
  );
  await roster(tabs[3], ...'ABCD');
  await eventually(() => site.downloads >= 2 && tabs[1].workers().length);
  assert.deepEqual(
    tabs.map((tab) => tab.workers().length),
    [1, 1, 0, 0],
  );
  assert.equal(site.downloads, 2);

  await roster(await bare(t, site, context, 'E', { room: 'b' }), 'E');
  await Promise.all([tabs[0].close(), tabs[1].close()]);
  await roster(tabs[3], 'C', 'D');
});

test('a tab that dies without a goodbye leaves, guest or host', async (t) => {
  const site = await fileServer(t),
    context = await profile(t),
    tabs = [];
  for (const name of 'ABC') tabs.push(await bare(t, site, context, name));
  await crash(tabs[1]);
  await roster(tabs[2], 'A', 'C');
  await crash(tabs[0]);
  await roster(tabs[2], 'C');
  assert.ok((await log(tabs[2])).every((m) => m.t === 'roster'));
});

test("the host's rules count, and a handover keeps who plays, watches and waits", async (t) => {
  const site = await fileServer(t),
    context = await profile(t);
  const a = await bare(t, site, context, 'A', { rules: { maxPlayers: 2, inputBurst: 1000 } });
  const b = await bare(t, site, context, 'B', { rules: { maxPlayers: 3, inputBurst: 1 } });
  const waiting = await bare(t, site, context, 'C'),
    watcher = await bare(t, site, context, 'D', { request: { t: 'watch' } });
  assert.deepEqual(await log(waiting), [{ t: 'full' }]);
  await watcher.evaluate(() => window.socket.send('{"t":"join","name":"D"}'));
  await until(watcher, () => window.log.at(-1).t === 'full');

  // With a smaller bank the last of these would be dropped, and never acked.
  await b.evaluate(() => {
    for (let seq = 0; seq < 200; seq++)
      window.socket.send(Uint8Array.of(9, 1, 0, seq, 0, 0, 0, 0, 0).subarray(1));
  });
  await until(b, () => window.snapshot?.getUint16(4 + 24 + 21) === 199);

  await a.close();
  await roster(watcher, 'B', 'C');
  assert.equal((await log(watcher)).at(-1).you, -1);
});

for (const [how, script] of Object.entries({
  missing: () => delete Navigator.prototype.locks,
  forbidden: () =>
    (LockManager.prototype.request = () =>
      Promise.reject(new DOMException('denied', 'SecurityError'))),
})) {
  test(`with Web Locks ${how}, each tab plays alone`, async (t) => {
    const site = await fileServer(t),
      context = await profile(t, { blind: true });
    await context.addInitScript(script);
    const ann = await play(t, site.url, 'room=a&name=Ann', { context }),
      bob = await bare(t, site, context, 'Bob');
    await until(bob, () => window.snapshots > 10);
    await roster(bob, 'Bob');
    await roster(ann, 'Ann');
  });
}

test('a bad room or rule is named', async (t) => {
  const page = await open(t, `${(await fileServer(t)).url}blank.html`);
  const errors = await page.evaluate(async () => {
    const { localSocket } = await import('./local/index.js');
    return [
      [],
      ['a', null],
      ['a', { maxplayers: 2 }],
      ['a', { maxPlayers: 256 }],
      ['a', { maxPlayers: '4' }],
      ['a', { inputBurst: 0 }],
    ].map((args) => {
      try {
        return localSocket(...args);
      } catch (error) {
        return String(error);
      }
    });
  });
  assert.deepEqual(errors, [
    'TypeError: localSocket: the room is undefined, want a string',
    'TypeError: localSocket: the rules are null, want an object',
    'TypeError: localSocket: "maxplayers" is not a rule, want maxPlayers or inputBurst',
    'RangeError: localSocket: rules.maxPlayers is 256, want a whole number from 1 to 255',
    'RangeError: localSocket: rules.maxPlayers is "4", want a whole number from 1 to 255',
    'RangeError: localSocket: rules.inputBurst is 0, want a whole number from 1 to 1000',
  ]);
});

test('a failed download closes a socket only when its turn to host comes', async (t) => {
  const site = await fileServer(t),
    context = await profile(t);
  const a = await bare(t, site, context, 'A');
  site.missing = 'local/room.wasm';
  const b = await bare(t, site, context, 'B');
  await roster(b, 'A', 'B');
  await eventually(() => site.downloads >= 2);
  await a.close();
  await until(b, () => window.socket.readyState === 3);
  assert.deepEqual((await log(b)).slice(1), [
    { t: 'close', code: 1011, reason: 'this tab cannot host the room: room.wasm: HTTP 404' },
  ]);
});

/**
 * Starts a browser that hides and throttles tabs as a user's does. Playwright
 * keeps every tab that it touches visible, so this speaks the DevTools protocol
 * itself, and has only as much of a context as open and until need.
 */
function everydayProfile(t) {
  const pipe = startChromium(chromiumPath(), ['about:blank']),
    { exited } = pipe,
    inbox = new EventEmitter();
  let id = 0;
  pipe.onmessage = (message) => inbox.emit(message.method ?? `${message.id}`, message);
  const call = async (method, params, sessionId) => {
    pipe.send({ id: ++id, method, params, sessionId });
    const [{ result, error }] = await Promise.race([
      once(inbox, `${id}`),
      exited.then(() => [{ error: 'chromium exited' }]),
    ]);
    assert.ifError(error ?? result.exceptionDetails?.exception.description);
    return result;
  };
  t.after(() => Promise.allSettled([call('Browser.close'), exited]));

  async function newPage() {
    const { sessionId } = await call('Target.attachToTarget', {
      ...(await call('Target.createTarget', { url: 'about:blank' })),
      flatten: true,
    });
    const evaluate = async (fn, arg) => {
      const expression = typeof fn === 'string' ? fn : `(${fn})(${JSON.stringify(arg)})`;
      return (
        await call(
          'Runtime.evaluate',
          { expression, awaitPromise: true, returnByValue: true },
          sessionId,
        )
      ).result.value;
    };
    const goto = async (url) => {
      await call('Page.navigate', { url }, sessionId);
      await until(
        { evaluate },
        () => location.protocol === 'http:' && document.readyState === 'complete',
      );
    };
    return { on() {}, goto, evaluate };
  }
  return { newPage };
}

test("the rate holds while the host's tab is hidden and throttled", async (t) => {
  const site = await fileServer(t),
    context = everydayProfile(t);
  const host = await bare(t, site, context, 'A'),
    guest = await bare(t, site, context, 'B');
  await until(host, () => document.hidden);

  // Throttling sets in a moment after the tab is hidden.
  const timerMs = await until(host, async () => {
    const began = performance.now();
    await new Promise((resolve) => setTimeout(resolve, 16));
    return performance.now() - began > 500 && performance.now() - began;
  });

  const nextSnapshots = (count) =>
    new Promise((resolve) => {
      const { onmessage } = window.socket,
        heard = [];
      window.socket.onmessage = (event) => {
        onmessage(event);
        const snapshot = { tick: window.snapshot.getUint16(1), ms: performance.now() };
        if (heard.push(snapshot) === count) resolve([...heard]);
      };
    });
  const tabs = await Promise.all([host, guest].map((tab) => tab.evaluate(nextSnapshots, 120)));
  assert.ok(await host.evaluate(() => document.hidden));
  // A busy machine makes some wake-ups and deliveries late. Throttling would hold up all of them,
  // and let them through once a second.
  const rates = tabs.map((heard) => {
    const gaps = (key) => heard.slice(1).map((snapshot, i) => snapshot[key] - heard[i][key]);
    const [ticks, times] = [gaps('tick'), gaps('ms')];
    assert.ok(ticks.filter((n) => n === 1).length > ticks.length / 2, `ticks apart: ${ticks}`);
    assert.ok(times.filter((ms) => ms > 5).length > times.length / 10, `ms apart: ${times}`);
    return ((times.length / (heard.at(-1).ms - heard[0].ms)) * 1000).toFixed(1);
  });
  t.diagnostic(
    `a timer of 16 ms took ${timerMs.toFixed(0)}; snapshots a second: ${rates[0]} in the hidden tab, ${rates[1]} in the other`,
  );
});

for (const [how, end] of Object.entries({ closes: (page) => page.close(), crashes: crash })) {
  test(
    `handover time when the host ${how}`,
    { skip: !process.env.HANDOVERS && 'a measurement: set HANDOVERS' },
    async (t) => {
      const { url } = await start(t, 'examples/local', '-addr', '127.0.0.1:0');
      const context = await profile(t, small),
        tabs = [],
        times = [];
      for (let n = 0; times.length < Number(process.env.HANDOVERS); n++) {
        tabs.push(await play(t, url, `room=a&name=P${n}`, { context }));
        if (tabs.length < 3) continue;
        const host = tabs.shift();
        for (const tab of tabs) {
          // Notes the new room's first snapshot with both players, and the next frame that shows the other.
          await tab.evaluate(
            (gone) => {
              const { client, MessageEvent } = window,
                both = () =>
                  client.players().length === 2 && client.players().every((p) => p.name !== gone);
              let heard = 0;
              window.resumed = null;
              window.MessageEvent = function (type, init) {
                if (typeof init.data !== 'string' && both()) heard ||= Date.now();
                return new MessageEvent(type, init);
              };
              const stop = client.on('draw', ({ players }) => {
                if (!heard || players.length !== 1 || client.view().id !== client.id()) return;
                Object.assign(window, { resumed: { heard, drawn: Date.now() }, MessageEvent });
                stop();
              });
            },
            `P${n - 2}`,
          );
        }
        const began = Date.now();
        await end(host);
        const ends = await Promise.all(tabs.map((tab) => until(tab, () => window.resumed)));
        times.push((stage) => Math.max(...ends.map((at) => at[stage])) - began);
        await host.close();
      }
      for (const stage of ['heard', 'drawn']) {
        const ms = times.map((time) => time(stage)).sort((a, b) => a - b);
        t.diagnostic(
          `${stage}: median ${ms[ms.length >> 1]} ms, worst ${ms.at(-1)} ms, of ${ms.length}`,
        );
      }
    },
  );
}

test("a game's rules run in the Worker, and are predicted in the page", async (t) => {
  const site = await fileServer(t, await exportSiteWithRules());
  const page = await play(t, site.url, 'room=a&name=Ann', { blind: true });
  await page.getByText('Q: Dash').waitFor({ state: 'attached' });
  await page.getByText('Tab: Scores').waitFor({ state: 'attached' }); // The kit has loaded.
  await page.keyboard.down('KeyF');
  await until(page, () => window.client.gear()?.Arms.Loaded[0] < 12);
  await page.keyboard.up('KeyF');

  // With no input reaching the room, only the page's own module can crouch.
  const eye = await page.evaluate(async () => {
    const { LocalSocket } = await import('./local/socket.js');
    LocalSocket.prototype.send = () => {};
    return window.client.view().eye[1];
  });
  await page.keyboard.down('KeyC');
  await until(page, (eye) => window.client.view().eye[1] < eye - 0.6, eye);
});
