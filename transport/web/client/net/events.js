/** @import {CoreEvents, Events} from '../api.js' */

/** @type {(keyof CoreEvents)[]} */
export const CORE_EVENTS = [
  'open',
  'close',
  'roster',
  'full',
  'message',
  'respawn',
  'snapshot',
  'level',
  'recording',
  'buttons',
  'event',
];
/** @type {(keyof Events)[]} Those of a client with a picture and controls. */
export const CLIENT_EVENTS = [...CORE_EVENTS, 'fire', 'draw'];

/** @type {WeakMap<Function, Error>} Each error's stack is of where its listener was added. */
const origins = new WeakMap();

/** A client's listeners. */
export class Emitter {
  /** @type {Map<string, Set<(value: any) => void>>} */
  #listeners;

  /** @param {(keyof Events)[]} names */
  constructor(names) {
    this.#listeners = new Map(names.map((name) => [name, new Set()]));
  }

  /**
   * An unknown name only warns, so that a game written for a later release still starts.
   * @type {<E extends keyof Events>(name: E, listener: (value: Events[E]) => void) => () => void}
   */
  on(name, listener) {
    const listeners = this.#listeners.get(name);
    if (!listeners) {
      const known = [...this.#listeners.keys()].join(', ');
      console.warn(`tinyFps: there is no event "${name}"; the events are ${known}`);
    }
    if (checkListener(listener, `event "${name}"`)) listeners?.add(listener);
    return () => void listeners?.delete(listener);
  }

  /** @param {keyof Events} name */
  isHeard(name) {
    return Boolean(this.#listeners.get(name)?.size);
  }

  /** @type {<E extends keyof Events>(name: E, value: Events[E]) => void} */
  emit(name, value) {
    // Copied, since a listener may add or remove others.
    for (const listener of [...(this.#listeners.get(name) ?? [])]) callGame(listener, value);
  }
}

/**
 * Says whether a listener can be called, and reports one that cannot. It does so now, while the
 * game's line is on the stack.
 * @type {(listener: unknown, of: string) => boolean}
 */
export function checkListener(listener, of) {
  if (typeof listener !== 'function') {
    report(new TypeError(`tinyFps: the listener of ${of} is ${typeof listener}, want a function`));
    return false;
  }
  origins.set(listener, new Error(`tinyFps: the listener of ${of} threw`));
  return true;
}

/**
 * Calls a game's code, whose faults must not stop play.
 * @type {<T>(listener: (value: T) => void, value: T) => void}
 */
export function callGame(listener, value) {
  try {
    listener(value);
  } catch (thrown) {
    // A thrown string has no stack, so the best place to give is that of the listener.
    const origin = typeof thrown === 'object' ? undefined : origins.get(listener);
    report(origin ? Object.assign(origin, { message: String(thrown), cause: thrown }) : thrown);
  }
}

/** @param {unknown} error */
export function report(error) {
  if ('reportError' in globalThis) reportError(error);
  else console.error(error); // Node
}
