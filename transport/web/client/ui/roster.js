import { append } from './dom.js';

/** @import {Core, Member} from '../api.js' */

const ROW_PIXELS = 18; // as styles.js has it
const SHARE_OF_HEIGHT = 0.4;

/** The list of players. It shows as many as fit, and always the player's own row. */
export class Roster {
  #core;
  #element;
  #rows = Infinity;

  /**
   * @param {ShadowRoot} root
   * @param {Core} core
   */
  constructor(root, core) {
    this.#core = core;
    this.#element = append(root, 'div', { className: 'roster' });
    core.on('roster', () => this.#fill());
  }

  /** @param {number} height Of the client. */
  fit(height) {
    const rows = Math.max(2, Math.floor((height * SHARE_OF_HEIGHT) / ROW_PIXELS));
    if (rows === this.#rows) return;
    this.#rows = rows;
    this.#fill();
  }

  #fill() {
    const members = this.#core.players();
    const ownId = this.#core.id();
    const listed = members.length > this.#rows ? shorten(members, this.#rows - 1, ownId) : members;
    this.#element.replaceChildren();
    for (const { id, name, color } of listed) {
      const row = append(this.#element, 'div', { className: id === ownId ? 'fps-you' : '' });
      append(row, 'i').style.backgroundColor = color;
      append(row, 'bdi', { textContent: name });
    }
    const more = members.length - listed.length;
    if (more > 0)
      append(this.#element, 'div', { className: 'fps-more', textContent: `and ${more} more` });
  }
}

/** @type {(members: Member[], count: number, ownId: number) => Member[]} */
function shorten(members, count, ownId) {
  const listed = members.slice(0, count);
  const own = members.find((member) => member.id === ownId);
  if (own && !listed.includes(own)) listed[count - 1] = own;
  return listed;
}
