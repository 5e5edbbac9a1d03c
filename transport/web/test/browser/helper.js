// Runs an example and opens its page in Chromium. Everything started here ends
// with the test that started it.

import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { after } from 'node:test';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { chromium } from 'playwright-core';

export const root = fileURLToPath(new URL('../../../../', import.meta.url));
/** A folder that lasts until the test file ends. */
export const scratch = mkdtempSync(join(tmpdir(), 'tinyfps-'));

const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60000); // tests wait for conditions, so this costs nothing unless one fails
const built = new Map();
let browser;

after(async () => {
  await (await browser)?.close();
  rmSync(scratch, { recursive: true, force: true });
});

/**
 * Builds a Go program, such as "examples/standalone", and runs it until it
 * prints a URL. It gets PORT=0; pass "-addr", "127.0.0.1:0" if it takes that.
 * Returns the url, all it has printed, and stop(signal).
 */
export async function start(t, program, ...args) {
  const binary = join(scratch, program.replace(/\W/g, '-'));
  if (!built.has(program))
    built.set(
      program,
      promisify(execFile)('go', ['build', '-o', binary, `./${program}`], { cwd: root }),
    );
  await built.get(program);
  const child = spawn(binary, args, { cwd: root, env: { ...process.env, PORT: '0' } }),
    exited = once(child, 'close');
  let output = '';
  const stop = (signal = 'SIGKILL') => {
    child.kill(signal);
    return exited;
  };
  t.after(() => stop());
  const url = await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (data) => {
        const found = (output += data).match(/(https?:\/\/[^\s"]+)[\s"]/);
        if (found) resolve(found[1]);
      });
    }
    exited.then(() => reject(new Error(`${program} exited: ${output}`)), reject);
  });
  return { url, stop, output: () => output };
}

/** Starts examples/standalone on a free loopback port. */
export const standalone = (t, ...args) =>
  start(t, 'examples/standalone', '-addr', '127.0.0.1:0', ...args);

function launch() {
  const onPath = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    process.env.PATH.split(delimiter).map((dir) => join(dir, name)),
  );
  const executablePath = process.env.CHROMIUM || onPath.find(existsSync);
  assert.ok(executablePath, 'no chromium on PATH; install it, or set CHROMIUM');
  return chromium.launch({
    executablePath,
    args: ['--enable-unsafe-swiftshader', '--use-angle=swiftshader', '--disable-gpu-compositing'],
  });
}

/**
 * Makes a browser profile, whose pages share storage, locks and channels. The
 * window is small and its frames are few, because the CPU draws them.
 */
export async function profile(t, options = {}) {
  const context = await (
    await (browser ??= launch())
  ).newContext({ viewport: { width: 400, height: 250 }, ignoreHTTPSErrors: true, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  // Pages that draw as fast as they can starve each other and the host.
  await context.addInitScript(() => {
    const request = window.requestAnimationFrame;
    window.requestAnimationFrame = (frame) => setTimeout(() => request(frame), 70);
  });
  context.faults = [];
  t.after(async () => {
    await context.close();
    assert.deepEqual(context.faults, [], 'faults on a page');
  });
  return context;
}

/**
 * Opens a page, in a profile of its own unless given a context. The test fails
 * if it throws, breaks its Content-Security-Policy or misuses WebGL. before(page)
 * runs ahead of loading; other options are playwright's for a context.
 */
export async function open(t, url, { context, before, ...options } = {}) {
  context ??= await profile(t, options);
  const page = await context.newPage();
  page.on('pageerror', (error) => context.faults.push(error.stack));
  page.on(
    'console',
    (m) =>
      /Content.Security.Policy|INVALID_(OPERATION|VALUE|ENUM)/.test(m.text()) &&
      context.faults.push(m.text()),
  );
  await before?.(page);
  await page.goto(url);
  return page;
}

/** Waits until fn(arg) is truthy in the page, and returns it. */
export async function until(page, fn, arg) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const value = await page.evaluate(fn, arg);
    if (value) return value;
    assert.ok(Date.now() < deadline, `never true: ${fn}`);
    await new Promise((resolve) => setTimeout(resolve, 30));
  }
}

/** Waits for connecting, playing, watching, full, reconnecting, closed or unsupported. */
export const state = (page, name) =>
  page.locator(`[data-state=${name}]`).waitFor({ state: 'attached' });

/** Opens the page with a query such as "room=a&name=Ann", and waits to see through the player's eyes. */
export async function play(t, url, query, options) {
  const page = await open(t, `${url}?${query}`, options);
  await until(
    page,
    () => window.client?.id() >= 0 && window.client.view().id === window.client.id(),
  );
  return page;
}

/** The page's camera. */
export const view = (page) => page.evaluate(() => window.client.view());

/** Where the next frame draws the other players. */
export const drawn = (page) =>
  page.evaluate(
    () =>
      new Promise((resolve) => {
        const stop = window.client.on('draw', ({ players }) => {
          stop();
          resolve(players);
        });
      }),
  );

/** Waits for a frame whose other players pass the check. */
export async function untilDrawn(page, check) {
  for (const deadline = Date.now() + PATIENCE_MS; !check(await drawn(page));)
    assert.ok(Date.now() < deadline, `never drawn: ${check}`);
}

/** Takes the pointer lock. */
export async function lock(page) {
  await page.bringToFront();
  await page.locator('canvas').click();
  await until(page, () => document.pointerLockElement !== null);
}

/** Turns the camera with small mouse moves. The page must hold the pointer lock. */
export function look(page, yaw, pitch = 0) {
  return page.evaluate(
    async ([yaw, pitch]) => {
      const frame = () =>
        new Promise((resolve) => {
          const stop = window.client.on('draw', () => resolve(stop()));
        });
      await frame();
      const now = window.client.view(),
        turn = yaw - now.yaw;
      let [x, y] = [Math.atan2(Math.sin(turn), Math.cos(turn)), pitch - now.pitch].map((angle) =>
        Math.round(-angle / 0.0022),
      );
      while (x || y) {
        const [movementX, movementY] = [x, y].map((d) => Math.max(-100, Math.min(d, 100)));
        document.dispatchEvent(new MouseEvent('mousemove', { movementX, movementY }));
        [x, y] = [x - movementX, y - movementY];
      }
      await frame();
    },
    [yaw, pitch],
  );
}

/** The next frame's mean [r, g, b] in a rectangle given as fractions of the canvas, from its top left. */
export const color = (page, x = 0, y = 0, w = 1, h = 1) =>
  page.evaluate(
    (area) =>
      new Promise((resolve) => {
        const stop = window.client.on('draw', () => {
          stop();
          queueMicrotask(() => {
            // the frame is drawn by now, and not yet handed over
            const canvas = window.client.hud.getRootNode().querySelector('canvas'),
              gl = canvas.getContext('webgl2');
            const [x, y, w, h] = area.map((f, i) =>
              Math.round(f * (i % 2 ? canvas.height : canvas.width)),
            );
            const pixels = new Uint8Array(w * h * 4),
              sum = [0, 0, 0, 0];
            gl.readPixels(x, canvas.height - y - h, w, h, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
            pixels.forEach((value, i) => (sum[i % 4] += value / (w * h)));
            resolve(sum.slice(0, 3));
          });
        });
      }),
    [x, y, w, h],
  );
