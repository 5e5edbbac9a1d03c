import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Level } from '../client/net/level/level.js';
import { Predictor } from '../client/net/predict/predict.js';
import { noExtras } from '../client/net/proto/extras.js';
import { FORWARD } from '../client/net/proto/input.js';
import { step } from '../client/net/physics/step.js';
import { Ledger } from '../client/net/rules/ledger.js';
import { Play } from '../client/net/rules/play.js';
import { newEvents } from '../client/net/rules/wire.js';
import { player, replay } from './replay.js';

// The field of the Go tests: flat ground with one stair.
const strip = (near, far, floor) => ({
  pts: [
    [-50, far],
    [50, far],
    [50, near],
    [-50, near],
  ],
  floor,
  ceil: 9,
  ft: 0,
  wt: 0,
  ct: 0,
});
const field = new Level({
  sectors: [strip(50, -900, 0), strip(-900, -950, 0.4)],
  spawns: [[0, 0, 0]],
});

test('the predictor agrees with Go', () => {
  const p = new Predictor(field);
  replay('interp/predict/testdata/predict.json', {
    turn: (yaw, pitch) => p.turn(yaw, pitch),
    respawn: (yaw) => p.respawn(yaw),
    reconcile(tick, ...fields) {
      p.reconcile(player(fields), tick);
      return [p.corrections];
    },
    advance(now, keys) {
      const inputs = p.advance(now, keys);
      const v = p.view();
      return [
        inputs.length,
        ...inputs.map((input) => input.seq),
        ...(v ? [v.x, v.y, v.z, v.yaw, v.pitch] : []),
      ];
    },
  });
});

for (const hz of [30, 60, 144, 240]) {
  test(`five seconds at ${hz} Hz is 300 inputs and 30 m`, () => {
    const p = new Predictor(field);
    let me = player([0, 65530, 0, 0, 0, 0, 0, 0, 1]);
    let sent = 0;
    for (let frame = 0; frame <= 5 * hz; frame++) {
      p.reconcile(me, Math.floor((frame * 60) / hz));
      for (const input of p.advance((frame * 1000) / hz, FORWARD)) {
        me = { ...me, ...step(field, me, input), ack: input.seq };
        sent++;
      }
    }
    assert.ok(Math.abs(sent - 300) <= 1, `${sent} inputs`);
    assert.ok(Math.abs(p.view().z + 30) < 0.11, `${-p.view().z} m`);
    assert.equal(p.corrections, 0);
  });
}

test('no seat means no view and no inputs, and a long pause no flood', () => {
  const p = new Predictor(field);
  p.reconcile(player([0, 65535, 0, 0, 0, 0, 1, 0, 1]), 0);
  p.advance(0, 0);
  assert.deepEqual(
    p.advance(300000, 0).map((input) => input.seq),
    [0, 1, 2, 3, 4, 5, 6, 7],
  );
  p.turn(NaN, 0);
  assert.equal(p.yaw, 1);
  p.reset();
  assert.equal(p.view(), null);
  assert.deepEqual(p.advance(301000, 0), []);
});

// A restored room takes the inputs that it had banked, whose shots the player has seen already.
test('a shot of an earlier connection is not shown again', () => {
  const p = new Predictor(field);
  p.play = new Play({ Ledger, newEvents });
  const extras = { ...noExtras(), events: [0, 0, 0, 0, 0, 0, 0, 0, 0] };
  for (const [tick, shown] of [0, 1].entries()) {
    p.reconcile(player([0, 0, 0, 0, 0, 0, 0, 0, 1]), tick, extras);
    assert.equal(p.play.ledger.due.length, shown);
  }
});
