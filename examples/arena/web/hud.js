// The text over the picture.

import { fillBoard } from './board.js';
import { element, nameOf } from './dom.js';

/** @import {Client} from 'tinyfps' */
/** @import {Row} from './board.js' */
/** @import {Kill, Result, State} from './game.js' */

const RETRY_MS = 2000;
const FEED_MS = 7000;

/**
 * Shows an element that is otherwise clear, then fades it.
 * @param {Element} e
 * @param {number} duration
 */
const flash = (e, duration) =>
  e.animate([{ opacity: 1 }, { opacity: 1, offset: 0.6 }, { opacity: 0 }], duration);

export class Hud {
  /** @type {State | undefined} */
  #state;
  #viewed = -1;
  /** The round whose opening has been shown. */
  #opened = 0;

  /** @param {Client} client */
  constructor(client) {
    this.client = client;
    const sheet = Object.assign(document.createElement('link'), {
      rel: 'stylesheet',
      href: new URL('hud.css', import.meta.url),
    });
    this.root = element('div', 'arena');
    this.root.hidden = true;
    sheet.onload = () => (this.root.hidden = false);
    sheet.onerror = () => setTimeout(() => this.root.before(sheet), RETRY_MS); // which loads it again
    client.hud.append(sheet, this.root);

    const part = (/** @type {string} */ name) => this.root.appendChild(element('div', name));
    this.heat = part('heat');
    this.death = part('death');
    this.charge = part('charge');
    this.dash = part('dash');
    this.marker = part('marker');
    this.toast = part('toast');
    this.opening = part('banner opening');
    this.result = part('banner result');
    this.standing = part('standing');
    this.feed = part('feed');
    this.space = part('scores');
    this.board = this.space.appendChild(element('div', 'board'));
    this.time = element('b', '');
    this.round = element('span', '');
    part('clock').append(this.time, this.round);
    new ResizeObserver(() => this.#showAgain()).observe(this.space);
  }

  /** @param {number} id */
  #member(id) {
    return this.client.players().find((p) => p.id === id);
  }

  /** @param {number} seconds */
  setClock(seconds) {
    this.time.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
  }

  /** @param {State} state */
  show(state) {
    this.#state = state;
    const { round, goal, result } = state;
    /** @type {Row[]} */
    const live = state.players
      .flatMap((score) => {
        const member = this.#member(score.id);
        return member ? [{ ...member, ...score }] : [];
      })
      .sort((a, b) => b.kills - a.kills || a.deaths - b.deaths);
    const me = live.find((row) => row.id === this.#viewed);
    this.root.classList.toggle('over', Boolean(result));
    this.root.classList.toggle('dead', Boolean(me?.dead));
    this.root.classList.toggle('shielded', Boolean(me?.shielded));

    this.round.textContent = result ? 'Next round' : `Round ${round} · first to ${goal}`;
    const rows = result?.places ?? live;
    const own = me && rows.find((row) => row.id === me.id);
    fillBoard(this.board, rows, own, this.space.clientHeight);
    this.standing.replaceChildren(...(me && !result ? standing(me, live, goal) : []));
    if (me?.dead) this.#showDeath(me);
    if (result) this.#showResult(result);
    else if (live.length > 0 && round !== this.#opened) this.#showOpening(state);
  }

  #showAgain() {
    if (this.#state) this.show(this.#state);
  }

  /** @param {State} state */
  #showOpening({ round, goal }) {
    this.#opened = round;
    this.forgetNews();
    this.opening.replaceChildren(
      element('h1', '', `Round ${round}`),
      `One hit kills. First to ${goal} wins.`,
    );
    flash(this.opening, 3000);
  }

  /** @param {Row} victim */
  #showDeath(victim) {
    const cause = victim.killer ? ['Shot by ', nameOf(victim.killer)] : ['Killed by the floor'];
    const next =
      victim.id === this.client.id() ? ['Respawning'] : [nameOf(victim), ' will respawn'];
    this.death.replaceChildren(
      element('h1', '', ...cause),
      element('div', '', ...next),
      element('i', ''),
    );
  }

  /** @param {Result} result */
  #showResult({ draw, places: [first] }) {
    const mine = first.id >= 0 && first.id === this.client.id();
    const words = draw ? ['A draw'] : mine ? ['You win'] : [nameOf(first), ' wins'];
    this.result.replaceChildren(element('h1', '', ...words));
  }

  /** @param {Kill} kill */
  kill({ by, victim, streak, headshot }) {
    const name = (/** @type {number} */ id) => {
      const member = this.#member(id);
      return member ? nameOf(member) : 'Someone who left';
    };
    const line = element(
      'div',
      victim === this.#viewed || (by >= 0 && by === this.#viewed) ? 'me' : '',
      by < 0 ? 'The floor' : name(by),
      element('i', ''),
      name(victim),
      element('small', '', headshot ? 'headshot' : ''),
    );
    this.feed.append(line);
    if (this.feed.children.length > 5) this.feed.firstChild?.remove();
    line.animate(null, FEED_MS).onfinish = () => line.remove(); // a timer that a paused replay holds
    if (by < 0 || by !== this.#viewed) return;
    this.mark(false);
    this.toast.replaceChildren(
      by === this.client.id() ? 'You' : name(by),
      ' shot ',
      name(victim),
      headshot ? ' in the head' : '',
      element('p', '', streak > 1 ? `${streak} in a row` : ''),
    );
    flash(this.toast, 1800);
  }

  /** Drops what was said before a new round, a new connection or a replay's seek. */
  forgetNews() {
    this.feed.replaceChildren();
    this.toast.getAnimations().forEach((animation) => animation.cancel());
  }

  /** @param {boolean} blocked by a shield */
  mark(blocked) {
    this.marker.classList.toggle('blocked', blocked);
    flash(this.marker, 450);
  }

  burn() {
    flash(this.heat, 800);
  }

  /**
   * @param {number} viewed the player whose eyes the camera has
   * @param {number} charge from 0 to 1
   * @param {boolean} canDash
   */
  frame(viewed, charge, canDash) {
    if (viewed !== this.#viewed) {
      this.#viewed = viewed;
      this.#showAgain();
    }
    this.charge.style.setProperty('--charge', String(charge));
    this.charge.classList.toggle('ready', charge >= 1);
    this.dash.hidden = !canDash;
  }
}

/** @type {(me: Row, rows: Row[], goal: number) => Node[]} */
function standing(me, rows, goal) {
  const rival = rows.find((row) => row !== me);
  return [
    element('b', '', String(me.kills)),
    element('span', '', `of ${goal}`),
    element('p', '', rival ? gapInWords(me.kills - rival.kills) : 'nobody else is here'),
  ];
}

/** @param {number} lead */
function gapInWords(lead) {
  if (lead === 0) return 'tied for the lead';
  return lead > 0 ? `leading by ${lead}` : `${-lead} behind`;
}
