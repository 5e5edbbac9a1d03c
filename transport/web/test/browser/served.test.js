// The host trims the modules that it serves. This needs no browser, only a host.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import test from 'node:test';
import { parse } from 'espree';
import { start } from './helper.js';

const CLIENT = new URL('../../client/', import.meta.url);
const OPTIONS = { ecmaVersion: 'latest', sourceType: 'module', tokens: true, loc: true };

/** GLSL and CSS lose their indentation, and comments that have a line to themselves. */
const withoutMargins = (text) => text.replace(/(?<=\n) +(\/\/.*$|\/\*[^]*?\*\/$)?/gm, breaksOf);
const breaksOf = (text) => text.replace(/.+/g, '');

/** Each token of a module, with its line. */
function tokensOf(module, change = (text) => text) {
  const { tokens } = parse(module, OPTIONS);
  return tokens.map(({ value, loc }) => `${loc.start.line} ${change(value)}`);
}

test('every module is served with the tokens of its source, on the same lines', async (t) => {
  const { url } = await start(t, 'transport/web/test/testdata/host', '-tls=false');
  const names = readdirSync(CLIENT, { recursive: true }).filter((name) => name.endsWith('.js'));
  assert.ok(names.length > 100);
  for (const name of names) {
    const served = await (await fetch(url + name)).text();
    const source = readFileSync(new URL(name, CLIENT), 'utf8');
    assert.deepEqual(tokensOf(served), tokensOf(source, withoutMargins), name);
  }
});
