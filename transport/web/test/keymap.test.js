import assert from 'node:assert/strict';
import test from 'node:test';
import { Keys } from '../client/connect.js';
import { Actions, ALWAYS, command } from '../client/input/actions.js';
import { gameAction, movementActions } from '../client/input/bindings.js';
import { Keymap, labelOf } from '../client/input/keymap.js';
import { settings } from '../client/input/settings.js';

const FIRST = 256;

/** The controls of a game that declares these buttons. */
function game(t, ...declared) {
  t.after(() => (settings.bindings = {}));
  const actions = new Actions(() => 'playing');
  const movement = movementActions();
  for (const action of Object.values(movement)) actions.add(action);
  actions.add(command(ALWAYS, ['KeyO', 'Pad9'], () => {}));
  const buttons = declared.map((button, i) => ({ ...button, bit: FIRST * 2 ** i }));
  const keymap = new Keymap(actions, movement);
  const update = () => keymap.update(buttons);
  update();
  const control = (name) => keymap.controls.find((each) => each.name === name);
  return {
    actions,
    keymap,
    update,
    rebind: (name, kind, source) => keymap.rebind(control(name), kind, source)?.name,
    bound: (name) => [...control(name).bound.key, ...control(name).bound.pad].map(labelOf).join(),
    /** The keys that a tap sends. */
    tap(source) {
      actions.press(source);
      actions.release(source);
      const keys = actions.keys();
      actions.forgetTaps();
      return keys;
    },
  };
}

test('buttons are bound as declared, or to what is free, and take a source over from ours', (t) => {
  const { bound, tap, actions } = game(
    t,
    { name: 'Any' },
    { name: 'Use', key: 'KeyE  Mouse2', pad: 'X LT', touch: '-' },
    { name: 'Fly', key: 'Space KeyO', pad: '-', touch: 'Up' },
  );
  const all = ['Any', 'Use', 'Fly', 'Jump'].map(bound);
  assert.deepEqual(all, ['Q,Y', 'E,Right click,X,LT', 'Space,O', 'A']);
  assert.deepEqual(['KeyQ', 'Pad6', 'Space', 'KeyO', 'Pad0'].map(tap), [256, 512, 1024, 1024, 16]);
  const labels = actions.available().flatMap(({ button }) => button?.label ?? []);
  assert.deepEqual(labels, ['Any', 'Up', 'Jump']);
});

test('each of 24 buttons gets a key of its own, and the last has the top bit', (t) => {
  const names = Array.from({ length: 24 }, (_, i) => ({ name: `b${i}` }));
  const { keymap, tap } = game(t, ...names);
  const keys = keymap.controls.slice(0, 24).map(({ bound }) => tap(bound.key[0]));
  assert.deepEqual(
    keys,
    names.map((_, i) => 2 ** (8 + i)),
  );
});

test('game.js hears a button by its name, and keeps the keys of its other actions', (t) => {
  const { actions, update, tap, bound, keymap } = game(t, { name: 'Dash' });
  const heard = [];
  actions.add(gameAction('Dash', { key: 'KeyZ' }, (down) => heard.push(down)));
  actions.add(gameAction('chat', { key: 'KeyE' }, () => {}));
  update();
  assert.equal(bound('Dash'), 'Q,X');
  assert.deepEqual(['KeyQ', 'KeyZ', 'KeyE'].map(tap), [FIRST, FIRST, 0]);
  assert.deepEqual(heard, [true, false, true, false]);
  assert.equal(keymap.keeperOf('KeyE').name, 'chat');
  assert.ok(keymap.keeperOf('Pad9'), 'a gamepad can always reach the settings');
});

test('a source that is rebound leaves its old control, which is not left with none', (t) => {
  const { rebind, bound, tap, keymap } = game(t, { name: 'Dash' }, { name: 'Use' });
  assert.equal(rebind('Dash', 'key', 'Space'), 'Jump');
  assert.equal(rebind('Use', 'key', 'ArrowUp'), 'Forward');
  assert.equal(rebind('Use', 'pad', null), undefined);
  assert.deepEqual(['Dash', 'Jump', 'Use', 'Forward'].map(bound), ['Space,X', 'E,A', '↑', 'W,Up']);
  assert.deepEqual(['Space', 'KeyE', 'KeyQ'].map(tap), [FIRST, Keys.jump, 0]);
  assert.deepEqual(keymap.phrases('key', false), ['WASD: Run', 'E: Jump', 'Space: Dash', '↑: Use']);
  keymap.reset();
  assert.deepEqual(['Dash', 'Jump', 'Use'].map(bound), ['E,X', 'Space,A', 'Q,Y']);
});

test('choices are kept for each game apart, and damaged ones do no harm', (t) => {
  game(t, { name: 'Dash' }).rebind('Jump', 'key', 'KeyJ');
  assert.equal(game(t, { name: 'Dash' }).bound('Jump'), 'J,A');
  assert.equal(game(t, { name: 'Hook' }).bound('Jump'), 'Space,A');
  assert.equal(game(t).bound('Jump'), 'Space,A');

  const [stored] = Object.keys(settings.bindings);
  for (const damaged of [null, 7, { 'key Jump': 'KeyJ' }, { 'key Back': [{}, 'Pad0', '<b>'] }]) {
    settings.bindings = { [stored]: damaged };
    assert.equal(game(t, { name: 'Dash' }).bound('Jump'), 'Space,A');
  }
});
