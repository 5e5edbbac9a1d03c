// The core's behaviour that the Go client does not share. The rest is in the transcripts.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import test from 'node:test';
import { connect, Keys } from '../client/connect.js';
import { Level } from '../client/net/level/level.js';
import { step } from '../client/net/physics/step.js';
import { RESERVED_TYPES } from '../client/net/proto/message.js';
import { TICK_MS } from '../client/net/proto/proto.js';
import { encodeSnapshot, FakeSocket, FIELD, roster, stage } from './stage.js';

const START = { x: 0, y: 0, z: 0, vy: 0, yaw: 0, pitch: 0, ground: true };

/** A socket with the least of a host behind it: it moves one body and snapshots it. */
class Host extends FakeSocket {
  body = START;
  ack = 65535;
  tick = 0;
  id = 0;
  level = new Level(FIELD);

  send(data) {
    super.send(data);
    if (typeof data === 'string') return;
    this.ack = this.inputs.at(-1).seq;
    this.body = step(this.level, this.body, this.inputs.at(-1));
  }

  snapshot() {
    const { id, ack, body } = this;
    this.onmessage({ data: encodeSnapshot(++this.tick, [{ id, ack, ...body }]) });
  }
}

function visit(t, options) {
  const s = stage(t, { Socket: Host, ...options });
  /** Plays with a snapshot each tick, and frames at hz. */
  s.play = (ms, hz, keys = 0) => {
    let frame = s.now;
    let tick = s.now;
    for (const end = s.now + ms; s.now < end; s.now += 0.5) {
      if (s.now >= tick) {
        tick += TICK_MS;
        s.socket.snapshot();
      }
      if (hz && s.now >= frame) {
        frame += 1000 / hz;
        s.core.update(keys);
      }
    }
  };
  s.socket.onopen();
  return s;
}

for (const hz of [30, 60, 144, 240]) {
  test(`five seconds of running at ${hz} Hz is about 300 inputs and 30 m`, async (t) => {
    const { socket, core, play } = visit(t);
    await socket.sayMap(FIELD);
    socket.say(roster(0, 0));
    play(5000, hz, Keys.forward);
    assert.ok(Math.abs(socket.inputs.length - 300) <= 3, `${socket.inputs.length} inputs`);
    assert.ok(Math.abs(socket.body.z + 30) <= 0.31, `${socket.body.z} m`);
    assert.equal(core.stats().corrections, 0);
  });
}

test('hidden for minutes in mid-jump, the body lands and no flood follows', async (t) => {
  const s = visit(t);
  await s.socket.sayMap(FIELD);
  s.socket.say(roster(0, 0));
  s.play(200, 60, Keys.jump);
  assert.ok(s.socket.body.y > 0.5);
  const show = s.core.on('snapshot', () => s.core.update());
  s.play(180000, 0);
  assert.deepEqual([s.socket.body.y, s.state()], [0, 'playing']);
  show();
  s.now += 180000; // and a tab that was frozen outright
  const before = s.socket.inputs.length;
  s.play(1000, 60);
  assert.ok(s.socket.inputs.length - before <= 70);
});

test('the join fits a stock host, whatever the name', (t) => {
  const [join] = visit(t, { name: `\0 ${'\ud800'.repeat(500)}` }).socket.texts;
  assert.equal(join.name.length, 16);
  assert.ok(Buffer.byteLength(JSON.stringify({ ...join, token: 'x'.repeat(26) })) < 256);
});

for (const [codes, retry] of [
  [[1001, 1005, 1006, 1011, 1015, 4000, 4099], true],
  [[1000, 1002, 1007, 1008, 1009, 4100, 4101, 4200], false],
]) {
  for (const code of codes) {
    test(`close code ${code} says to ${retry ? 'come back' : 'stay away'}`, async (t) => {
      const s = visit(t);
      s.socket.onclose({ code, reason: 'why' });
      await s.wait(1000);
      assert.deepEqual(s.events.at(-1), ['close', { code, reason: 'why', retry }]);
      assert.equal(s.sockets.length, retry ? 2 : 1);
    });
  }
}

/** Lets time pass, and gives the waits between the tries: those of sockets and of plain HTTP. */
async function waitsBetweenTries(s, ms, answer = () => {}) {
  const waits = [];
  const tries = () => s.sockets.length + s.probes.length;
  for (let end = s.now + ms, since = s.now; s.now < end && s.state() !== 'closed';) {
    const [before, socket] = [tries(), s.socket];
    await s.wait(25);
    if (s.socket !== socket) answer(s.socket);
    if (tries() === before) continue;
    waits.push(s.now - since);
    since = s.now;
  }
  return waits;
}

