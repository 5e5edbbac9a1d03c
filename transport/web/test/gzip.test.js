// A map that comes compressed takes time to unpack, and what follows it must wait.

import assert from 'node:assert/strict';
import test from 'node:test';
import { gzipSync } from 'node:zlib';
import { decodeGzipMap, MAX_MAP_BYTES } from '../client/net/proto/gzip.js';
import { encodeSnapshot, FIELD, roster, stage } from './stage.js';

const packed = (map) => gzipSync(JSON.stringify(map));
const next = (s, event) => new Promise((resolve) => s.core.on(event, resolve));

function visit(t) {
  const s = stage(t);
  s.socket.onopen();
  return s;
}

test('what follows a compressed map is taken after it, in order, up to the close', async (t) => {
  const s = visit(t);
  const spawns = [];
  s.core.on('level', (level) => spawns.push(level.spawns[0][0]));
  for (const x of [1, 2]) {
    s.socket.onmessage({ data: packed({ ...FIELD, spawns: [[x, 0, 0]] }) });
    s.socket.say(roster(0, 0), { t: 'hello', x });
    s.socket.onmessage({ data: encodeSnapshot(x, [{ id: 0, x }]) });
  }
  s.socket.onclose({ code: 4200, reason: 'the end' });
  assert.equal(s.state(), 'connecting');

  await next(s, 'close');
  assert.deepEqual(spawns, [1, 2]);
  assert.deepEqual(
    s.events.map(([name, value]) => value?.x ?? name),
    ['open', 'roster', 1, 'roster', 2, 'close'],
  );
  assert.equal(s.core.stats().snapshots, 2);
});

test('a map that is still being unpacked ends with its connection', async (t) => {
  const s = visit(t);
  const frame = packed(FIELD);
  s.socket.onmessage({ data: frame });
  s.socket.say(roster(0, 0));
  s.core.destroy();
  // Each of these takes as long as the session's.
  await decodeGzipMap(frame);
  await decodeGzipMap(frame);
  assert.deepEqual([s.state(), s.core.players()], ['closed', []]);
});

for (const [fault, frame] of [
  ['is cut short', packed(FIELD).subarray(0, 40)],
  ['holds no map', packed({ t: 'map' })],
  ['unpacks to too much', gzipSync(JSON.stringify(FIELD).padEnd(MAX_MAP_BYTES + 1))],
]) {
  test(`a compressed map that ${fault} ends the visit`, async (t) => {
    const s = visit(t);
    s.socket.onmessage({ data: frame });
    s.socket.say(roster(0, 0));
    const { reason, retry } = await next(s, 'close');
    assert.deepEqual([reason, retry], ['the server sent a map that cannot be read', false]);
    assert.deepEqual(s.core.players(), []);
  });
}

test('a character may lie across two pieces of the unpacked map', async () => {
  const text = '€'.repeat(100000);
  assert.equal(await decodeGzipMap(gzipSync(text)), text);
});
