// How capture the flag draws a player's own rocket.

import assert from 'node:assert/strict';
import test from 'node:test';
import { Rockets } from '../../../examples/ctf/web/rockets.js';

const SPEED = 26;
const FRAME_MS = 16;
const eye = [0, 1.6, 0];
const label = { by: 3, team: 0, shot: 1 };

/** Fires north, and returns what draws a frame and gives how far off each rocket in it is. */
function shoot() {
  const rockets = new Rockets({ launched: assert.fail, burst() {} });
  rockets.fire({ eye, yaw: 0, pitch: 0 }, SPEED, label);
  return (now, entities = []) => {
    const drawn = [];
    const box = ([, , z]) => drawn.push(-z);
    rockets.draw({ now, entities, box, beam() {}, sprite() {}, cast: () => 100 }, eye);
    return drawn;
  };
}

test('your rocket is at the muzzle in the first frame, and stays one rocket that never goes back', () => {
  const frame = shoot();
  let [last] = frame(0);
  assert.ok(last > 0 && last < 0.5);
  const lagMs = 150;
  for (let now = FRAME_MS; now < 1500; now += FRAME_MS) {
    const z = (-SPEED * (now - lagMs)) / 1000;
    const real = { id: 9, kind: 'rocket', x: 0, y: 1.6, z, vx: 0, vy: 0, vz: -SPEED, state: label };
    const drawn = frame(now, now > lagMs ? [real] : []);
    assert.equal(drawn.length, 1);
    assert.ok(drawn[0] > last);
    [last] = drawn;
    if (now > 1000) assert.ok(Math.abs(last + z) < 1e-6, "the host's has caught up");
  }
  assert.deepEqual(frame(1500, [{ id: 10, kind: 'blast', x: 0, y: 1, z: -35, state: label }]), []);
});

test('a shot that the host refuses fades', () => {
  const frame = shoot();
  frame(0);
  frame(1100);
  assert.deepEqual(frame(1116), []);
});
