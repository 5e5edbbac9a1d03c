// Pages in Firefox, which puppeteer drives over WebDriver BiDi. Headless, it has no WebGL, so it gets
// a display from Xvfb. It starts when a test first asks for it.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { after } from 'node:test';
import { drawFrugally } from './frugal.js';
import { findProgram } from './hosts.js';
import { PATIENCE_MS } from './wait.js';

const PREFERENCES = {
  'webgl.force-enabled': true,
  'accessibility.typeaheadfind': true, // as some players have it: any letter starts a search
  'layout.frame_rate': 15,
  // Processes and pages that no test needs.
  'dom.ipc.processPrelaunch.enabled': false,
  'browser.newtab.preload': false,
  'extensions.webextensions.remote': false,
};

/** Firefox reports a lost socket as if the page had thrown. */
const NOTE_ON_A_SOCKET = /connection to (the server at )?wss?:/;

let xvfb;
let browser;
after(async () => {
  try {
    await (await browser)?.close();
  } finally {
    xvfb?.kill();
  }
});

async function startDisplay() {
  const args = ['-displayfd', '1', '-screen', '0', '640x480x24', '-nolisten', 'tcp'];
  xvfb = spawn(findProgram('XVFB', 'Xvfb'), args, { stdio: ['ignore', 'pipe', 'ignore'] });
  const [number] = await once(xvfb.stdout, 'data', { signal: AbortSignal.timeout(PATIENCE_MS) });
  return `:${parseInt(number)}`;
}

async function launch() {
  const [puppeteer, DISPLAY] = await Promise.all([import('puppeteer-core'), startDisplay()]);
  return puppeteer.launch({
    browser: 'firefox',
    executablePath: findProgram('FIREFOX', 'firefox-esr', 'firefox'),
    headless: false,
    env: { ...process.env, DISPLAY },
    defaultViewport: { width: 400, height: 250 },
    extraPrefsFirefox: PREFERENCES,
    timeout: PATIENCE_MS,
  });
}

/**
 * Opens a puppeteer page, and fails the test if it throws. Of the other helpers it works with those
 * that only evaluate: until, seated, view, drawn, untilDrawn, look, color and screenshot. Its tabs
 * share a profile, and only the newest has frames.
 */
export async function openInFirefox(t, url, { blind, before } = {}) {
  browser ??= launch();
  const page = await (await browser).newPage();
  const faults = [];
  page.on('pageerror', (error) => {
    if (!NOTE_ON_A_SOCKET.test(error.message)) faults.push(error.stack);
  });
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, [], 'faults on a page');
  });
  page.setDefaultTimeout(PATIENCE_MS);
  await page.evaluateOnNewDocument(drawFrugally, { blind });
  await before?.(page);
  await page.goto(url);
  return page;
}
