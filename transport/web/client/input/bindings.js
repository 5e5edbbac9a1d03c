// The actions that become an input's keys: running and jumping, and a game's own.

import { BACK, FORWARD, JUMP, LEFT, RIGHT, SPARE_BITS } from '../net/proto/input.js';

/** @import {Binding} from '../api.js' */
/** @import {Action} from './actions.js' */

/** @param {number} button */
export const padSource = (button) => `Pad${button}`;

export const PAD = {
  a: padSource(0),
  b: padSource(1),
  y: padSource(3),
  leftBumper: padSource(4),
  rightBumper: padSource(5),
  rightTrigger: padSource(7),
  start: padSource(9),
  leftStick: padSource(10),
  up: padSource(12),
  down: padSource(13),
  left: padSource(14),
  right: padSource(15),
};

/** Each client has its own, since keymap.js changes their sources. The names are for the player. */
export function movementActions() {
  return {
    Forward: held(FORWARD, ['KeyW', 'ArrowUp', PAD.up]),
    Back: held(BACK, ['KeyS', 'ArrowDown', PAD.down]),
    Left: held(LEFT, ['KeyA', 'ArrowLeft', PAD.left]),
    Right: held(RIGHT, ['KeyD', 'ArrowRight', PAD.right]),
    Jump: withButton(held(JUMP, ['Space', PAD.a]), { label: 'Jump', place: 'jump' }),
    // It has no bit: where players cannot sprint, that one is the game's.
    Sprint: held(0, ['ShiftLeft', 'ShiftRight', PAD.leftStick, 'TouchSprint']),
  };
}
export const MOVEMENT_BITS = FORWARD | BACK | LEFT | RIGHT | JUMP;

/** @type {(bit: number, sources: string[]) => Action} */
export function held(bit, sources) {
  // A key that goes down while the link is away counts when it is back.
  return { bit, sources, during: ['playing', 'connecting', 'reconnecting'] };
}

/**
 * The same action, with a button on a touch screen as one more source.
 * @type {(action: Action, button: Omit<import('./actions.js').TouchButton, 'source'>) => Action}
 */
export function withButton(action, button) {
  const source = `Button ${action.name ?? action.bit} ${button.label}`;
  return { ...action, sources: [...action.sources, source], button: { ...button, source } };
}

/**
 * Checks what a game gave to client.action.
 * @type {(name: string, binding: Binding, listener?: (down: boolean) => void) => Action}
 */
export function gameAction(name, binding, listener) {
  if (typeof name !== 'string' || !name) throw new TypeError('tinyFps: an action needs a name');
  /** @param {string} problem */
  const fault = (problem) => new TypeError(`tinyFps: action "${name}": ${problem}`);
  const { key = [], pad = [], touch, bit, hint, ...unknown } = binding ?? {};
  const keys = [key].flat();
  const buttons = [pad].flat();

  const [stray] = Object.keys(unknown);
  if (stray) throw fault(`"${stray}" is not one of key, pad, touch, bit and hint`);
  if (!keys.every(isKeyCode))
    throw fault(`key is ${JSON.stringify(key)}, want a code such as "KeyE"`);
  if (!buttons.every(isPadButton)) throw fault(`pad is ${JSON.stringify(pad)}, want 0 to 16`);
  if (touch !== undefined && typeof touch !== 'string') throw fault('touch must be a string');
  if (hint !== undefined && typeof hint !== 'string') throw fault('hint must be a string');
  if (bit !== undefined && !SPARE_BITS.includes(bit))
    throw fault(`bit is ${bit}, want 32, 64 or 128`);
  if (listener && typeof listener !== 'function') throw fault('the listener must be a function');

  const sources = [...keys, ...buttons.map(padSource)];
  // A spectator or a player with no link sends no inputs, but may well want a scoreboard or chat.
  /** @type {Action} */
  const action = {
    name,
    sources,
    bit,
    hint: hint && keys.length > 0 ? hintOf(keys[0], hint) : '',
    listener,
    during: bit ? ['playing'] : ['playing', 'watching', 'reconnecting'],
  };
  return touch ? withButton(action, { label: touch, place: 'row' }) : action;
}

/** @type {(code: string, hint: string) => string} */
function hintOf(code, hint) {
  return `${code.replace(/^(Key|Digit)/, '')}: ${hint[0].toUpperCase()}${hint.slice(1)}`;
}

/**
 * Catches the usual slip, which is "e" or "E" for "KeyE".
 * @param {unknown} key
 */
function isKeyCode(key) {
  return typeof key === 'string' && /^[A-Z]\w+$/.test(key);
}

/** @param {number} button */
function isPadButton(button) {
  return Number.isInteger(button) && button >= 0 && button <= 16;
}
