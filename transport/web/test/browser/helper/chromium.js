// Pages in the one Chromium, through playwright.

import assert from 'node:assert/strict';
import { after } from 'node:test';
import { chromium } from 'playwright-core';
import { drawFrugally } from './frugal.js';
import { findProgram } from './hosts.js';
import { PATIENCE_MS } from './wait.js';

const FAULT_ON_CONSOLE = /Content.Security.Policy|INVALID_(OPERATION|VALUE|ENUM)/;

let browser;
after(async () => (await browser)?.close());

export const chromiumPath = () =>
  findProgram('CHROMIUM', 'chromium', 'chromium-browser', 'google-chrome');

function launch() {
  return chromium.launch({
    executablePath: chromiumPath(),
    args: ['--enable-unsafe-swiftshader', '--use-angle=swiftshader', '--disable-gpu-compositing'],
  });
}

/**
 * Makes a browser profile, whose pages share storage, locks and channels. With painting, every frame
 * fills its pixels. With frugal false, frames also come at their own pace. Other options are
 * playwright's for a context.
 */
export async function profile(t, { painting = false, frugal = true, ...options } = {}) {
  browser ??= launch();
  const settings = { viewport: { width: 400, height: 250 }, ignoreHTTPSErrors: true, ...options };
  const context = await (await browser).newContext(settings);
  context.setDefaultTimeout(PATIENCE_MS);
  if (frugal) await context.addInitScript(drawFrugally, painting);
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
  await before?.(page);
  await page.goto(url);
  return page;
}

/** Waits for connecting, playing, watching, full, reconnecting, closed or unsupported. */
export const state = (page, name) =>
  page.locator(`[data-state=${name}]`).waitFor({ state: 'attached' });
