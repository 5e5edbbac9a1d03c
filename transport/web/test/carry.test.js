import assert from 'node:assert/strict';
import test from 'node:test';
import { straight } from '../client/net/level/course.js';
import { Level } from '../client/net/level/level.js';
import { Stage } from '../client/net/predict/stage.js';
import { square } from './scenery.js';

/** How high another player is drawn, who was at a height a third of a second ago. */
function drawn(sector, y, ground, course) {
  const level = new Level({ spawns: [], sectors: [square(0, 0, 4, { ceil: 20, ...sector })] });
  const stage = new Stage(level);
  stage.take([], 100);
  if (course) stage.movers.change(level.movers[0], { floor: course });
  stage.show();
  stage.advance(0, 0);
  const other = { id: 1, x: 2, y, z: 2, ground, from: 80, to: 82, frac: 0 };
  stage.settle([other]);
  stage.carry([other]);
  return Math.round(other.y * 1000) / 1000;
}

test('others keep their height over a slab lift, and those under it stay put', () => {
  const lift = { slabs: [{ top: 2, bottom: 1.75, lift: { to: 10, speed: 3, wait: 1 } }] };
  const rising = straight(2, { start: -60, to: 10, speed: 3 }); // It was at 4, and is at 5.
  assert.equal(drawn(lift, 4, true, rising), 5);
  assert.equal(drawn(lift, 4.3, false, rising), 5.3);
  assert.equal(drawn(lift, 0, true, rising), 0);
  assert.equal(drawn(lift, 0.5, false, rising), 0.5);
  const sinking = straight(10, { start: -60, to: 2, speed: 3 }); // It was at 8, and is at 7.
  assert.equal(drawn(lift, 8, true, sinking), 7);
  assert.equal(drawn(lift, 8.3, false, sinking), 7.3);
});

test('the feet of others keep to a slope, unless they are in the air or far from it', () => {
  const ramp = { floorslope: [0, 0, 0.5, 0] };
  const deck = { slabs: [{ top: 3, bottom: 3, topslope: [0, 0, 0.5, 0] }] };
  for (const off of [-0.1, 0.1]) {
    assert.equal(drawn(ramp, 1 + off, true), 1);
    assert.equal(drawn(deck, 4 + off, true), 4);
  }
  assert.equal(drawn(ramp, 1.1, false), 1.1);
  assert.equal(drawn(ramp, 1.5, true), 1.5);
});
