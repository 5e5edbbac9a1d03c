// A Chromium process, and the pipe on which it speaks the DevTools protocol.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from './hosts.js';

/** Services that would call home, and pages of the browser's own that cost more than a test's. */
const NEEDLESS_FEATURES = [
  'AimEnabled',
  'InitialWebUI',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PreconnectToSearch',
  'PreloadTopChromeWebUI',
  'SpareRendererForSitePerProcess',
  'WebUIOmniboxAimPopup',
  'WebUIOmniboxPopup',
];

/** These would swallow a test's input, or its wish for the full screen. */
const HINDERING_FEATURES = ['PaintHolding', 'SuppressFullscreenFromUnfocusedView'];

const FLAGS = [
  '--headless',
  '--no-sandbox',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-breakpad',
  '--disable-component-update',
  '--disable-dev-shm-usage',
  '--disable-extensions',
  `--disable-features=${[...NEEDLESS_FEATURES, ...HINDERING_FEATURES]}`,
  '--disable-field-trial-config',
  '--disable-sync',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1',
  '--password-store=basic',
  '--use-mock-keychain',
  '--remote-debugging-pipe',
];

/**
 * Starts a browser with an empty profile, and returns what playwright calls a transport: send(message)
 * and close(), and onmessage and onclose for the caller to set. Its exited is a promise.
 */
export function startChromium(path, flags) {
  const folder = mkdtempSync(join(scratch, 'profile-'));
  const child = spawn(path, [...FLAGS, `--user-data-dir=${folder}`, ...flags], {
    detached: true, // Linux shares the CPU out by session, and in ours the browser would starve.
    stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
  });
  const [, , log, input, output] = child.stdio;
  let logged = '';
  log.setEncoding('utf8').on('data', (text) => (logged += text));
  child.on('close', (code) => code && console.error(`${path} exited with ${code}:\n${logged}`));

  const pipe = {
    send: (message) => void input.write(`${JSON.stringify(message)}\0`),
    close: () => void input.end(), // on which the browser quits
    exited: once(child, 'close').finally(() => pipe.onclose?.()),
  };
  input.on('error', () => {}); // The browser has gone, and exited says so.

  let unread = '';
  output.setEncoding('utf8').on('data', (data) => {
    const texts = (unread + data).split('\0');
    unread = texts.pop();
    // Each in a turn of its own, so that whoever awaits one can listen for the next.
    for (const text of texts) setImmediate(() => pipe.onmessage?.(JSON.parse(text)));
  });
  return pipe;
}
