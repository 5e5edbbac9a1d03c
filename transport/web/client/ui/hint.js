// The line that says what the player can do, in the words of the device in hand.

import { append } from './dom.js';
import { inLine } from './notice.js';

/** @import {Core} from '../api.js' */
/** @import {Device} from '../input/controls.js' */
/** @import {Parts} from './mount.js' */

/**
 * An extra phrase is left out where space is short, and an urgent one makes the line a warning.
 * @typedef {{text: string, extra?: boolean, urgent?: boolean}} Phrase
 */

const REFUSAL_MS = 3000;
const TOUCH_HINT_MS = 6000;
const PAD_HINT_MS = 10000;
const IDLE_WARNING = 'The room is full and you are idle. Move to keep your seat.';

/** On a touch screen the buttons speak for themselves. */
const SPECTATOR_KEYS = {
  mouse: { next: 'Click: Next player', seat: 'Enter: Take a seat' },
  pad: { next: 'A: Next player', seat: 'Y: Take a seat' },
  touch: { next: '', seat: '' },
};

export class Hint {
  #core;
  #element;
  #shown = '';
  #refusedAt = -Infinity;
  /** @type {Partial<Record<Device, number>>} */
  #firstPlayedAt = {};

  /**
   * @param {ShadowRoot} root
   * @param {HTMLElement} hud Is told the hint's height, which grows with a game's buttons.
   * @param {Core} core
   */
  constructor(root, hud, core) {
    this.#core = core;
    this.#element = append(root, 'div', { className: 'fps-hint' });
    new ResizeObserver(([{ contentRect }]) => {
      hud.style.setProperty('--fps-hint', `${contentRect.height}px`);
    }).observe(this.#element);
    core.on('full', () => {
      if (core.status().state === 'watching') this.#refusedAt = performance.now();
    });
  }

  /** @param {Parts} parts */
  update(parts) {
    const phrases = this.#phrases(parts).filter(({ text }) => text);
    const summary = phrases.map(({ text }) => text).join();
    if (summary === this.#shown) return;
    this.#shown = summary;
    this.#element.role = phrases.some(({ urgent }) => urgent) ? 'alert' : null;
    this.#element.replaceChildren();
    for (const { text, extra } of phrases) {
      append(this.#element, 'span', { textContent: text, className: extra ? 'fps-extra' : '' });
    }
  }

  /** @type {(parts: Parts) => Phrase[]} */
  #phrases(parts) {
    const { state, stalled, idle, buffering } = this.#core.status();
    if (parts.playback || buffering || (state !== 'playing' && state !== 'watching')) return [];
    if (stalled) return [{ text: 'Waiting for the server…' }];
    if (idle) return [{ text: IDLE_WARNING, urgent: true }];
    return state === 'playing' ? this.#forPlayer(parts) : this.#forSpectator(parts);
  }

  /** @type {(parts: Parts) => Phrase[]} */
  #forPlayer({ controls }) {
    const { actions, device, focus, keymap, canSprint, dragsToLook } = controls;
    if (controls.menu) delete this.#firstPlayedAt.pad; // The settings may change its buttons.
    const played = performance.now() - (this.#firstPlayedAt[device] ??= performance.now());
    if (device === 'pad' && keymap && played < PAD_HINT_MS) {
      return keymap.phrases('pad', canSprint).map((text) => ({ text, extra: true }));
    }
    if (device === 'touch' && played < TOUCH_HINT_MS) {
      const run = canSprint ? 'Left thumb: Run (push further to sprint)' : 'Left thumb: Run';
      return [{ text: run }, { text: 'Right thumb: Look' }];
    }
    if (device !== 'mouse' || focus.hasMouse) return [];
    const usual = ['WASD: Run', 'Space: Jump', canSprint ? 'Shift: Sprint' : ''];
    const commands = ['O', 'N'].map((key) => {
      const purpose = actions.actionOf(`Key${key}`)?.purpose;
      return purpose ? `${key}: ${purpose}` : '';
    });
    const extras = [
      ...(keymap?.phrases('key', canSprint) ?? usual),
      ...hintsOf(actions),
      ...commands,
    ];
    return [
      { text: dragsToLook ? 'Drag to look around' : 'Click to look around' },
      ...extras.map((text) => ({ text, extra: true })),
    ];
  }

  /** @type {(parts: Parts) => Phrase[]} */
  #forSpectator({ controls, viewpoint }) {
    const { next, seat } = SPECTATOR_KEYS[controls.device];
    const viewed = this.#core.players().find((member) => member.id === viewpoint.view.id);
    const refused = performance.now() - this.#refusedAt < REFUSAL_MS;
    const { place, delay } = this.#core.status();
    const late = { text: delay ? `Delayed ${delay} s` : '' };
    const seating = { text: refused ? 'No seat is free' : seat };
    if (place) seating.text = inLine(place);
    if (!viewed) return [{ text: 'Nobody is here yet' }, late, seating];
    return [
      { text: `Watching ${isolate(viewed.name)}` },
      late,
      { text: next, extra: true },
      ...(controls.device === 'mouse' ? hintsOf(controls.actions) : []).map((text) => ({
        text,
        extra: true,
      })),
      seating,
    ];
  }
}

/**
 * Those of a game's actions, the oldest first.
 * @param {Parts['controls']['actions']} actions
 */
function hintsOf(actions) {
  return actions
    .available()
    .map(({ hint = '' }) => hint)
    .reverse();
}

/**
 * Keeps a right-to-left name from reordering the words around it, as a <bdi> does.
 * @param {string} name
 */
function isolate(name) {
  return `\u2068${name}\u2069`;
}
