import assert from 'node:assert/strict';
import { test } from 'node:test';
import { arc, extrapolate, interpolate, smooth } from '../client/net/interp/interp.js';
import { replay } from './replay.js';

const sample = ([at, x, y, z, yaw, pitch]) => ({ at, x, y, z, yaw, pitch });
const pair =
  (f) =>
  (...n) => {
    const s = f(sample(n), sample(n.slice(6)), n[12]);
    return [s.at, s.x, s.y, s.z, s.yaw, s.pitch];
  };

test('the pure functions agree with Go', () => {
  replay('interp/testdata/pure.json', {
    interpolate: pair(interpolate),
    extrapolate: pair(extrapolate),
    arc: (...n) => [arc(...n)],
    smooth: (...n) => [smooth(...n)],
  });
});

test('times that JSON cannot hold', () => {
  const a = sample([0, 1, 0, 0, 0, 0]);
  const b = sample([1, 2, 0, 0, 0, 0]);
  for (const f of [interpolate, extrapolate]) {
    assert.deepEqual(f(a, b, NaN), b);
    assert.deepEqual(f({ ...a, at: NaN }, b, 0.5), b);
    assert.deepEqual(f(a, b, -Infinity), a);
  }
  assert.equal(interpolate(a, b, Infinity).x, 2);
  assert.equal(extrapolate(a, b, Infinity).x, 3);
  assert.equal(smooth(1, 2, 3, NaN), 1);
});
