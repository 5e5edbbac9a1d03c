// Whose eyes the camera has, and who is drawn.

import assert from 'node:assert/strict';
import test from 'node:test';
import { Viewpoint } from '../client/ui/viewpoint.js';
import { encodeSnapshot, FIELD, roster, stage } from './stage.js';

function scene(t, options) {
  const s = stage(t, options);
  s.viewpoint = new Viewpoint(s.core);
  let tick = 0;
  /** Shows these players for long enough that the past is forgotten. Gives the ids that are drawn. */
  s.show = (...players) => {
    let frame;
    for (let n = 0; n < 60; n++, s.now += 1000 / 60) {
      s.socket.onmessage({ data: encodeSnapshot(++tick, players) });
      frame = s.core.update();
      s.viewpoint.follow(frame);
    }
    return s.viewpoint.figures(frame.others).map(({ id }) => id);
  };
  s.socket.onopen();
  return s;
}

const apart = (...ids) => ids.map((id) => ({ id, x: 5 * id }));

test('a spectator goes round the players in both directions, past those that snapshots omit', (t) => {
  const { socket, viewpoint, show } = scene(t, { watch: true });
  socket.say(roster(-1, 0, 1, 2, 3));
  show(...apart(0, 2, 3));
  const followed = [1, 1, 1, -1, -1, -1].map((direction) => {
    viewpoint.followNext(direction);
    show(...apart(0, 2, 3));
    return viewpoint.view.id;
  });
  assert.deepEqual(followed, [2, 3, 0, 3, 2, 0]);
});

test('a spectator follows the person, and not whoever has the id', (t) => {
  const { socket, core, viewpoint, show } = scene(t, { watch: true });
  /** Seats people at the ids of their places, and says who is then followed. */
  function followedAmong(...names) {
    const players = names.flatMap((name, id) => (name ? { id, name, color: '#ffffff' } : []));
    socket.say({ t: 'roster', you: -1, players });
    show(...apart(...players.map(({ id }) => id)));
    return core.players().find(({ id }) => id === viewpoint.view.id).name;
  }
  viewpoint.choose(1);
  assert.equal(followedAmong('Ann', 'Bob', 'Cy'), 'Bob');
  assert.equal(followedAmong('Ann', 'Di', 'Cy'), 'Ann'); // as after a seek past Bob's leaving
  assert.equal(followedAmong('Ed', 'Di', 'Cy'), 'Di'); // A stand-in is a person too.
  assert.equal(followedAmong('Ed', 'Di', 'Cy', 'Bob'), 'Bob');
  assert.equal(followedAmong('Ann', 'Bob', 'Cy'), 'Bob'); // and a seek back

  assert.equal(followedAmong('Player 0', 'Bob'), 'Bob');
  viewpoint.choose(0);
  assert.equal(followedAmong('', 'Bob'), 'Bob');
  assert.equal(followedAmong('Player 0', 'Bob'), 'Bob');
});

test('a spectator of an empty room may press Next', (t) => {
  const { socket, viewpoint, show } = scene(t, { watch: true });
  socket.say(roster(-1));
  viewpoint.followNext(1);
  socket.say(roster(-1, 4));
  show(...apart(4));
  assert.equal(viewpoint.view.id, 4);
});

test('hiding lasts through a reconnect, but passes to nobody who takes the id', async (t) => {
  const s = scene(t);
  s.socket.say(roster(0, 0, 1, 2, 3));
  for (const id of [1, 2, 3]) s.viewpoint.hide(id, true);
  s.socket.say(roster(0, 0, 1, 2), roster(0, 0, 1, 2, 3));
  assert.deepEqual(s.show(...apart(0, 1, 2, 3)), [3]);

  s.socket.onclose({ code: 1006 });
  await s.wait(250);
  s.socket.onopen();
  const meanwhile = roster(0, 0, 1, 2, 3);
  meanwhile.players[1].color = '#0000ff';
  meanwhile.players[2].name = 'Newcomer';
  s.socket.say(meanwhile);
  assert.deepEqual(s.show(...apart(0, 1, 2, 3)), [2, 3]);
});

test('a figure around the camera is not drawn, but can be shot', async (t) => {
  const { socket, core, viewpoint, show } = scene(t);
  await socket.sayMap(FIELD);
  socket.say(roster(0, 0, 1, 2, 3, 4));
  const crowd = [{ id: 0 }, { id: 1 }, { id: 2, z: -0.5 }, { id: 3, z: -1 }, { id: 4, y: 3 }];
  assert.deepEqual(show(...crowd), [3, 4]);
  viewpoint.noteDrawn(core.update().others);
  assert.equal(viewpoint.targets.length, 4);
});

test('waiting in a full room is no stall', async (t) => {
  const s = scene(t);
  for (let asked = 0; asked < 3; asked++) {
    s.socket.say({ t: 'full' });
    for (let ms = 0; ms < 3500; ms += 500) {
      await s.wait(500);
      assert.deepEqual([s.state(), s.core.status().stalled], ['full', false]);
    }
  }
});
