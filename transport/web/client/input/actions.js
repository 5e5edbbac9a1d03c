// What is held, and what that means. Every device presses and releases sources here, by name: a key's
// code such as "KeyW", "Mouse0", "Pad7", a touch button, or a spectator's "Tap" on the picture.
// bindings.js, keymap.js and ui/commands.js say which action each one holds.

import { callGame } from '../net/events.js';

/** @import {State} from '../api.js' */

/**
 * @typedef {object} Action
 * @property {string[]} sources Any of them holds it down.
 * @property {State[]} during The states in which it can go down.
 * @property {string} [name] What game.js calls it.
 * @property {string} [declared] What the game's rules call it. An action of game.js with that name
 *   is one with it.
 * @property {string} [purpose] What the hint and the settings call one of our commands.
 * @property {string} [hint] What the line of hints says of one of game.js.
 * @property {number} [bit] What it sets in the keys of an input.
 * @property {(down: boolean) => void} [listener]
 * @property {TouchButton} [button]
 */

/**
 * @typedef {object} TouchButton
 * @property {string} label
 * @property {string} source
 * @property {'jump' | 'fire' | 'row'} place
 * @property {() => boolean} [wanted] Whether to show it; always, if this is missing.
 */

/** @type {State[]} */
export const ALWAYS = ['connecting', 'reconnecting', 'full', 'playing', 'watching', 'closed'];

/**
 * An action that does one thing as it goes down.
 * @type {(during: State[], sources: string[], run: () => void) => Action}
 */
export function command(during, sources, run) {
  return { during, sources, listener: (down) => down && run() };
}

/** Presses beyond these would reach the game too late to be wanted. */
const MAX_WAITING = 3;

export class Actions {
  /**
   * In the order in which they get a source: those of game.js, those that move the player or are
   * the rules' buttons, and our commands. Within each the newest is first. A change makes a new array.
   * @type {Action[]}
   */
  all = [];
  /** @type {Map<string, Action>} */
  #held = new Map();
  /**
   * By bit, the presses that no input has carried yet, so that a tap between two steps still counts.
   * @type {Map<number, number>}
   */
  #waiting = new Map();
  /** The keys of the last input. */
  #sent = 0;
  #state;

  /** @param {() => State} state */
  constructor(state) {
    this.#state = state;
  }

  /**
   * Adds an action, in place of any with its name. Returns what removes it.
   * @param {Action} action
   */
  add(action) {
    const namesake = action.name && this.all.find((other) => other.name === action.name);
    if (namesake) this.#remove(namesake);
    this.all = [action, ...this.all].sort((a, b) => rankOf(a) - rankOf(b));
    return () => this.#remove(action);
  }

  /** The actions that can go down now. */
  available() {
    const state = this.#state();
    return this.all.filter((action) => action.during.includes(state));
  }

  /** @param {string} source */
  actionOf(source) {
    const available = this.available();
    const action = available.find(({ sources }) => sources.includes(source));
    return available.find(({ declared }) => declared && declared === action?.name) ?? action;
  }

  /** @param {string} source */
  press(source) {
    const action = this.actionOf(source);
    if (!action || this.#held.has(source)) return;
    const wasDown = this.isDown(action);
    this.#held.set(source, action);
    if (wasDown) return;
    const { bit } = action;
    if (bit) this.#waiting.set(bit, Math.min((this.#waiting.get(bit) ?? 0) + 1, MAX_WAITING));
    this.#tell(action, true);
  }

  /** @param {string} source */
  release(source) {
    const action = this.#held.get(source);
    if (!action) return;
    this.#held.delete(source);
    if (!this.isDown(action)) this.#tell(action, false);
  }

  releaseAll() {
    for (const source of [...this.#held.keys()]) this.release(source);
    this.forgetTaps();
  }

  /** @param {Action} action */
  isDown(action) {
    return [...this.#held.values()].includes(action);
  }

  /** The keys for the next input. A bit that the last one had goes up first, if it was pressed anew. */
  keys() {
    let keys = 0;
    for (const action of this.#held.values()) keys |= action.bit ?? 0;
    for (const bit of this.#waiting.keys()) keys = this.#sent & bit ? keys & ~bit : keys | bit;
    return keys >>> 0;
  }

  /**
   * Call this once an input has carried the keys.
   * @param {number} keys
   */
  noteSent(keys) {
    this.#sent = keys;
    for (const [bit, presses] of this.#waiting) {
      if (!(keys & bit)) continue;
      if (presses > 1) this.#waiting.set(bit, presses - 1);
      else this.#waiting.delete(bit);
    }
  }

  forgetTaps() {
    this.#waiting.clear();
  }

  /** @type {(action: Action, down: boolean) => void} */
  #tell(action, down) {
    const heard = action.declared ? this.all.find(({ name }) => name === action.declared) : action;
    if (heard?.listener) callGame(heard.listener, down);
  }

  /** @param {Action} action */
  #remove(action) {
    for (const [source, held] of [...this.#held]) if (held === action) this.release(source);
    this.all = this.all.filter((other) => other !== action);
  }
}

/** @param {Action} action */
function rankOf({ name, bit }) {
  if (name) return 0;
  return bit === undefined ? 2 : 1;
}