const fail = (socket) => socket.onclose({ code: 1006 });

test('retries slow down after 30 s, have jitter, end, and can be started again', async (t) => {
  const s = visit(t);
  fail(s.socket);
  const quick = await waitsBetweenTries(s, 30000, fail);
  assert.ok(Math.max(...quick) < 1000 && Math.min(...quick.slice(2)) >= 400, `${quick}`);
  const slow = (await waitsBetweenTries(s, 180000, fail)).slice(4);
  assert.ok(Math.max(...slow) <= 5025 && Math.min(...slow) >= 2500, `${slow}`);
  assert.ok(new Set(quick).size > 5 && new Set(slow).size > 5);
  assert.ok(s.state() === 'closed' && s.now > 150000);
  s.core.join();
  assert.equal(s.state(), 'connecting');
});

const HUNG = new Promise(() => {});
const greetings = {
  player: [{ t: 'seat', token: 'mine' }, roster(0, 0)],
  spectator: [roster(-1, 0)],
  waiter: [{ t: 'full' }, { t: 'seat', token: 'mine' }, { t: '_wait', place: 1 }],
};

for (const [who, code, outage, hostStatus, answer] of [
  ['player', 4000, 'is refused', 0, fail],
  ['player', 1001, 'hangs', HUNG, undefined],
  ['spectator', 1006, "gets a proxy's 502", 502, fail],
  ['waiter', 1001, "gets a proxy's 503", 503, fail],
]) {
  test(`a ${who} closed with ${code} tries each second while that ${outage}`, async (t) => {
    const s = visit(t, { watch: who === 'spectator' });
    s.socket.say(...greetings[who]);
    s.hostStatus = hostStatus;
    s.socket.onclose({ code });
    const waits = await waitsBetweenTries(s, 29000, answer);
    assert.ok(waits.length >= 29 && Math.max(...waits) < 1000, `${waits}`);

    s.hostStatus = 404;
    const last = s.socket;
    await waitsBetweenTries(s, 1000, (socket) => socket.onopen());
    assert.notEqual(s.socket, last);
    if (who === 'waiter') await s.wait(8000); // Those who had seats get a head start.
    assert.equal(s.socket.texts[0].token, who === 'spectator' ? undefined : 'mine');
  });
}

test('a host that is up is not hurried, whether it refuses or is slow', async (t) => {
  const s = visit(t);
  function refuse(socket) {
    socket.onopen();
    socket.onclose({ code: 1013 });
  }
  s.socket.onclose({ code: 1001 });
  const waits = await waitsBetweenTries(s, 30000, refuse);
  assert.ok(Math.max(...waits.slice(0, 4)) < 1000, 'it may be restarting');
  assert.ok(Math.min(...waits.slice(4)) >= 4000, `${waits}`);

  for (const last = s.socket; s.socket === last;) await s.wait(50);
  await s.wait(5050); // That one may have been opened unasked.
  const slow = s.socket;
  await s.wait(5000);
  assert.equal(slow.closed, undefined);
});

test('mayReconnect comes before the socket', async (t) => {
  let may = false;
  const s = visit(t, { mayReconnect: async () => may });
  s.socket.onclose({ code: 4000 });
  await s.wait(5000);
  assert.equal(s.sockets.length, 1);
  may = true;
  await s.wait(1000);
  assert.equal(s.sockets.length, 2);
});

// Firefox holds a socket back until 0.4 s at most after the first that failed, and 1.5 times as
// long after each further one.
for (const [seconds, hostStatus] of [
  [60, 0],
  [60, 502],
  [85, 0],
]) {
  test(`Firefox is back within 10 s of an outage of ${seconds} s, status ${hostStatus}`, async (t) => {
    const s = visit(t);
    s.hostStatus = hostStatus;
    s.socket.onclose({ code: 1006 });
    while (s.now < seconds * 1000) {
      await s.wait(50);
      s.socket.onclose?.({ code: 1006 });
    }
    const failures = s.sockets.length - 1;
    assert.ok(400 * 1.5 ** (failures - 1) < 10000, `${failures} sockets failed`);
    s.hostStatus = 404;
    await waitsBetweenTries(s, 5050, (socket) => socket.onopen());
    assert.equal(s.sockets.length, failures + 2);
    assert.deepEqual(new Set(s.probes), new Set(['http://game.test/a?_probe']), 'with no ticket');
  });
}

