// The line that says what the player can do, in the words of the device in hand.

import { append } from './dom.js';
import { inLine } from './notice.js';

/** @import {Core} from '../api.js' */
/** @import {Situation} from './overlay.js' */

/** @typedef {{text: string, extra?: boolean}} Phrase An extra one is left out where space is short. */

const REFUSAL_MS = 3000;
const TOUCH_HINT_MS = 6000;

/** On a touch screen the buttons speak for themselves. */
const SPECTATOR_KEYS = {
  mouse: { next: 'Click for the next player', seat: 'Enter to take a seat' },
  pad: { next: 'A for the next player', seat: 'Y to take a seat' },
  touch: { next: '', seat: '' },
};

export class Hint {
  #core;
  #element;
  #shown = '';
  #refusedAt = -Infinity;
  /** @type {number | undefined} */
  #firstPlayedAt;

  /**
   * @param {ShadowRoot} root
   * @param {Core} core
   */
  constructor(root, core) {
    this.#core = core;
    this.#element = append(root, 'div', { className: 'fps-hint' });
    core.on('full', () => {
      if (core.status().state === 'watching') this.#refusedAt = performance.now();
    });
  }

  /** @param {Situation} situation */
  update(situation) {
    const phrases = this.#phrases(situation).filter(({ text }) => text);
    const summary = phrases.map(({ text }) => text).join();
    if (summary === this.#shown) return;
    this.#shown = summary;
    this.#element.replaceChildren();
    for (const { text, extra } of phrases) {
      append(this.#element, 'span', { textContent: text, className: extra ? 'fps-extra' : '' });
    }
  }

  /** @type {(situation: Situation) => Phrase[]} */
  #phrases(situation) {
    const { state, stalled } = this.#core.status();
    if (situation.isReplay || (state !== 'playing' && state !== 'watching')) return [];
    if (stalled) return [{ text: 'Waiting for the host…' }];
    return state === 'playing' ? this.#forPlayer(situation) : this.#forSpectator(situation);
  }

  /** @type {(situation: Situation) => Phrase[]} */
  #forPlayer({ device, hasMouse, canSprint }) {
    this.#firstPlayedAt ??= performance.now();
    if (device === 'touch' && performance.now() - this.#firstPlayedAt < TOUCH_HINT_MS) {
      const run = canSprint ? 'Left thumb to run, further to sprint' : 'Left thumb to run';
      return [{ text: run }, { text: 'Right thumb to look' }];
    }
    if (device !== 'mouse' || hasMouse) return [];
    return [
      { text: 'Click to look around' },
      { text: 'WASD to run', extra: true },
      { text: 'Space to jump', extra: true },
      { text: canSprint ? 'Shift to sprint' : '', extra: true },
      { text: 'O for settings', extra: true },
      { text: 'N for the network', extra: true },
    ];
  }

  /** @type {(situation: Situation) => Phrase[]} */
  #forSpectator({ device, viewedId }) {
    const { next, seat } = SPECTATOR_KEYS[device];
    const viewed = this.#core.players().find((member) => member.id === viewedId);
    const refused = performance.now() - this.#refusedAt < REFUSAL_MS;
    const { place } = this.#core.status();
    const seating = { text: refused ? 'No seat is free' : seat };
    if (place) seating.text = inLine(place);
    if (!viewed) return [{ text: 'Nobody is here yet' }, seating];
    return [{ text: `Watching ${isolate(viewed.name)}` }, { text: next, extra: true }, seating];
  }
}

/**
 * Keeps a right-to-left name from reordering the words around it, as a <bdi> does.
 * @param {string} name
 */
function isolate(name) {
  return `\u2068${name}\u2069`;
}
