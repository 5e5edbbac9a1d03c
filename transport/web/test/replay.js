// Replays calls that a Go test recorded, and expects the same results: see interp/internal/cases.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

export function replay(path, operations) {
  const calls = JSON.parse(readFileSync(new URL(`../../../${path}`, import.meta.url), 'utf8'));
  assert.ok(calls.length > 0);
  calls.forEach(({ op, in: args = [], want = [] }, i) => {
    const got = operations[op](...args) ?? [];
    const same = got.length === want.length && got.every((v, k) => Math.abs(v - want[k]) <= 1e-4);
    if (!same) assert.fail(`${path}:${i + 2}: ${op} gave ${got}, not ${want}`);
  });
}

export const player = ([id, ack, x, y, z, vy, yaw, pitch, ground]) => ({
  id,
  ack,
  x,
  y,
  z,
  vy,
  yaw,
  pitch,
  ground: !!ground,
});
