import assert from 'node:assert/strict';
import test from 'node:test';
import { Keys } from '../client/connect.js';
import { Actions } from '../client/input/actions.js';
import { gameAction, movementActions } from '../client/input/bindings.js';
import { Gamepads } from '../client/input/gamepad.js';
import { RestingAxes } from '../client/input/rest.js';
import { settings } from '../client/input/settings.js';
import { tiltOf } from '../client/input/stick.js';
import { toward } from '../client/net/proto/input.js';

function controls(state = () => 'playing') {
  const actions = new Actions(state);
  for (const action of Object.values(movementActions())) actions.add(action);
  const heard = [];
  const bind = (name, binding) =>
    actions.add(gameAction(name, binding, (down) => heard.push(down)));
  /** The keys of the next input. */
  function step() {
    const keys = actions.keys();
    actions.noteSent(keys);
    return keys;
  }
  return { actions, heard, bind, step };
}

test('a tap between two steps counts once', () => {
  const { actions, step } = controls();
  actions.press('Space');
  actions.release('Space');
  assert.deepEqual([step(), step()], [Keys.jump, 0]);
});

test('two quick taps are two presses, and a key that is mashed is not long behind', () => {
  const { actions, step } = controls();
  const steps = (count) => Array.from({ length: count }, () => step() / Keys.jump).join('');
  function tap(times) {
    for (let i = 0; i < times; i++) {
      actions.press('Space');
      actions.release('Space');
    }
  }
  tap(2);
  assert.equal(steps(5), '10100');
  tap(1);
  assert.equal(steps(1), '1');
  actions.press('Space');
  assert.equal(steps(3), '011');
  actions.release('Space');
  tap(50);
  assert.equal(steps(8), '01010100');
});

test("a game's action goes down with its first source and up with its last, and holds its bit", () => {
  const { actions, heard, bind, step } = controls();
  bind('dash', { key: 'ShiftLeft', pad: 4, bit: 32 });
  for (const source of ['ShiftLeft', 'ShiftLeft', 'Pad4', 'KeyW']) actions.press(source);
  actions.release('ShiftLeft');
  assert.deepEqual([heard, step(), step()], [[true], 32 | Keys.forward, 32 | Keys.forward]);
  actions.releaseAll();
  assert.deepEqual([heard, step()], [[true, false], 0]);
});

test("a game's action takes a key over, gives it back when removed, and replaces its namesake", () => {
  const { actions, heard, bind, step } = controls();
  bind('use', { key: 'KeyE' });
  const remove = bind('use', { key: 'Space' });
  actions.press('KeyE');
  actions.press('Space');
  assert.equal(step(), 0);
  remove();
  actions.press('Space');
  assert.deepEqual([heard, step()], [[true, false], Keys.jump]);
});

test('a spectator has the actions that set no bit', () => {
  const { actions, heard, bind, step } = controls(() => 'watching');
  bind('dash', { key: 'KeyQ', bit: 64 });
  bind('scores', { key: 'KeyB' });
  for (const source of ['KeyQ', 'KeyB', 'KeyW']) actions.press(source);
  assert.deepEqual([heard, step()], [[true], 0]);
});

test('a bad binding is named', () => {
  for (const [binding, message] of [
    [{ key: 'e' }, /action "use": key is "e"/],
    [{ keys: 'KeyE' }, /"keys" is not one of/],
    [{ pad: 17 }, /pad is 17/],
    [{ touch: true }, /touch must be a string/],
    [{ bit: 16 }, /bit is 16, want 32, 64 or 128/],
  ]) {
    assert.throws(() => gameAction('use', binding), message);
  }
  assert.throws(() => gameAction({ key: 'KeyE' }), /needs a name/);
});

test('a stick goes in any direction, from a standstill at its dead zone to full speed', () => {
  for (let radians = 0; radians < 2 * Math.PI; radians += 0.05) {
    const [x, y] = [Math.sin(radians), -Math.cos(radians)];
    const square = 1 / Math.max(Math.abs(x), Math.abs(y));
    const speeds = [
      [0.249, 0],
      [0.257, 0.01],
      [0.6, 0.5],
      [0.96, 1],
      [square, 1],
    ];
    for (const [amount, speed] of speeds) {
      const [forward, right] = tiltOf(x * amount, y * amount, 0.25);
      assert.ok(Math.hypot(forward + y * speed, right - x * speed) < 1e-9, `${radians} ${amount}`);
    }
  }
});