test('a page that may not ask the host still comes back, and destroy ends the asking', async (t) => {
  const s = visit(t);
  s.hostStatus = 0;
  for (let failed = 0; failed < 4; failed++) {
    s.socket.onclose({ code: 1006 });
    for (const last = s.socket; s.socket === last;) await s.wait(50);
  }
  assert.ok(s.now < 45000);
  s.socket.onclose({ code: 1006 });
  s.hostStatus = { valueOf: () => s.core.destroy() }; // while the answer is being read
  await s.wait(60000);
  assert.deepEqual([s.state(), s.sockets.length], ['closed', 5]);
});

test('a silent link is given up with 4000', async (t) => {
  const s = visit(t);
  const { socket } = s;
  socket.say(roster(0, 0));
  await s.wait(4000);
  assert.deepEqual([socket.closed, s.core.status().stalled], [undefined, true]);
  s.hostStatus = 0;
  await s.wait(1500);
  assert.deepEqual([socket.closed, s.sockets.length], [4000, 2]);
  await s.wait(11000);
  assert.equal(s.sockets[1].closed, 4000, 'so is one that never opens');
});

test('silence is allowed while a map may be arriving, and in an empty room', async (t) => {
  const s = visit(t, { watch: true });
  await s.wait(300000);
  await s.socket.sayMap(FIELD);
  s.socket.say(roster(-1));
  await s.wait(1000000);
  assert.deepEqual([s.sockets.length, s.state(), s.socket.texts[0].t], [1, 'watching', 'watch']);
  assert.equal(s.core.status().stalled, false);
});

test("a caller's socket is neither given up nor reconnected", async (t) => {
  const s = visit(t, { ownSocket: true });
  s.socket.say(roster(0, 0));
  await s.wait(60000);
  assert.equal(s.socket.closed, undefined);
  s.socket.onclose();
  await s.wait(60000);
  assert.deepEqual([s.sockets.length, s.state(), s.core.status().canRejoin], [1, 'closed', false]);
});

test('a socket that opens at once is heard, and a bad URL is reported', async (t) => {
  const socket = new FakeSocket();
  queueMicrotask(() => socket.onopen?.());
  const core = connect({ socket });
  t.after(core.destroy);
  await new Promise((resolve) => core.on('open', resolve));
  assert.deepEqual(
    socket.texts.map((m) => m.t),
    ['join'],
  );

  const bad = connect({ url: 'no address', WebSocket: FakeSocket });
  assert.equal((await new Promise((resolve) => bad.on('close', resolve))).code, 1002);
  assert.throws(() => connect({}), /must have a url or a socket/);
  assert.throws(() => connect({ url: 'ws://game.test/', WebSocket: null }), /option WebSocket/);
});

for (const [id, oldTick] of [
  [0, 500],
  [1, 500],
  [0, 40000],
]) {
  test(`play goes on under a new host, as id ${id} after tick ${oldTick}`, async (t) => {
    const { socket, core, play } = visit(t, { ownSocket: true });
    Object.assign(socket, { tick: oldTick, ack: oldTick });
    await socket.sayMap(FIELD);
    socket.say(roster(0, 0));
    play(2000, 60, Keys.forward);
    Object.assign(socket, { body: START, tick: 0, ack: 65535, id }).say(roster(id, id));
    play(1000, 60, Keys.forward);
    assert.ok(Math.abs(socket.body.z + 6) < 0.3 && socket.ack < 62);
    assert.ok(Math.abs(core.update().self.z - socket.body.z) < 0.3);
    assert.equal(core.stats().corrections, 0);
  });
}

test('one who waits for a seat may watch instead, and stops asking', async (t) => {
  const s = visit(t);
  s.socket.say({ t: 'full' });
  s.core.watch();
  s.socket.say(roster(-1, 0));
  await s.wait(3500);
  assert.deepEqual([s.state(), ...s.socket.texts.map((m) => m.t)], ['watching', 'join', 'watch']);
});

test('frames that are not even text or bytes are ignored, and a bad map says so', async (t) => {
  const s = visit(t);
  for (const data of [null, undefined, 7, {}, new ArrayBuffer(0)]) s.socket.onmessage({ data });
  assert.deepEqual(s.events, [['open', undefined]]);
  await s.socket.sayMap({ t: 'map', sectors: [{}], spawns: [] });
  assert.equal(s.core.status().closure.reason, 'the server sent a map that cannot be read');
});

