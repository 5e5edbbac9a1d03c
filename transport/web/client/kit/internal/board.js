// The scoreboard. A key or a gamepad holds it open, a finger opens and closes it, and the results
// of a round open it by themselves.

import { write } from '../../ui/dom.js';
import { element, nameOf } from '../hud.js';
import { button, isTouch } from './widgets.js';

/** @import {Binding, Client} from '../../api.js' */
/** @import {Chat} from './chat.js' */
/** @import {MatchState, Row, Team} from './state.js' */

/** The d-pad's buttons, in the order of the phrases that they say. */
const DIRECTIONS = [
  { pad: 12, arrow: '↑' },
  { pad: 15, arrow: '→' },
  { pad: 13, arrow: '↓' },
  { pad: 14, arrow: '←' },
];

export class Board {
  #client;
  #title = element('h1', '');
  #tables = element('div', 'kit-tables');
  #head = element('header', '', this.#title);
  /** @type {{binding: Binding, run: () => void}[]} The controls that it has while it is held. */
  #controls = [
    { binding: { key: 'PageUp', pad: 4 }, run: () => this.#turnPage(-1) },
    { binding: { key: 'PageDown', pad: 5 }, run: () => this.#turnPage(1) },
  ];
  /** @type {(() => void)[]} What removes each of those. Empty unless it is held. */
  #removers = [];
  /** Whether a finger or the results have opened it. */
  #staysOpen = false;
  /** @type {{state: MatchState, viewedId: number} | undefined} */
  #shown;

  element = element('section', 'kit-board', this.#head, this.#tables);

  /**
   * @param {Client} client
   * @param {Binding} binding
   */
  constructor(client, binding) {
    this.#client = client;
    Object.assign(this.element, { ariaLabel: 'Scores', hidden: true });
    this.#head.append(button('Close', () => this.#stayOpen(false)));
    client.action('scores', binding, (down) => {
      if (down && isTouch(client)) this.#stayOpen(true);
      else this.#hold(down);
    });
  }

  /**
   * Offers chat to fingers, whose buttons the board hides, and phrases to a gamepad.
   * @type {(chat: Chat, phrases: string[]) => void}
   */
  offerChat(chat, phrases) {
    this.#title.after(button('Chat', () => chat.open()));
    const legend = this.element.appendChild(element('footer', ''));
    phrases.slice(0, DIRECTIONS.length).forEach((phrase, i) => {
      const { pad, arrow } = DIRECTIONS[i];
      legend.append(element('span', '', `${arrow} ${phrase}`));
      this.#controls.push({ binding: { pad }, run: () => chat.say(phrase) });
    });
  }

  /** @type {(state: MatchState, viewedId: number) => void} */
  show(state, viewedId) {
    const { result, map } = state;
    if (Boolean(result) !== Boolean(this.#shown?.state.result)) this.#staysOpen = Boolean(result);
    this.#shown = { state, viewedId };
    write(this.#title, result?.title || map || 'Scores');
    this.#refresh();
  }

  /** @param {boolean} open */
  #stayOpen(open) {
    this.#staysOpen = open;
    this.#refresh();
  }

  /** @param {boolean} down */
  #hold(down) {
    const wasHeld = this.#removers.length > 0;
    for (const remove of this.#removers.splice(0)) remove();
    for (const [i, { binding, run }] of down ? this.#controls.entries() : []) {
      this.#removers.push(this.#client.action(`scores ${i}`, binding, (down) => down && run()));
    }
    if (wasHeld) this.#staysOpen = Boolean(this.#shown?.state.result);
    this.#refresh();
  }

  /** @param {1 | -1} by */
  #turnPage(by) {
    this.#tables.scrollTop += 0.8 * by * this.#tables.clientHeight;
  }

  #refresh() {
    const wasHidden = this.element.hidden;
    this.element.hidden = !this.#staysOpen && this.#removers.length === 0;
    if (this.element.hidden || !this.#shown) return;
    this.#tables.replaceChildren(...tablesOf(this.#shown.state, this.#shown.viewedId));
    if (wasHidden) this.#scrollToOwnRow();
  }

  /** scrollIntoView would also scroll a page that embeds the client. */
  #scrollToOwnRow() {
    const row = this.#tables.querySelector('.kit-you')?.getBoundingClientRect();
    if (row) this.#tables.scrollTop += row.bottom - this.#tables.getBoundingClientRect().bottom;
  }
}

/** @type {(state: MatchState, viewedId: number) => HTMLElement[]} */
function tablesOf({ teams, columns, players, result }, viewedId) {
  /** @type {(rows: Row[], team?: Team) => HTMLElement} */
  function tableOf(rows, team) {
    const titles = [team ? `${team.name} · ${team.score}` : 'Player', 'Score', ...columns];
    const head = element('tr', '', ...titles.map((title) => element('th', '', title)));
    const table = element('table', '', head, ...rows.map((row) => rowOf(row, viewedId)));
    if (team) table.style.setProperty('--color', team.color);
    return table;
  }
  const rows = result?.players ?? players;
  if (teams.length === 0) return [tableOf(rows)];
  return teams.map((team, i) => {
    const members = rows.filter((row) => row.team === i);
    return tableOf(members, team);
  });
}

/** @type {(row: Row, viewedId: number) => HTMLElement} */
function rowOf(row, viewedId) {
  const { id, score, stats, bot, dead, away } = row;
  const notes = [bot && 'bot', away && 'away', id < 0 && 'left'].filter(Boolean);
  const who = element('td', '', nameOf(row), element('small', '', notes.join(' ')));
  const figures = [score, ...stats].map((n) => element('td', '', n));
  const line = element('tr', 'kit-row', who, ...figures);
  line.classList.toggle('kit-you', id >= 0 && id === viewedId);
  line.classList.toggle('kit-out', Boolean(dead || away));
  return line;
}
