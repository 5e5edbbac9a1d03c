// Pages in a Chromium that all the tests share, through playwright.

import assert from 'node:assert/strict';
import { after } from 'node:test';
import { chromium } from 'playwright-core';
import { startChromium } from './devtools.js';
import { drawFrugally } from './frugal.js';
import { findProgram } from './hosts.js';
import { imitatePointerLock } from './lock.js';
import { PATIENCE_MS } from './wait.js';

const FAULT_ON_CONSOLE = /Content.Security.Policy|INVALID_(OPERATION|VALUE|ENUM)/;
const NETWORK_EVENT = /^(request|response|websocket)/;
const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

const FLAGS = [
  '--no-startup-window',
  // The CPU draws.
  '--enable-unsafe-swiftshader',
  '--use-angle=swiftshader',
  '--disable-gpu-compositing',
  '--force-color-profile=srgb',
  '--hide-scrollbars',
  // A page lives for seconds, too few to repay the best compiler or an eager collector.
  '--js-flags=--no-turbofan --min-semi-space-size=16 --single-threaded-gc',
  // There is a mouse.
  '--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4',
  // Every page acts as the one in front, and does as it is told.
  '--allow-pre-commit-input',
  '--disable-back-forward-cache',
  '--disable-background-timer-throttling',
  '--disable-backgrounding-occluded-windows',
  '--disable-hang-monitor',
  '--disable-ipc-flooding-protection',
  '--disable-popup-blocking',
  '--disable-renderer-backgrounding',
];

/** By the program's path. Each starts when a test first asks for it. */
const browsers = new Map();
const pipes = [];
after(() => {
  for (const pipe of pipes) pipe.close();
  return Promise.all(pipes.map((pipe) => pipe.exited));
});

/** The whole browser, for a test that needs its tabs or its pointer lock. */
export const chromiumPath = () => findProgram('CHROMIUM', ...NAMES);

/** The shell has no window to build around each page, so a page costs about a third as much. */
const shellPath = () => findProgram('CHROMIUM', 'chromium-headless-shell', ...NAMES);

function browserAt(path) {
  if (!browsers.has(path)) {
    const pipe = withoutNetworkEvents(startChromium(path, FLAGS));
    pipes.push(pipe);
    browsers.set(path, chromium.connectOverCDP(pipe, { isLocal: true, timeout: PATIENCE_MS }));
  }
  return browsers.get(path);
}

/**
 * playwright asks to hear of every request and WebSocket frame, which is a quarter of a page's cost.
 * This agrees in the browser's place. Tests use traffic.js instead.
 */
function withoutNetworkEvents(pipe) {
  const { send } = pipe;
  pipe.send = (message) => {
    const { id, sessionId, method } = message;
    if (method === 'Network.enable')
      setImmediate(() => pipe.onmessage?.({ id, sessionId, result: {} }));
    else send(message);
  };
  return pipe;
}

/**
 * Makes a browser profile, whose pages share storage, locks and channels. With painting, every frame
 * fills its pixels; with blind, the client draws nothing. With frugal false, frames are left alone.
 * With whole, it is in the whole browser rather than the shell, and its pointer lock is real. Other
 * options are playwright's for a context.
 */
export async function profile(
  t,
  { painting = false, blind = false, frugal = true, whole = false, ...options } = {},
) {
  const browser = await browserAt(whole ? chromiumPath() : shellPath());
  const settings = { viewport: { width: 400, height: 250 }, ignoreHTTPSErrors: true, ...options };
  const context = await browser.newContext(settings);
  if (!whole) await context.addInitScript(imitatePointerLock);
  context.setDefaultTimeout(PATIENCE_MS);
  if (frugal) await context.addInitScript(drawFrugally, { painting, blind });
  context.faults = [];
  t.after(async () => {
    await context.close();
    assert.deepEqual(context.faults, [], 'faults on a page');
  });
  return context;
}

/**
 * Opens a page, in a profile of its own unless given a context. The test fails if it throws, breaks
 * its Content-Security-Policy or misuses WebGL. before(page) runs ahead of loading; other options
 * are the profile's.
 */
export async function open(t, url, { context, before, ...options } = {}) {
  context ??= await profile(t, options);
  const page = await context.newPage();
  page.on('pageerror', (error) => context.faults.push(error.stack));
  page.on('console', (message) => {
    if (FAULT_ON_CONSOLE.test(message.text())) context.faults.push(message.text());
  });
  page.on('newListener', (name) => assert.doesNotMatch(name, NETWORK_EVENT, 'use traffic.js'));
  await before?.(page);
  await page.goto(url);
  return page;
}

/** Waits for connecting, playing, watching, full, reconnecting, closed or unsupported. */
export const state = (page, name) =>
  page.locator(`[data-state=${name}]`).waitFor({ state: 'attached' });
