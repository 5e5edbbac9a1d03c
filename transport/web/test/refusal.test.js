import assert from 'node:assert/strict';
import test from 'node:test';
import { stage } from './stage.js';

function refuse(s, status, text, code) {
  s.socket.onopen();
  s.socket.say({ t: '_refused', status, text });
  s.socket.onclose({ code, reason: text.slice(0, 123) });
}

test('a refusal is told whole, and is not tried again', async (t) => {
  const s = stage(t);
  assert.equal(s.socket.url, 'ws://game.test/a?ticket=t&_explain');
  const reason = 'the ticket has expired. '.repeat(10);
  refuse(s, 401, reason, 1008);
  assert.deepEqual(s.events.at(-1), ['close', { code: 1008, reason, retry: false, status: 401 }]);
  await s.wait(60000);
  assert.deepEqual([s.state(), s.sockets.length, s.probes], ['closed', 1, []]);
});

test('a refusal for now is tried again after 2 s, and its words do not outlast it', async (t) => {
  const s = stage(t);
  refuse(s, 429, 'too many', 1013);
  await s.wait(2000);
  assert.deepEqual([s.core.status().closure.status, s.sockets.length], [429, 1]);
  await s.wait(300);
  s.sockets[1].onclose({ code: 1006 });
  assert.deepEqual(s.core.status().closure, { code: 1006, reason: '', retry: true });
});
