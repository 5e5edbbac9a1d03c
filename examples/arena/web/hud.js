// What the arena adds to the kit's HUD: the ring around the sight, and who shot whom.

import { addSheet, element, nameOf } from '../kit/hud.js';
import { onMessages } from '../kit/messages.js';

/** @import {Client} from 'tinyfps' */
/** @import {Match} from '../kit/match.js' */
/** @import {Frag} from './game.js' */

export class Hud {
  #client;
  #match;
  #charge = element('div', 'charge');
  #death = element('div', 'death');
  /** @type {Map<number, {name?: string, color?: string}>} By the victim. A floor has no name. */
  #killers = new Map();

  /**
   * @param {Client} client
   * @param {Match} match
   */
  constructor(client, match) {
    this.#client = client;
    this.#match = match;
    addSheet(client, new URL('hud.css', import.meta.url));
    client.hud.prepend(this.#charge);
    match.middle.append(this.#death);

    match.onChange(({ phase, round, goal }, before) => {
      const opens = phase === 'play' && (before.phase !== phase || before.round !== round);
      if (opens) match.announce(`One hit kills. First to ${goal} wins.`);
      this.#showDeath();
    });
    client.on('respawn', ({ id }) => this.#killers.delete(id));
    client.on('open', () => this.#killers.clear());
    onMessages(client, {
      frag: (frag) => this.#noteFrag(frag),
      killer: (killer) => {
        this.#killers.set(client.id(), killer);
        this.#showDeath();
      },
    });
  }

  /** @type {(charge: number, canDash: boolean) => void} charge is from 0 to 1. */
  showGun(charge, canDash) {
    this.#charge.style.setProperty('--charge', String(charge));
    this.#charge.classList.toggle('ready', charge >= 1);
    this.#charge.classList.toggle('dash', canDash);
  }

  /** @param {Frag} frag */
  #noteFrag({ by, victim, streak, headshot }) {
    const [killer, fallen] = [this.#match.row(by), this.#match.row(victim)];
    this.#killers.set(victim, killer ?? {});
    if (!killer || !fallen || killer !== this.#match.viewed()) return;
    this.#match.announce(
      by === this.#client.id() ? 'You' : nameOf(killer),
      ' shot ',
      nameOf(fallen),
      headshot ? ' in the head' : '',
      element('p', 'streak', streak > 1 ? `${streak} in a row` : ''),
    );
  }

  #showDeath() {
    const viewed = this.#match.viewed();
    const killer = viewed && this.#killers.get(viewed.id);
    this.#death.hidden = !viewed?.dead;
    this.#charge.hidden = !viewed || Boolean(viewed.dead || this.#match.state.result);
    if (killer?.name)
      this.#death.replaceChildren('Shot by ', nameOf({ ...killer, name: killer.name }));
    else this.#death.textContent = killer ? 'Killed by the floor' : 'Respawning';
  }
}
