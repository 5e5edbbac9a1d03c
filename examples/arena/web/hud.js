// The text over the picture. Names are players' own words, so they are only ever set as text.

/** @import {Client} from 'tinyfps' */
/** @import {State} from './game.js' */

const FEED_MS = 7000;

/** @param {string} tag @param {string} className @param {(Node | string)[]} children */
function element(tag, className, ...children) {
  const e = Object.assign(document.createElement(tag), { className });
  e.append(...children);
  return e;
}

/** Shows an element that is otherwise clear, then fades it. @param {Element} e @param {number} duration */
const flash = (e, duration) =>
  e.animate([{ opacity: 1 }, { opacity: 1, offset: 0.6 }, { opacity: 0 }], duration);

export class Hud {
  /** @type {State | undefined} */
  #state;
  #endsAt = 0;
  #viewed = -1;
  /** @type {Map<number, number>} Each player's latest killer. */
  #killers = new Map();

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
    client.hud.append(sheet, this.root);

    const part = (/** @type {string} */ name) => this.root.appendChild(element('div', name));
    this.heat = part('heat');
    this.death = part('death');
    this.charge = part('charge');
    this.marker = part('marker');
    this.toast = part('toast');
    this.opening = part('banner opening');
    this.result = part('banner result');
    this.standing = part('standing');
    this.feed = part('feed');
    this.board = part('board');
    this.time = element('b', '');
    this.round = element('span', '');
    part('clock').append(this.time, this.round);
  }

  /** @param {number} id */
  #name(id) {
    const member = this.client.players().find((p) => p.id === id),
      name = element('bdi', 'name', member?.name ?? 'Someone');
    name.style.setProperty('--color', member?.color ?? '#fff');
    return name;
  }

  /** @param {State} state @param {boolean} newRound */
  setClock({ round, goal, left, over }, newRound) {
    this.#endsAt = performance.now() + 1000 * left;
    this.round.textContent = over ? 'Next round' : `Round ${round} · first to ${goal}`;
    if (!newRound || over) return;
    this.opening.replaceChildren(
      element('h1', '', `Round ${round}`),
      `Click to fire. One hit kills. First to ${goal} wins.`,
    );
    flash(this.opening, 3000);
  }

  /** @param {State} state */
  show(state) {
    this.#state = state;
    const rows = state.players.toSorted((a, b) => b.kills - a.kills || a.deaths - b.deaths);
    const me = rows.find((p) => p.id === this.#viewed),
      [first, second] = rows;
    this.root.classList.toggle('over', state.over);
    this.root.classList.toggle('dead', Boolean(me?.dead));
    this.root.classList.toggle('shielded', Boolean(me?.shielded));

    const cells = (/** @type {(Node | string | number)[]} */ ...all) =>
      all.map((c) => element('span', '', typeof c === 'number' ? String(c) : c));
    this.board.replaceChildren(
      element('div', 'head', ...cells('Player', '', 'Kills', 'Deaths')),
      ...rows.map((p) =>
        element(
          'div',
          `row${p === me ? ' me' : ''}${p.dead ? ' down' : ''}`,
          ...cells(this.#name(p.id), p.bot ? 'bot' : '', p.kills, p.deaths),
        ),
      ),
    );

    this.standing.replaceChildren();
    if (me) {
      const rival = me === first ? second : first,
        lead = me.kills - (rival?.kills ?? 0);
      const gap = !rival
        ? 'nobody else is here'
        : lead > 0
          ? `leading by ${lead}`
          : lead < 0
            ? `${-lead} behind`
            : 'tied for the lead';
      this.standing.append(
        element('b', '', String(me.kills)),
        element('span', '', `of ${state.goal}`),
        element('p', '', gap),
      );
    }

    const killer = this.#killers.get(this.#viewed);
    const cause =
      killer === undefined
        ? ['Down']
        : killer < 0
          ? ['Burnt to a crisp']
          : ['Shot by ', this.#name(killer)];
    this.death.replaceChildren(element('h1', '', ...cause), 'Respawning', element('i', ''));

    const tie = !first || (second?.kills === first.kills && second.deaths === first.deaths);
    const winner = tie
      ? ['A draw']
      : first.id === this.client.id()
        ? ['You win']
        : [this.#name(first.id), ' wins'];
    this.result.replaceChildren(element('h1', '', ...winner));
  }

  /** @param {number} by -1 for lava @param {number} victim @param {number} streak */
  kill(by, victim, streak) {
    this.#killers.set(victim, by);
    const line = element(
      'div',
      [by, victim].includes(this.#viewed) ? 'me' : '',
      by < 0 ? 'Lava' : this.#name(by),
      element('i', ''),
      this.#name(victim),
    );
    this.feed.append(line);
    if (this.feed.children.length > 5) this.feed.firstChild?.remove();
    setTimeout(() => line.remove(), FEED_MS);
    if (by < 0 || by !== this.#viewed) return;
    this.toast.replaceChildren(
      'You shot ',
      this.#name(victim),
      element('p', '', streak > 1 ? `${streak} in a row` : ''),
    );
    flash(this.toast, 1800);
  }

  /** @param {boolean} blocked by a shield */
  mark(blocked) {
    this.marker.classList.toggle('blocked', blocked);
    flash(this.marker, 450);
  }

  burn() {
    flash(this.heat, 800);
  }

  /** @param {number} viewed the player whose eyes the camera has @param {number} charge from 0 to 1 */
  frame(viewed, charge) {
    if (viewed !== this.#viewed) {
      this.#viewed = viewed;
      if (this.#state) this.show(this.#state);
    }
    this.charge.style.setProperty('--charge', String(charge));
    this.charge.classList.toggle('ready', charge >= 1);
    // A room's clock stands still while nobody has a seat.
    const left = Math.max(
      Math.ceil(
        this.#state?.players.length
          ? (this.#endsAt - performance.now()) / 1000
          : (this.#state?.left ?? 0),
      ),
      0,
    );
    const time = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, '0')}`;
    if (this.time.textContent !== time) this.time.textContent = time;
  }
}