const CENTRED = [0, 0, 0, 0];

function withPad() {
  const c = { ...controls(), turned: 0 };
  const sticks = {};
  const look = (right) => (c.turned += right);
  const pads = new Gamepads({ actions: c.actions, sticks, look, use() {} }, RestingAxes);
  const { step } = c;
  c.step = () => toward({ keys: 0 }, ...sticks.pad).keys | step();
  c.read = (axes, pressed = [], ms = 16) => {
    const buttons = Array.from({ length: 17 }, (_, i) => ({ pressed: pressed.includes(i) }));
    pads.read(axes ? [{ axes, buttons }] : [], ms);
  };
  /** Holds the axes there, and returns how far that turns the view. */
  c.hold = (axes, seconds) => {
    c.turned = 0;
    for (let ms = 0; ms < seconds * 1000; ms += 16) c.read(axes);
    return c.turned;
  };
  return c;
}

test('a pad that drifts does nothing, and one that is unplugged lets go', () => {
  const pad = withPad();
  pad.read([0.15, -0.2, 0.1, 0.1]);
  assert.deepEqual([pad.step(), pad.turned], [0, 0]);
  pad.read([0, -1, 0, 0], [0]);
  assert.equal(pad.step(), Keys.forward | Keys.jump);
  pad.read(null);
  assert.equal(pad.step(), 0);
});

test('a pad turns alike at any frame rate, and finely near the centre', () => {
  const turnIn = (hz, amount) => {
    const pad = withPad();
    pad.read(CENTRED);
    for (let frame = 0; frame < hz; frame++) pad.read([0, 0, amount, 0], [], 1000 / hz);
    return pad.turned;
  };
  assert.ok(turnIn(60, 1) > 3 && Math.abs(turnIn(30, 1) - turnIn(240, 1)) < 1e-9);
  assert.ok(turnIn(60, 0.3) > 0 && turnIn(60, 0.3) < turnIn(60, 1) / 20);
});

test('a worn stick turns nothing, and the player can set the dead zone', (t) => {
  const { deadZone } = settings;
  t.after(() => (settings.deadZone = deadZone));
  const pad = withPad();
  pad.read(CENTRED);
  assert.equal(pad.hold([0, 0, 0.2, 0], 1), 0);
  settings.deadZone = 0.1;
  assert.ok(pad.hold([0, 0, 0.2, 0], 1) > 0);
  settings.deadZone = 0.5;
  assert.deepEqual([pad.hold([0.45, 0, 0.45, 0], 1), pad.step()], [0, 0]);
  assert.ok(pad.hold([0, 0, 1, 0], 1) > 3);
});

test('an axis that rests off centre moves nothing, before or after it is used', () => {
  for (const rest of [-1, 1, 0.4]) {
    const pad = withPad();
    const resting = [rest, rest, rest, rest];
    assert.deepEqual([pad.hold(resting, 1), pad.step()], [0, 0]);
    // A pedal goes through the centre, and comes back.
    for (const place of [0.5, 0.1, -0.5, -1, -0.1, 0.5]) pad.read([rest, rest, place * rest, rest]);
    assert.deepEqual([pad.hold(resting, 1), pad.step()], [0, 0]);
  }
});

test('a stick that was tilted when first seen has its whole travel once it is let go', () => {
  const pad = withPad();
  pad.hold([0, -1, 1, 0], 0.1);
  pad.hold(CENTRED, 0.3);
  assert.ok(pad.hold([0, -1, 1, 0], 1) > 3);
  assert.equal(pad.step(), Keys.forward);
});

test('a throttle that is left at its end stops turning the view, and a hand that holds a stick does not', () => {
  const pad = withPad();
  pad.read(CENTRED);
  for (let second = 0; second < 10; second++) {
    assert.ok(pad.hold([0, -1, 1, (second % 2) * 0.05], 1) > 3);
  }
  pad.hold([0, -1, 1, 0], 6);
  assert.deepEqual([pad.hold([0, -1, 1, 0], 1), pad.step()], [0, Keys.forward]);
});
