// What covers the picture while there is no play.

import assert from 'node:assert/strict';
import test from 'node:test';
import { noticeFor } from '../client/ui/notice.js';
import { FIELD, roster, stage } from './stage.js';

test('a change of map is announced until the new one is in play', (t) => {
  const { core, socket } = stage(t);
  socket.onopen();
  socket.say(roster(0, 0), { t: '_load', bytes: 200 });
  assert.equal(noticeFor(core, false).title, 'Loading the next map…');
  socket.say(FIELD, roster(0, 0));
  assert.equal(noticeFor(core, false), null);
});

test("a limit is told in the host's words, and so is a refusal that offers no retry", (t) => {
  for (const [status, code, title] of [
    [429, 1013, 'Waiting to be let in…'],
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
