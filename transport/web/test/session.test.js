import assert from 'node:assert/strict';
import test from 'node:test';
import { Level } from '../client/net/level/level.js';
import { step } from '../client/net/physics/step.js';
import { FORWARD, JUMP } from '../client/net/proto/input.js';
import { TICK_MS } from '../client/net/proto/proto.js';
import { Session } from '../client/net/session.js';

const FIELD = {
  t: 'map',
  sectors: [
    {
      pts: [
        [-50, -50],
        [50, -50],
        [50, 50],
        [-50, 50],
      ],
      floor: 0,
      ceil: 9,
      ft: 1,
      wt: 0,
      ct: 3,
    },
  ],
  spawns: [[0, 0, 0]],
};
const START = { x: 0, y: 0, z: 0, vy: 0, yaw: 0, pitch: 0, ground: true };
const roster = (you, ...ids) => ({
  t: 'roster',
  you,
  players: ids.map((id) => ({ id, name: `P${id}`, color: '#fff' })),
});

/** A socket with the least of a host behind it: it moves one body and snapshots it. */
class Host {
  texts = [];
  inputs = 0;
  body = START;
  ack = 65535;
  tick = 0;
  id = 0;
  level = new Level(FIELD);

  send(data) {
    if (typeof data === 'string') return this.texts.push(JSON.parse(data));
    const view = new DataView(data);
    this.inputs++;
    this.ack = view.getUint16(1);
    this.body = step(this.level, this.body, {
      keys: view.getUint8(3),
      yaw: (view.getUint16(4) / 65536) * 2 * Math.PI,
      pitch: 0,
    });
  }

  close(code) {
    this.closed = code;
  }

  say(...messages) {
    for (const m of messages) this.onmessage({ data: JSON.stringify(m) });
  }

  snapshot() {
    const view = new DataView(new ArrayBuffer(28)),
      { x, y, z, vy, ground } = this.body;
    view.setUint32(0, 0x02000001 | ((++this.tick & 0xffff) << 8));
    view.setUint8(4, this.id);
    [x, y, z, vy].forEach((v, i) => view.setFloat32(5 + 4 * i, v));
    view.setUint16(25, this.ack);
    view.setUint8(27, +ground);
    this.onmessage({ data: view.buffer });
  }
}

/** A session on fake time. With hidden set, snapshots drive its steps as they do in a hidden tab. */
function visit(t, options = {}) {
  t.mock.timers.enable({ apis: ['setTimeout', 'setInterval'] });
  const v = { now: 0, hosts: [], events: [], hidden: false };
  performance.now = () => v.now; // mock.method would record every call
  t.after(() => delete performance.now);
  const dial = () => v.hosts[v.hosts.push((v.host = new Host())) - 1];
  v.session = new Session(
    { name: 'Ann', ...options },
    dial,
    (event, value) => v.events.push([event, value]),
    (now) => v.hidden && v.session.step(now, 0),
  );
  v.wait = (ms) => {
    for (; ms > 0; ms -= 50) t.mock.timers.tick(50);
  };
  /** Plays with a snapshot each tick, and frames at hz. */
  v.play = (ms, hz, keys = 0) => {
    let frame = v.now,
      tick = v.now;
    for (const end = v.now + ms; v.now < end; v.now += 0.5) {
      if (v.now >= tick) [tick] = [tick + TICK_MS, v.host.snapshot()];
      if (hz && v.now >= frame) [frame] = [frame + 1000 / hz, v.session.step(v.now, keys)];
    }
  };
  v.session.start();
  v.host.onopen();
  return v;
}

for (const hz of [30, 60, 144, 240]) {
  test(`five seconds of running at ${hz} Hz is about 300 inputs and 30 m`, (t) => {
    const v = visit(t);
    v.host.say(FIELD, roster(0, 0));
    v.play(5000, hz, FORWARD);
    assert.ok(Math.abs(v.host.inputs - 300) <= 3, `${v.host.inputs} inputs`);
    assert.ok(Math.abs(v.host.body.z + 30) <= 0.31, `${v.host.body.z} m`);
    assert.equal(v.session.predictor.corrections, 0);
  });
}

test('hidden for minutes in mid-jump, the body lands and no flood follows', (t) => {
  const v = visit(t);
  v.host.say(FIELD, roster(0, 0));
  v.play(200, 60, JUMP);
  assert.ok(v.host.body.y > 0.5);
  v.hidden = true;
  v.play(180000, 0);
  assert.deepEqual([v.host.body.y, v.session.state], [0, 'playing']);
  v.hidden = false;
  v.now += 180000; // and a tab that was frozen outright
  const before = v.host.inputs;
  v.play(1000, 60);
  assert.ok(v.host.inputs - before <= 70);
});

test('the join fits a stock host, whatever the name', (t) => {
  const { host } = visit(t, { name: `\0 ${'\ud800'.repeat(500)}` });
  assert.equal(host.texts[0].name.length, 16);
  assert.ok(Buffer.byteLength(JSON.stringify({ ...host.texts[0], token: 'x'.repeat(64) })) < 256);
});

test('a dropped link comes back with its token, and falls back to Hall without a map', (t) => {
  const v = visit(t);
  v.host.say(FIELD, { t: 'seat', token: 'secret' }, roster(0, 0));
  v.host.onclose({ code: 1006, reason: '' });
  assert.equal(v.session.state, 'reconnecting');
  v.wait(400);
  v.host.onopen();
  assert.deepEqual(
    v.hosts.map((h) => h.texts[0].token),
    [undefined, 'secret'],
  );
  v.host.say(roster(0, 0));
  assert.deepEqual([v.session.state, v.session.level.sectors.length], ['playing', 11]);
});

