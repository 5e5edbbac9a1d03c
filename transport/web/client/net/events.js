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
];
/** @type {(keyof Events)[]} Those of a client with a picture and controls. */
export const CLIENT_EVENTS = [...CORE_EVENTS, 'fire', 'draw'];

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
    listeners?.add(listener);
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
 * Calls a game's code, whose faults must not stop play.
 * @type {<T>(listener: (value: T) => void, value: T) => void}
 */
export function callGame(listener, value) {
  try {
    listener(value);
  } catch (error) {
    report(error);
  }
}

/** @param {unknown} error */
export function report(error) {
  if ('reportError' in globalThis) reportError(error);
  else console.error(error); // Node
}
