import assert from 'node:assert/strict';
import test from 'node:test';
import { Cues } from '../client/net/interp/events.js';
import { HALL } from '../client/net/level/hall.js';
import { Level } from '../client/net/level/level.js';
import { noExtras } from '../client/net/proto/extras.js';
import { Ledger } from '../client/net/rules/ledger.js';
import { Play } from '../client/net/rules/play.js';
import { newEvents, readGear } from '../client/net/rules/wire.js';
import { World } from '../client/net/world.js';

test('gear is null, and not all zeros, until a snapshot has brought it', () => {
  const world = new World({ Cues, Ledger, Play, newEvents, readGear });
  world.rules = { module: '', fields: [{ name: 'Alive', type: 'bool' }] };
  world.takeRoster(0, [{ id: 0, name: 'Ann', color: '#fff' }], new Level(HALL));
  assert.equal(world.gear(), null);

  const ann = { id: 0, x: 2, y: 0, z: 2, vy: 0, yaw: 0, pitch: 0, ground: true, ack: 0 };
  world.takeSnapshot({ tick: 1, compact: true, players: [ann], extras: noExtras() }, 0);
  assert.deepEqual(world.gear(), { Alive: false });
});
