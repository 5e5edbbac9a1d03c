import assert from 'node:assert/strict';
import test from 'node:test';
import { Keys } from '../client/connect.js';
import { Actions } from '../client/input/actions.js';
import { gameAction, MOVEMENT } from '../client/input/bindings.js';
import { Gamepads } from '../client/input/gamepad.js';
import { settings } from '../client/input/settings.js';
import { tilt } from '../client/input/stick.js';

function controls(state = () => 'playing') {
  const actions = new Actions(state);
  for (const action of MOVEMENT) actions.add(action);
  const heard = [];
  const bind = (name, binding) =>
    actions.add(gameAction(name, binding, (down) => heard.push(down)));
  /** The keys of the next input. */
  function step() {
    const keys = actions.keys();
    actions.forgetTaps();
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
    [{ touch: true }, /touch must be a label/],
    [{ bit: 16 }, /bit is 16, want 32, 64 or 128/],
  ]) {
    assert.throws(() => gameAction('use', binding), message);
  }
  assert.throws(() => gameAction({ key: 'KeyE' }), /needs a name/);
});

test('a stick has eight directions of 45° and a dead zone', () => {
  const { forward, back, left, right } = Keys;
  const clockwise = [
    forward,
    forward | right,
    right,
    back | right,
    back,
    back | left,
    left,
    forward | left,
  ];
  const { actions, step } = controls();
  for (let degrees = 1; degrees < 360; degrees += 3) {
    const radians = (degrees * Math.PI) / 180;
    tilt(actions, 'Pad', 0.5 * Math.sin(radians), -0.5 * Math.cos(radians));
    assert.equal(step(), clockwise[Math.round(degrees / 45) % 8], `${degrees}°`);
  }
  tilt(actions, 'Pad', 0.2, 0.2);
  assert.equal(step(), 0);
});

const CENTRED = [0, 0, 0, 0];

function withPad() {
  const c = { ...controls(), turned: 0 };
  const pads = new Gamepads({ actions: c.actions, look: (right) => (c.turned += right), use() {} });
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
