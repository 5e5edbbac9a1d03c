import { append } from './dom.js';

/** @import {Core, Member} from '../api.js' */

const ROW_PIXELS = 18; // as styles.js has it
const SHARE_OF_HEIGHT = 0.4;

/**
 * Adds the list of players. It shows as many as fit, and always the player's own row.
 * @type {(root: ShadowRoot, core: Core) => void}
 */
export function addRoster(root, core) {
  const list = append(root, 'div', { className: 'roster' });

  function fill() {
    const rows = Math.max(2, Math.floor((root.host.clientHeight * SHARE_OF_HEIGHT) / ROW_PIXELS));
    const members = core.players();
    const ownId = core.id();
    const listed = members.length > rows ? shorten(members, rows - 1, ownId) : members;
    list.replaceChildren();
    for (const { id, name, color } of listed) {
      const row = append(list, 'div', { className: id === ownId ? 'fps-you' : '' });
      append(row, 'i').style.backgroundColor = color;
      append(row, 'bdi', { textContent: name });
    }
    const more = members.length - listed.length;
    if (more > 0) append(list, 'div', { className: 'fps-more', textContent: `and ${more} more` });
  }
  core.on('roster', fill);
  new ResizeObserver(fill).observe(root.host);
}

/** @type {(members: Member[], count: number, ownId: number) => Member[]} */
function shorten(members, count, ownId) {
  const listed = members.slice(0, count);
  const own = members.find((member) => member.id === ownId);
  if (own && !listed.includes(own)) listed[count - 1] = own;
  return listed;
}
