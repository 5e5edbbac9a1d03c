// What browser tests share. All that is started here ends with the test that started it, except the
// browsers, which every test of the process uses. A page costs about a second of CPU, so one whose
// picture does not matter is blind, a player whose page does not matter is a guest, and a case that
// needs no DOM is a test in Node.

import { after } from 'node:test';

export * from './helper/chromium.js';
export * from './helper/devtools.js';
export * from './helper/firefox.js';
export * from './helper/fingers.js';
export * from './helper/guest.js';
export * from './helper/hosts.js';
export * from './helper/layout.js';
export * from './helper/match.js';
export * from './helper/pad.js';
export * from './helper/player.js';
export * from './helper/relay.js';
export * from './helper/traffic.js';
export * from './helper/wait.js';

// When a test's cleanup fails, as on a page's fault, Node skips the rest of it. What that leaves
// running would keep the process alive for good.
const LINGER_MS = 15000;
after(() => setTimeout(() => process.exit(1), LINGER_MS).unref());
