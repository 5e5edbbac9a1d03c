// The clock, between the scores that matter most.

import { write } from '../../ui/dom.js';
import { element } from '../hud.js';

/** @import {MatchState, Row, Team} from './state.js' */

export class Tally {
  #clock = element('b', 'kit-clock');
  #scores = element('div', 'kit-sides', this.#clock);
  #caption = element('p', 'kit-caption');

  element = element('div', 'kit-tally', this.#scores, this.#caption);

  /** @param {number} seconds -1 with no limit. */
  showClock(seconds) {
    const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
    write(this.#clock, seconds < 0 ? '' : time);
  }

  /** @type {(state: MatchState, viewed: Row | undefined, caption: string) => void} */
  show({ teams, players }, viewed, caption) {
    const sides = (teams.length > 0 ? teams : rivals(players, viewed)).map(sideOf);
    this.#scores.replaceChildren(...sides.slice(0, 1), this.#clock, ...sides.slice(1));
    write(this.#caption, caption);
  }
}

/**
 * The viewed player and the best of the rest.
 * @type {(players: Row[], viewed: Row | undefined) => Row[]}
 */
function rivals(players, viewed) {
  return [...new Set([viewed ?? [], players].flat())].slice(0, 2);
}

/** @param {Team} side */
function sideOf({ name, color, score }) {
  const side = element('div', 'kit-side', element('b', '', score), element('bdi', '', name));
  side.style.setProperty('--color', color);
  return side;
}
