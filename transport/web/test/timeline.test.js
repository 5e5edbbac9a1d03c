import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Cues } from '../client/net/interp/events.js';
import { Timeline } from '../client/net/interp/timeline.js';
import { newEvents } from '../client/net/rules/wire.js';
import { TICK_MS } from '../client/net/proto/proto.js';
import { player, replay } from './replay.js';

const runner = (steps, id = 0) =>
  player([id, (65530 + steps) & 0xffff, steps / 10, 0, 0, 0, 0, 0, 1]);

const places = ([x, y, z, ...rest]) => (x === undefined ? [] : [{ x, y, z }, ...places(rest)]);

test('the timeline agrees with Go', () => {
  let timeline;
  replay('interp/testdata/timeline.json', {
    new() {
      timeline = new Timeline();
    },
    respawn: (id) => timeline.respawn(id),
    push(arrival, tick, compact, ...fields) {
      const players = fields.length ? [{ ...player(fields), via: places(fields.slice(9)) }] : [];
      timeline.push({ tick, players, compact: compact === 1 }, arrival);
      return [timeline.delay, timeline.jitter];
    },
    at: (now) =>
      timeline
        .at(now)
        .flatMap((d) => [
          d.id,
          d.x,
          d.y,
          d.z,
          d.vy,
          d.yaw,
          d.pitch,
          +d.ground,
          d.from,
          d.to,
          d.frac,
          d.back ?? 0,
        ]),
  });
});

test('the delay is back to normal 2 s after a stall, and never creeps on a clock that is 1% off', () => {
  for (const rate of [0.99, 1, 1.01]) {
    const timeline = new Timeline();
    for (let tick = 0; tick < 7200; tick += 2) {
      const sent = tick * TICK_MS;
      const arrival = (sent > 2000 && sent < 4000 ? 4000 : sent) * rate;
      timeline.push({ tick: (65530 + tick) & 0xffff, players: [runner(tick)] }, arrival);
      const behind = (tick - 10 * timeline.at(arrival)[0].x) * TICK_MS;
      if (sent >= 6000)
        assert.ok(
          Math.max(behind, timeline.delay) < 2 * TICK_MS + 20,
          `${behind} ms at tick ${tick}`,
        );
    }
  }
});

test('those in the newest snapshot are drawn', () => {
  const timeline = new Timeline();
  const push = (tick, ...players) => {
    timeline.push({ tick, players }, tick * TICK_MS);
    return timeline.at(tick * TICK_MS).map((d) => d.id);
  };
  assert.deepEqual(timeline.at(0), []);
  assert.deepEqual(push(10, runner(0, 4), runner(0, 1)), [4, 1]);
  assert.deepEqual(push(10, runner(0, 2)), [4, 1], 'a repeated tick');
  assert.deepEqual(push(12, runner(2, 4), runner(2, 4), runner(NaN, 1)), [4]);
  assert.deepEqual(push(2, runner(0, 3)), [3], 'another room');
});

// As Go's TestEventsKeepTheirOrderThroughABurstOfInputs.
test("a player's events keep their order through a burst of inputs", () => {
  const timeline = new Timeline();
  timeline.keepEvents({ Cues, newEvents });
  const shown = [];
  for (let n = 0, ack = 0; n < 40; n++) {
    const events = [];
    for (let steps = n === 20 ? 30 : 2; steps > 0; steps--)
      events.push(0, ++ack, 0, 0, 0, 0, 0, 0, 0);
    const now = 2 * (n === 19 ? 20 : n) * TICK_MS;
    const players = [player([0, ack, 0, 0, 0, 0, 0, 0, 1])];
    timeline.push({ tick: 2 * n, compact: true, players, extras: { events } }, now);
    shown.push(...timeline.events(now).map((event) => event.ack));
  }
  assert.ok(shown.length > 100);
  shown.forEach((ack, i) => assert.equal(ack, i + 1));
});
