// A HUD for a game on Go's room/match: the clock and the scores, a scoreboard, a feed and chat.

import { callGame } from '../net/events.js';
import { write } from '../ui/dom.js';
import { element, flash, nameOf } from './hud.js';
import { Board } from './internal/board.js';
import { Chat } from './internal/chat.js';
import { stateOf } from './internal/state.js';
import { MATCH_CSS } from './internal/styles.js';
import { Tally } from './internal/tally.js';
import { Lines } from './internal/widgets.js';
import { onMessages } from './messages.js';

/** @import {Binding, Client} from '../api.js' */
/** @import {Child} from './hud.js' */

/** @typedef {import('./internal/state.js').MatchState} MatchState */
/** @typedef {import('./internal/state.js').Row} Row */
/** @typedef {{text: string, color?: string, id?: number}} Part One piece of a line of the feed. */

/**
 * @typedef {object} MatchOptions
 * @property {(state: MatchState) => string} [caption] Returns the text under the clock.
 * @property {(state: MatchState, left: number) => string} [banner] Returns the large text over the
 *   view, or "". left is the seconds that remain of the phase.
 * @property {Binding} [scores] The controls that open the scoreboard.
 * @property {Binding | false} [chat] The controls that open chat, or false for no chat.
 * @property {string[]} [phrases] Up to four chat phrases, which the d-pad sends while the scoreboard
 *   is held open.
 * @property {boolean} [hideDead] By default, dead and absent players are hidden. False leaves them
 *   to the game.
 */

const NEWS_MS = 2800;

/** @type {Required<MatchOptions>} */
const DEFAULTS = {
  caption: ({ round, goal }) =>
    [round && `Round ${round}`, goal && `first to ${goal}`].filter(Boolean).join(' · '),
  banner({ phase }, left) {
    if (phase === 'waiting') return 'Waiting for players';
    return phase === 'countdown' ? `Starting in ${Math.max(left, 1)}` : '';
  },
  scores: { key: 'Tab', pad: 8, touch: 'Scores', hint: 'scores' },
  chat: { key: 'KeyT', touch: 'Chat', hint: 'chat' },
  phrases: ['Hello', 'Good game', 'Thanks', 'Help!'],
  hideDead: true,
};

/**
 * Replaces the roster with a HUD for Go's room/match. Spectators and replays get all of it, but
 * cannot chat. A chat line that cannot be sent stays in the field, and the player sees the reason.
 *
 * Any rule in the game's style sheets overrides the kit's. The root has the class kit, the attribute
 * data-phase, and the classes kit-dead and kit-shielded when those apply to the viewed player. Its
 * parts have the classes kit-tally (with kit-clock, kit-side and kit-caption), kit-banner, kit-news,
 * kit-feed, kit-chat, kit-gauge and kit-board (with kit-row). A name has kit-name, and your own row
 * and feed lines have kit-you.
 * @type {(client: Client, options?: MatchOptions) => Match}
 */
export function addMatch(client, options = {}) {
  const stray = Object.keys(options).find((name) => !Object.hasOwn(DEFAULTS, name));
  if (stray) {
    throw new TypeError(`addMatch: "${stray}" is not one of ${Object.keys(DEFAULTS).join(', ')}`);
  }
  return new Match(client, { ...DEFAULTS, ...options });
}

export class Match {
  state = stateOf({});
  /** The seconds left of the phase, or -1 with no limit. */
  left = -1;
  /** A column under the clock, for the game's own elements. */
  middle = element('div', 'kit-middle');
  /** A row at the bottom left, for the game's own elements. On a phone, two gauges fit. */
  corner = element('div', 'kit-corner');

  #client;
  #options;
  #viewedId = -1;
  /** @type {Set<(state: MatchState, before: MatchState) => void>} */
  #listeners = new Set();
  #root = element('div', 'kit');
  #banner = element('h1', 'kit-banner');
  #news = element('p', 'kit-news');
  #tally = new Tally();
  #feed = new Lines('kit-feed', { ms: 7000, most: 5 });
  #board;

