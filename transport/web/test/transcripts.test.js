// Replays the session's cases, which the Go client replays too. transport/client/transcript_test.go
// describes the format.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import test from 'node:test';
import { Keys } from '../client/connect.js';
import { encodeSnapshot, stage } from './stage.js';

const FOLDER = new URL('../../client/testdata/', import.meta.url);
const LINK_MS = 20;

const tenths = (x) => Math.round(x * 10) / 10;
const placeOf = ({ x, z }) => `${tenths(x)},${tenths(z)}`;

function parseSnapshot(text) {
  const [tick, ...fields] = text.split(' ');
  const players = fields.map((field) => {
    const [id, x, z, ack] = field.split(/[:,]/).map(Number);
    return { id, x, z, ack };
  });
  return encodeSnapshot(Number(tick), players);
}

function verbs(t) {
  let s;
  let accepted = 0;
  let version;

  const arrive = async (data) => {
    await s.wait(LINK_MS);
    s.socket.onmessage({ data });
  };

  function heard() {
    const texts = s.socket.texts.splice(0).map(({ version: said, ...fields }) => {
      version = said ?? version;
      return JSON.stringify(fields, Object.keys(fields).sort());
    });
    return texts.join(' ');
  }

  return {
    connect: (name) => void (s = stage(t, { name })),
    watch: (name) => void (s = stage(t, { name, watch: true })),
    join: () => s.core.join(),
    leave: () => s.core.destroy(),
    send(type) {
      try {
        return s.core.send(type) ? 'sent' : 'refused';
      } catch {
        return 'refused';
      }
    },
    async run(ms) {
      s.socket.inputs.length = 0;
      for (const end = s.now + parseInt(ms); s.now < end; await s.wait(10))
        s.core.update(Keys.forward);
      return s.socket.inputs.length > 0 && `from ${s.socket.inputs[0].seq}`;
    },
    wait: (ms) => s.wait(parseInt(ms)),

    async accept() {
      const end = s.now + 10000;
      while (s.sockets.length === accepted && s.now < end) await s.wait(LINK_MS);
      accepted = s.sockets.length;
      s.socket.onopen?.();
      return heard();
    },
    host: arrive,
    map: (text) => s.socket.sayMap(JSON.parse(text)),
    binary: (hex) => arrive(Uint8Array.from(Buffer.from(hex, 'hex')).buffer),
    snapshot: (text) => arrive(parseSnapshot(text)),
    close: (code) => s.socket.onclose({ code: Number(code) }),
    cut: () => s.socket.onclose({ code: 1006 }),
    mute() {}, // a page sends no pings
    heard,
    version: () => String(version),
    asked: () => new URL(s.socket.url).searchParams.get('_room'),
    hangup: () => s.sockets.findLast((socket) => socket.closed)?.closed,

    state: () => (s.state() === 'playing' ? `playing as ${s.core.id()}` : s.state()),
    room: () => s.core.room(),
    place: () => s.core.status().place,
    delay() {
      const { delay, buffering } = s.core.status();
      return buffering ? `${delay} buffering` : delay;
    },
    entities: () =>
      s.core
        .update()
        .entities.map(({ kind }) => kind)
        .join(' '),
    players: () =>
      s.core
        .players()
        .map(({ name }) => name)
        .join(' '),
    sectors: () => s.core.update().level.sectors.length,
    self: () => s.core.update().self && placeOf(s.core.update().self),
    yaw: () => String(tenths(s.core.update().self.yaw)),
    others: () =>
      s.core
        .update()
        .others.map((other) => `${other.id}:${placeOf(other)}`)
        .join(' '),
    events() {
      const frames = s.events.splice(0).filter(([name]) => name !== 'open' && name !== 'close');
      return frames.map(([name, value]) => (name === 'message' ? value.t : name)).join(' ');
    },
  };
}

const names = readdirSync(FOLDER).filter((name) => name.endsWith('.txt'));
assert.ok(names.length > 0);

for (const name of names) {
  test(name, async (t) => {
    const run = verbs(t);
    const lines = readFileSync(new URL(name, FOLDER), 'utf8').split(/\r?\n/);
    for (const [index, line] of lines.entries()) {
      if (!line || line.startsWith('#')) continue;
      const [command, want = 'none'] = line.split(' => ');
      const [verb, ...words] = command.split(' ');
      const got = String((await run[verb](words.join(' '))) || 'none');
      assert.equal(got, want, `${name}:${index + 1}: ${verb} gave ${got}, want ${want}`);
    }
  });
}
