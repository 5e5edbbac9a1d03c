import assert from 'node:assert/strict';
import test from 'node:test';
import { withoutSpikes } from '../client/input/mouse.js';
import { aim } from '../client/net/aim.js';

function total(moves, gap = 8) {
  let sum = 0;
  const look = withoutSpikes((dx) => (sum += dx));
  moves.forEach((dx, i) => look(dx, 0, i * gap));
  return sum;
}

test('one huge move among small ones is ignored, at any frame rate', () => {
  for (const gap of [0, 8, 500]) {
    assert.equal(total([5, 5, 700, 5, 5], gap), 20);
    assert.equal(total([5, -700, 5], gap), 10);
  }
  assert.equal(total([5, 700, -700, 5]), 10);
});

test('a real flick is kept whole', () => {
  assert.equal(total([5, 40, 200, 700, 300, 20]), 1265);
  assert.equal(total([5, 700, 650, 400, 5]), 1760);
  assert.equal(total([5, 400, 5], 120), 410, 'merged into one move by a slow frame');
});

test('an aim lists the 32 players nearest its line, and fits a message', () => {
  const at = (id, x, z) => ({ id, x, y: 0, z, from: 65534, to: 65535, frac: 1 / 3 });
  const crowd = Array.from({ length: 250 }, (_, i) => at(i, 252 - i, -5));
  const shot = aim({ x: 0, y: 0, z: 0, yaw: 0, pitch: 0 }, [
    ...crowd,
    at(250, 0, 90),
    at(251, 0, -90),
  ]);
  assert.deepEqual(
    shot.seen.map((s) => s.id),
    [
      251,
      ...crowd
        .slice(-31)
        .map((p) => p.id)
        .reverse(),
    ],
  );
  assert.deepEqual(shot.seen[0], { id: 251, from: 65534, to: 65535, frac: 0.3333 });
  assert.ok(JSON.stringify(shot).length < 2048);
  const stepped = aim({ x: 0, y: 0, z: 0, yaw: 0, pitch: 0 }, [{ ...at(1, 0, -5), back: 4 / 3 }]);
  assert.equal(stepped.seen[0].back, 1.33);
});
