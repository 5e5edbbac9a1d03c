// What is held, and what that means. Every device presses and releases sources here, by name: a key's
// code such as "KeyW", "Mouse0", "Pad7", a stick's direction such as "TouchLeft", a touch button, or
// a spectator's "Tap" on the picture. bindings.js and ui/commands.js say which action each one holds.

import { callGame } from '../net/events.js';

/** @import {State} from '../api.js' */

/**
 * @typedef {object} Action
 * @property {string[]} sources Any of them holds it down.
 * @property {State[]} during The states in which it can go down.
 * @property {string} [name] A game's name for it.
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

export class Actions {
  /**
   * Newest first, so that a game's action takes a source over from one of ours.
   * @type {Action[]}
   */
  #all = [];
  /** @type {Map<string, Action>} */
  #held = new Map();
  /** The bits pressed since the last step, so that a tap between two steps still counts. */
  #tapped = 0;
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
    const namesake = action.name && this.#all.find((other) => other.name === action.name);
    if (namesake) this.#remove(namesake);
    this.#all.unshift(action);
    return () => this.#remove(action);
  }

  /** The actions that can go down now, newest first. */
  available() {
    const state = this.#state();
    return this.#all.filter((action) => action.during.includes(state));
  }

  /** @param {string} source */
  actionOf(source) {
    return this.available().find((action) => action.sources.includes(source));
  }

  /** @param {string} source */
  press(source) {
    const action = this.actionOf(source);
    if (!action || this.#held.has(source)) return;
    const wasDown = this.isDown(action);
    this.#held.set(source, action);
    this.#tapped |= action.bit ?? 0;
    if (!wasDown && action.listener) callGame(action.listener, true);
  }

  /** @param {string} source */
  release(source) {
    const action = this.#held.get(source);
    if (!action) return;
    this.#held.delete(source);
    if (!this.isDown(action) && action.listener) callGame(action.listener, false);
  }

  releaseAll() {
    for (const source of [...this.#held.keys()]) this.release(source);
    this.#tapped = 0;
  }

  /** @param {Action} action */
  isDown(action) {
    return [...this.#held.values()].includes(action);
  }

  /** The keys for the next input. */
  keys() {
    let keys = this.#tapped;
    for (const action of this.#held.values()) keys |= action.bit ?? 0;
    return keys;
  }

  /** Call this once an input has carried the keys. */
  forgetTaps() {
    this.#tapped = 0;
  }

  /** @param {Action} action */
  #remove(action) {
    for (const [source, held] of [...this.#held]) if (held === action) this.release(source);
    this.#all = this.#all.filter((other) => other !== action);
  }
}
