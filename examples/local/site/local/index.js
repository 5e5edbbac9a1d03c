// Rooms with no server, for the tabs of one browser. This folder stands alone.

import { LocalSocket } from './socket.js';

/**
 * @typedef {object} Rules
 * @property {number} [maxPlayers] Seats, from 1 to 255. The default is 16.
 * @property {number} [inputBurst] Inputs that a player may send ahead of the clock, from 1 to 1000. The default is 10.
 */

const MOST = { maxPlayers: 255, inputBurst: 1000 };

/** @param {unknown} value */
const show = (value) =>
  typeof value === 'string'
    ? `"${value}"`
    : typeof value === 'object' && value
      ? Object.prototype.toString.call(value)
      : String(value);

/**
 * Connects to the room of that name, which one of this origin's tabs runs. Pass the result to tinyFps
 * as its socket. The socket closes with 1001 when the page is left, and with 1011 if this tab cannot
 * run the room. An invalid argument throws.
 * @param {string} room
 * @param {Rules} [rules] They apply while this socket's tab runs the room.
 * @returns {import('tinyfps').Socket & {readonly readyState: number}}
 */
export function localSocket(room, rules = {}) {
  if (typeof room !== 'string')
    throw new TypeError(`localSocket: the room is ${show(room)}, want a string`);
  if (show(rules) !== '[object Object]')
    throw new TypeError(`localSocket: the rules are ${show(rules)}, want an object`);
  // The room checks them too, but a tab may not load it for hours.
  for (const [name, value] of Object.entries(rules)) {
    if (!Object.hasOwn(MOST, name))
      throw new TypeError(
        `localSocket: "${name}" is not a rule, want ${Object.keys(MOST).join(' or ')}`,
      );
    const most = MOST[/** @type {keyof Rules} */ (name)];
    if (value !== undefined && !(Number.isInteger(value) && value >= 1 && value <= most)) {
      throw new RangeError(
        `localSocket: rules.${name} is ${show(value)}, want a whole number from 1 to ${most}`,
      );
    }
  }
  return new LocalSocket(room, { ...rules });
}
