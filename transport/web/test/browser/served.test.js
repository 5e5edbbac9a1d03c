// The host trims the modules that it serves. This needs no browser, only a host.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import test from 'node:test';
import { parse } from 'espree';
import { start } from './helper.js';

const CLIENT = new URL('../../client/', import.meta.url);
const OPTIONS = { ecmaVersion: 'latest', sourceType: 'module', loc: true };

/** GLSL and CSS lose their indentation, and comments that have a line to themselves. */
const withoutMargins = (text) => text.replace(/(?<=\n) +(\/\/.*$|\/\*[^]*?\*\/$)?/gm, breaksOf);
const breaksOf = (text) => text.replace(/.+/g, '');

/** A module's syntax tree, with the line of each node. change is for the text of templates. */
function treeOf(module, change = (text) => text) {
  return JSON.stringify(parse(module, OPTIONS), function (key, value) {
    if (key === 'start' || key === 'end' || key === 'range') return undefined;
    if (key === 'loc') return this.type === 'Program' ? undefined : value.start.line;
    if (key === 'value' && this.type === 'TemplateElement') return change(value.raw);
    return typeof value === 'bigint' ? `${value}n` : value;
  });
}

test('every module is served with the syntax tree of its source, on the same lines', async (t) => {
  const { url } = await start(t, 'transport/web/test/testdata/host', '-tls=false');
  const names = readdirSync(CLIENT, { recursive: true }).filter((name) => name.endsWith('.js'));
  assert.ok(names.length > 100);
  for (const name of names) {
    const served = await (await fetch(url + name)).text();
    const source = readFileSync(new URL(name, CLIENT), 'utf8');
    assert.ok(treeOf(served) === treeOf(source, withoutMargins), name);
  }
});