for (const [codes, retry] of [
  [[1001, 1005, 1006, 1011, 1015, 4000, 4099], true],
  [[1000, 1002, 1007, 1008, 1009, 4100, 4101, 4200], false],
]) {
  for (const code of codes) {
    test(`close code ${code} says to ${retry ? 'come back' : 'stay away'}`, (t) => {
      const v = visit(t);
      v.host.onclose({ code, reason: 'why' });
      v.wait(9000);
      assert.deepEqual(v.events.at(-1), ['close', { code, reason: 'why', retry }]);
      assert.equal(v.hosts.length, retry ? 2 : 1);
    });
  }
}

test('retries back off with jitter, and end', (t) => {
  const v = visit(t),
    waits = [];
  for (
    v.host.onclose({ code: 1006 });
    v.session.state !== 'closed';
    v.host.onclose({ code: 1006 })
  ) {
    let waited = 0;
    for (const last = v.host; v.host === last; waited += 50) v.wait(50);
    waits.push(waited);
  }
  assert.equal(waits.length, 20);
  waits.forEach((ms, i) =>
    assert.ok(ms >= Math.min(200 * 2 ** i, 4000) && ms <= Math.min(400 * 2 ** i, 8000), `${waits}`),
  );
  assert.ok(new Set(waits.slice(5)).size > 3);
});

test('a silent link is given up with 4000', (t) => {
  const v = visit(t),
    { host } = v;
  host.say(roster(0, 0));
  v.wait(4000);
  assert.equal(host.closed, undefined);
  v.wait(1500);
  assert.deepEqual([host.closed, v.hosts.length], [4000, 2]);
  v.wait(11000);
  assert.equal(v.hosts[1].closed, 4000, 'so is one that never opens');
});

test('silence is allowed while a map may be arriving, and in an empty room', (t) => {
  const v = visit(t, { watch: true });
  v.wait(300000);
  v.host.say(FIELD, roster(-1));
  v.wait(1000000);
  assert.deepEqual([v.hosts.length, v.session.state, v.host.texts[0].t], [1, 'watching', 'watch']);
});

test("a caller's socket is neither given up nor reconnected", (t) => {
  const v = visit(t, { socket: true });
  v.host.say(roster(0, 0));
  v.wait(60000);
  assert.equal(v.host.closed, undefined);
  v.host.onclose();
  v.wait(60000);
  assert.deepEqual([v.hosts.length, v.session.state], [1, 'closed']);
});

for (const [id, oldTick] of [
  [0, 500],
  [1, 500],
  [0, 40000],
]) {
  test(`play goes on under a new host, as id ${id} after tick ${oldTick}`, (t) => {
    const v = visit(t, { socket: true });
    Object.assign(v.host, { tick: oldTick, ack: oldTick });
    v.host.say(FIELD, roster(0, 0));
    v.play(2000, 60, FORWARD);
    Object.assign(v.host, { body: START, tick: 0, ack: 65535, id }).say(roster(id, id));
    v.play(1000, 60, FORWARD);
    assert.ok(Math.abs(v.host.body.z + 6) < 0.3 && v.host.ack < 62);
    assert.ok(Math.abs(v.session.predictor.view().z - v.host.body.z) < 0.3);
    assert.ok(Math.abs(v.session.timeline.at(v.now)[0].z - v.host.body.z) < 0.6);
    assert.equal(v.session.predictor.corrections, 0);
  });
}

test('a newcomer with the id of one who just left snaps, however near', (t) => {
  const v = visit(t, { watch: true });
  v.host.say(FIELD, roster(-1, 0));
  v.host.ack = 0;
  v.play(500, 0);
  v.host.say({ t: 'roster', you: -1, players: [{ id: 0, name: 'Other', color: '#fff' }] });
  Object.assign(v.host, { body: { ...START, x: 0.5 }, ack: 1 }).snapshot();
  assert.equal(v.session.timeline.at(v.now)[0].x, 0.5);
});

test('a full room is asked again, but a refused spectator just goes on watching', (t) => {
  const v = visit(t);
  v.host.say({ t: 'full' });
  v.wait(3000);
  v.host.say({ t: 'full' });
  v.session.ask(true);
  v.host.say(roster(-1, 0));
  v.session.ask(false);
  v.host.say({ t: 'full' });
  v.wait(3500);
  assert.deepEqual(
    [v.session.state, ...v.host.texts.map((m) => m.t)],
    ['watching', 'join', 'join', 'watch', 'join'],
  );
});

test('malformed and reserved messages are ignored, and a bad map says so', (t) => {
  const v = visit(t);
  for (const data of ['', '{', 'null', '7', new ArrayBuffer(3), null]) v.host.onmessage({ data });
  v.host.say(
    { t: 7 },
    { t: '_next' },
    { t: 'roster' },
    { t: 'roster', you: 0, players: [null] },
    { t: 'respawn' },
    { t: 'hit', by: 2 },
  );
  assert.deepEqual(v.events.slice(1), [['message', { t: 'hit', by: 2 }]]);
  v.host.say({ t: 'map', sectors: [{}], spawns: [] }, roster(0, 0));
  assert.deepEqual(
    [v.session.state, v.session.why.reason],
    ['closed', 'the host sent a map that cannot be read'],
  );
});
