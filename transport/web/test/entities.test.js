import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Entities } from '../client/net/interp/entities.js';
import { Timeline } from '../client/net/interp/timeline.js';
import { decodeEntity } from '../client/net/proto/entity.js';
import { decodeText } from '../client/net/proto/text.js';
import { replay } from './replay.js';
import { encodeSnapshot, roster, stage } from './stage.js';

const short = (value) => Math.round(value * 1000) / 1000;

test('entities are drawn as in Go', () => {
  const file = new URL('../../../interp/testdata/entities.json', import.meta.url);
  const bodyOf = (id) => (id === 0 ? { x: 10, y: 1, z: 20, yaw: Math.PI / 2 } : null);
  const entities = new Entities();
  for (const { why, send = [], tick = NaN, want } of JSON.parse(readFileSync(file, 'utf8'))) {
    for (const message of send) {
      const text = decodeText(JSON.stringify(message));
      if (text) entities.push(decodeEntity(text));
    }
    const got = entities.at(tick, bodyOf).map((e) => {
      const numbers = [e.id, e.x, e.y, e.z, e.yaw, e.vx, e.vy, e.vz, e.follows];
      return [e.kind, e.state, ...numbers.map(short)];
    });
    assert.deepEqual(got, want, why);
  }
});

test("the host's clock agrees with Go", () => {
  const timeline = new Timeline();
  replay('interp/testdata/clock.json', {
    push(now, tick, compact) {
      timeline.push({ tick, players: [], compact: compact === 1 }, now);
      return [timeline.tick(now + 9), timeline.tick(now + 500)];
    },
  });
});

test('a frame has what you and others carry, and a new connection starts with none', async (t) => {
  const s = stage(t);
  const flag = (id) => ({ t: '_entity', slot: id, tick: 1, id, kind: 'flag', at: [0, 2, 0] });
  const places = () => s.core.update(0, s.now).entities.map(({ x, y }) => [x, y]);
  s.socket.onopen();
  s.socket.say(roster(0, 0, 1, 2), ...[0, 1, 2].map((id) => ({ ...flag(id), follow: id })));
  const inSight = [0, 1].map((id) => ({ id, x: 3 + id }));
  s.socket.onmessage({ data: encodeSnapshot(100, inSight) });
  assert.deepEqual(places(), [
    [3, 2],
    [4, 2],
  ]);

  s.socket.onclose({ code: 1006, reason: '' });
  await s.wait(2000);
  s.socket.onopen();
  s.socket.say(roster(0, 0, 1));
  s.socket.onmessage({ data: encodeSnapshot(200, inSight) });
  assert.deepEqual(places(), []);
});
