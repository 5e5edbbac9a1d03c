// What covers the picture while there is no play.

import assert from 'node:assert/strict';
import test from 'node:test';
import { noticeFor } from '../client/ui/notice.js';
import { FIELD, roster, stage } from './stage.js';

test('a change of map is announced until the new one is in play', async (t) => {
  const { core, socket } = stage(t);
  socket.onopen();
  socket.say(roster(0, 0), { t: '_load', bytes: 200 });
  assert.equal(noticeFor(core, false).title, 'Loading the next map…');
  await socket.sayMap(FIELD);
  socket.say(roster(0, 0));
  assert.equal(noticeFor(core, false), null);
});

test("a limit is told in the host's words, and so is a refusal that offers no retry", (t) => {
  for (const [status, code, title] of [
    [429, 1013, 'Waiting to join…'],
    [401, 1008, 'You cannot join'],
  ]) {
    const { core, socket } = stage(t);
    socket.onopen();
    socket.say({ t: '_refused', status, text: 'not now' });
    socket.onclose({ code });
    assert.deepEqual(noticeFor(core, false), { title, detail: 'Not now' });
    t.mock.timers.reset();
  }
});

test('a spectator who waits for a delayed view is told why, and may take a seat', async (t) => {
  const { core, socket, wait } = stage(t, { watch: true });
  socket.onopen();
  socket.say({ t: '_delay', seconds: 10, buffering: true }, roster(-1));
  await wait(10000);
  assert.equal(core.status().stalled, false);
  const { title, detail, offer } = noticeFor(core, false);
  assert.equal(title, 'Spectating starts within 10 s');
  assert.match(detail, /10 s late/);

  offer.accept();
  assert.equal(socket.texts.at(-1).t, 'join');
  socket.say({ t: 'full' }, { t: '_wait', place: 2 });
  assert.match(noticeFor(core, false).detail, /number 2 in the queue/);

  socket.say({ t: '_delay', seconds: 10 }, roster(-1, 0));
  assert.equal(noticeFor(core, false), null);
});