test('the same map after a drop is the same level', async (t) => {
  const s = visit(t);
  await s.socket.sayMap(FIELD);
  s.socket.say(roster(0, 0));
  const { level } = s.core.update();
  s.socket.onclose({ code: 1006 });
  await s.wait(250);
  s.socket.onopen();
  await s.socket.sayMap(FIELD);
  s.socket.say(roster(0, 0));
  assert.equal(s.core.update().level, level);
});

test('after destroy nothing is left of the room', async (t) => {
  const { socket, core, play } = visit(t);
  await socket.sayMap(FIELD);
  socket.say(roster(0, 0, 1));
  play(100, 60);
  assert.equal(core.aim().yaw, 0);
  socket.say({ t: '_load' });
  core.destroy();
  core.join();
  assert.equal(core.status().loading, false);
  assert.deepEqual([core.players(), core.id(), core.send('hi'), core.aim()], [[], -1, false, null]);
  assert.deepEqual(core.update(Keys.forward), {
    level: null,
    tick: NaN,
    gear: null,
    self: null,
    motion: null,
    others: [],
    actors: [],
    entities: [],
    steps: 0,
  });
  assert.deepEqual([socket.closed, core.status().state], [1000, 'closed']);
});

test('an unknown event warns, and a listener that throws stops no other', (t) => {
  const { socket, core } = visit(t);
  const warn = t.mock.method(console, 'warn', () => {});
  const error = t.mock.method(console, 'error', () => {});
  core.on('rooster', () => {})();
  assert.match(warn.mock.calls[0].arguments[0], /no event "rooster".*roster/);

  let heard;
  core.on('message', () => assert.fail('a fault of the game'));
  core.on('message', (message) => (heard = message));
  socket.say({ t: 'hit' });
  assert.deepEqual([heard, error.mock.callCount()], [{ t: 'hit' }, 1]);
});

test("the reserved types are Go's, and a game may send none of them", (t) => {
  const source = readFileSync(new URL('../../../proto/message.go', import.meta.url), 'utf8');
  const [, list] = /reservedTypes = \[\]string\{([^}]*?),?\s*\}/.exec(source);
  assert.deepEqual(RESERVED_TYPES, JSON.parse(`[${list}]`));
  const { core } = visit(t);
  for (const type of [...RESERVED_TYPES, '', '_next', 7]) {
    assert.throws(() => core.send(type), /not a valid message type/);
  }
});

test('a message that would get us closed is not sent', (t) => {
  const { socket, core } = visit(t);
  const warn = t.mock.method(console, 'warn', () => {});
  socket.say({ t: '_room', name: 'r', messageBytes: 256 });
  socket.say(roster(0, 0));
  assert.equal(core.send('chat', { text: 'e'.repeat(200) }), true);
  assert.equal(core.send('chat', { text: 'é'.repeat(200) }), false);
  assert.match(warn.mock.calls[0].arguments[0], /"chat" is 422 bytes; the limit is 256/);
});

test('a room that comes back from the past leaves nothing of its future', async (t) => {
  const s = visit(t);
  const entity = (id, tick) => ({
    t: '_entity',
    slot: id,
    tick,
    kind: 'rocket',
    id,
    at: [0, 0, 0],
  });
  await s.socket.sayMap(FIELD);
  s.socket.say({ t: 'seat', token: 'mine' }, roster(0, 0), entity(1, 0));
  s.play(1000, 60, Keys.forward);
  const { body, ack, tick } = s.socket;
  s.socket.say(entity(2, tick));
  s.play(4000, 60, Keys.forward);
  s.socket.onclose({ code: 1006 });
  await s.wait(250);

  Object.assign(s.socket, { body, ack, tick }).onopen();
  await s.socket.sayMap(FIELD);
  s.socket.say(roster(0, 0), entity(1, 0));
  await s.wait(1500);
  assert.deepEqual([s.core.update(Keys.forward).self, s.core.status().resuming], [null, true]);
  s.play(1000, 60, Keys.forward);
  const { self, entities } = s.core.update();
  assert.deepEqual([s.socket.texts[0].token, s.socket.inputs[0].seq], ['mine', ack + 1]);
  assert.deepEqual([entities.map(({ id }) => id), s.core.status().resuming], [[1], false]);
  assert.ok(Math.abs(self.z - body.z + 6) < 0.4);
  assert.equal(s.core.stats().corrections, 0);
});
