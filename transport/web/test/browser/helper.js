// What browser tests share. All that is started here ends with the test that started it, except the
// browser, which every test of the process uses. docs/browser-tests.md says how to keep a test cheap.

export * from './helper/chromium.js';
export * from './helper/firefox.js';
export * from './helper/fingers.js';
export * from './helper/guest.js';
export * from './helper/hosts.js';
export * from './helper/player.js';
export * from './helper/wait.js';
