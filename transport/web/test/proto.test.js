import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import test from 'node:test';
import { decodeSnapshot } from '../client/net/proto/snapshot.js';
import { diff } from '../client/net/proto/proto.js';
import { encodeInput, roundInput } from '../client/net/proto/input.js';

const vectors = JSON.parse(
  readFileSync(new URL('../../../proto/testdata/codec.json', import.meta.url)),
);
const bytes = (hex) => Uint8Array.from(Buffer.from(hex, 'hex'));

test('inputs encode and round as recorded', () => {
  assert.ok(vectors.inputs.length > 0);
  for (const { input, hex, decoded } of vectors.inputs) {
    assert.equal(Buffer.from(encodeInput(input)).toString('hex'), hex);
    assert.deepEqual(roundInput(input), decoded);
  }
});

test('snapshots decode as recorded, from a buffer or a view', () => {
  const single = (p) => ({
    ...p,
    ...Object.fromEntries(['x', 'y', 'z', 'vy'].map((k) => [k, Math.fround(p[k])])),
  });
  for (const { snapshot, hex } of vectors.snapshots) {
    const want = { tick: snapshot.tick, players: snapshot.players.map(single) };
    assert.deepEqual(decodeSnapshot(bytes(hex).buffer), want);
    assert.deepEqual(decodeSnapshot(bytes(`ff${hex}`).subarray(1)), want);
  }
});

test('malformed snapshots are refused', () => {
  for (const hex of vectors.badSnapshots)
    assert.equal(decodeSnapshot(bytes(hex).buffer), null, hex);
});

const compact = JSON.parse(
  readFileSync(new URL('../../../proto/testdata/compact.json', import.meta.url)),
);

test('compact snapshots decode as in Go', () => {
  assert.ok(compact.length > 0);
  for (const { hex, ...want } of compact) {
    const { tick, players, compact } = decodeSnapshot(bytes(`ff${hex}`).subarray(1));
    assert.equal(compact, true);
    const got = {
      tick,
      players: players.map((p) => [p.id, p.ack, p.x, p.y, p.z, p.vy, p.yaw, p.pitch, p.ground]),
      via: players.flatMap(({ id, via = [] }) => via.map(({ x, y, z }) => [id, x, y, z])),
    };
    assert.deepEqual(got, want);
  }
});

test('a compact snapshot that is cut short is refused', () => {
  const { hex } = compact[3];
  const cuts = Array.from({ length: hex.length / 2 }, (_, size) => hex.slice(0, 2 * size));
  for (const bad of [...cuts, `${hex}01`, `${hex}010200`]) {
    assert.equal(decodeSnapshot(bytes(bad).buffer), null, bad);
  }
});

test('diff goes round the 16-bit circle', () => {
  assert.deepEqual(
    [diff(0, 65535), diff(65535, 0), diff(32767, 0), diff(32768, 0)],
    [1, -1, 32767, -32768],
  );
});