  /**
   * @param {Client} client
   * @param {Required<MatchOptions>} options
   */
  constructor(client, options) {
    this.#client = client;
    this.#options = options;
    this.#board = new Board(client, options.scores);
    this.#news.role = 'status';
    this.middle.append(this.#banner, this.#news);
    this.#root.append(this.#tally.element, this.#feed.element, this.middle, this.corner);
    this.#root.append(this.#board.element);
    if (options.chat) this.#addChat(options.chat);
    client.style(MATCH_CSS);
    client.hud.append(this.#root);
    this.#listen();
  }

  /** @param {number} id */
  row(id) {
    return this.state.players.find((row) => row.id === id);
  }

  /** Your own row, or that of the player whom you watch. */
  viewed() {
    const id = this.#client.id();
    return this.row(id >= 0 ? id : this.#client.view().id);
  }

  /**
   * Calls the listener for each new state. It is also called when the viewed player changes, and
   * before is then the same as state. Returns a function that removes the listener.
   * @param {(state: MatchState, before: MatchState) => void} listener
   */
  onChange(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /**
   * Shows a line in large type for a moment, on this page alone.
   * @param {Child[]} children
   */
  announce(...children) {
    const line = element('span', '', ...children);
    this.#news.replaceChildren(line);
    flash(line, NEWS_MS).onfinish = () => line.remove();
  }

  /**
   * Adds a number, such as health, to the corner. Returns a function that sets the number, or hides
   * it if given undefined. The number turns red at or below low, which each call may override.
   * @type {(label: string, low?: number) => (value?: number | string, low?: number) => void}
   */
  gauge(label, low = 0) {
    const figure = element('b', '');
    const gauge = element('div', 'kit-gauge', figure, element('small', '', label));
    gauge.dataset.label = label;
    gauge.hidden = true;
    this.corner.append(gauge);
    return (value, limit = low) => {
      gauge.toggleAttribute('hidden', value === undefined);
      gauge.classList.toggle('kit-low', parseFloat(String(value)) <= limit);
      write(figure, String(value ?? ''));
    };
  }

  /** @param {Binding} binding */
  #addChat(binding) {
    const chat = new Chat(this.#client, binding);
    this.#root.append(chat.element);
    if (!this.#client.replay) this.#board.offerChat(chat, this.#options.phrases);
  }

  #listen() {
    const client = this.#client;
    onMessages(client, {
      'match.state': (message) => this.#change(stateOf(message)),
      'match.clock': ({ left = 0 }) => {
        this.left = left;
        this.#tally.showClock(left);
        this.#showBanner();
      },
      'match.feed': ({ parts }) => this.#addToFeed(parts ?? []),
    });
    // A roster and the state that goes with it can come in either order.
    client.on('roster', () => this.#hideDead());
    client.on('open', () => {
      this.#feed.clear();
      this.#news.replaceChildren();
    });
    client.on('draw', () => {
      if ((this.viewed()?.id ?? -1) !== this.#viewedId) this.#change(this.state);
    });
  }

  /** @param {MatchState} state */
  #change(state) {
    const before = this.state;
    this.state = state;
    const viewed = this.viewed();
    this.#viewedId = viewed?.id ?? -1;
    this.#root.dataset.phase = state.phase;
    this.#root.classList.toggle('kit-dead', Boolean(viewed?.dead));
    this.#root.classList.toggle('kit-shielded', Boolean(viewed?.shielded));
    this.#tally.show(state, viewed, this.#options.caption(state));
    this.#board.show(state, this.#viewedId);
    this.#showBanner();
    this.#hideDead();
    for (const listener of [...this.#listeners]) callGame(() => listener(state, before), undefined);
  }

  #showBanner() {
    const { state, left } = this;
    write(this.#banner, this.#options.banner(state, left) || (state.result?.title ?? ''));
  }

  #hideDead() {
    if (!this.#options.hideDead) return;
    const out = new Set(this.state.players.flatMap((row) => (row.dead || row.away ? row.id : [])));
    for (const { id } of this.#client.players()) this.#client.hide(id, out.has(id));
  }

  /** @param {Part[]} parts */
  #addToFeed(parts) {
    const line = this.#feed.add(
      ...parts.map(({ text = '', color }) => (color ? nameOf({ name: text, color }) : text)),
    );
    const isOwn = this.#viewedId >= 0 && parts.some(({ id }) => id === this.#viewedId);
    line.classList.toggle('kit-you', isOwn);
  }
}
