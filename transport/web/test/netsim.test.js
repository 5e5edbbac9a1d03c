import assert from 'node:assert/strict';
import test from 'node:test';
import { simulate } from '../client/net/netsim.js';

for (const [name, base, median, stalls] of [
  ['wifi', 15, 22, false],
  ['mobile', 40, 64, true],
]) {
  test(`${name} delays both ways, in order`, (t) => {
    let now = 0,
      seed = 1;
    t.mock.timers.enable({ apis: ['setTimeout'] });
    performance.now = () => now;
    t.after(() => delete performance.now);
    const up = [],
      down = [],
      real = { send: (sent) => up.push([sent, now - sent]) };
    const socket = simulate(name, () => (seed = (seed * 48271) % 2147483647) / 2147483647)(real);
    socket.onmessage = (sent) => down.push([sent, now - sent]);
    for (; now < 61000; now++, t.mock.timers.tick(1)) {
      if (now % 50 || now >= 60000) continue;
      socket.send(now);
      real.onmessage(now);
    }
    for (const leg of [up, down]) {
      assert.deepEqual(
        leg.map(([sent]) => sent),
        Array.from({ length: 1200 }, (_, i) => i * 50),
      );
      const delays = leg.map(([, ms]) => ms).sort((a, b) => a - b);
      assert.ok(
        delays[0] >= base && Math.abs(delays[600] - median) < median / 6,
        `least ${delays[0]}, median ${delays[600]}`,
      );
      assert.equal(delays.at(-1) > base + 155, stalls);
    }
  });
}

test('an unknown link is named in the error', () => {
  assert.throws(() => simulate('toString'), /"wifi" or "mobile", not "toString"/);
});
