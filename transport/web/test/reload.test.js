// A seat's token, from one page of a tab to the next.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { keepSeatAcrossReload } from '../client/ui/reload.js';
import { setGlobals } from './globals.js';

let page;

function openTab(t) {
  const stored = new Map();
  setGlobals(t, {
    sessionStorage: {
      getItem: (key) => stored.get(key) ?? null,
      setItem: (key, value) => stored.set(key, value),
      removeItem: (key) => stored.delete(key),
    },
    location: { href: 'https://portal.test/play' },
    addEventListener: (...args) => page.addEventListener(...args),
  });
}

/** Loads a page that is given a token, and leaves it. Returns the token that it came with. */
function visit(url, token) {
  page = new EventTarget();
  let presented;
  const session = {
    state: 'playing',
    present: (pass) => (presented = pass.token),
    suspend: () => ({ room: '', token }),
  };
  keepSeatAcrossReload(session, { url, name: 'Ann' }, new AbortController().signal);
  page.dispatchEvent(new Event('pagehide'));
  return presented;
}

test('a token goes back only to the host that gave it', (t) => {
  openTab(t);
  assert.equal(visit('wss://one.test/?pool=a', 'first'), '');
  assert.equal(visit('wss://two.test/demo', 'second'), '');
  assert.equal(visit('wss://one.test/a~12345678', 'third'), 'first'); // the room of its quick play
  assert.equal(visit('/demo', 'fourth'), '');
  assert.equal(visit('wss://portal.test/demo', 'fifth'), 'fourth');
});

test('a bad address is left for the connection to report', (t) => {
  openTab(t);
  assert.equal(visit('ws://[', 'first'), '');
});
