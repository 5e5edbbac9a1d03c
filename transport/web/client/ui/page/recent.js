// The replays of the rooms that this browser has been in. A private room's is in no other list.

import { append } from '../dom.js';
import { lobby } from './elements.js';
import { servesReplays } from './host.js';
import { copy } from './share.js';

/** @typedef {{name: string, room: string, at: number}} Noted */

const KEY = `tinyfps replays ${location.pathname}`; // One origin may have several games.
const MAX_NOTED = 30;

/** @param {string | number} time */
export const formatTime = (time) =>
  new Date(time).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });

/** @type {(name: string, room: string) => void} */
export function noteRecording(name, room) {
  const before = noted();
  if (before.some((replay) => replay.name === name)) return;
  const all = [{ name, room, at: Date.now() }, ...before];
  try {
    localStorage.setItem(KEY, JSON.stringify(all.slice(0, MAX_NOTED)));
  } catch {
    // Storage is forbidden or full.
  }
}

/** @returns {Noted[]} */
function noted() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? '[]').filter(
      (/** @type {Noted} */ replay) => replay?.name,
    );
  } catch {
    return [];
  }
}

/** Lists them at the end of the lobby, in place of any earlier list, and returns the rows. */
export function showRecent() {
  document.querySelector('#recent')?.remove();
  const replays = servesReplays ? noted() : [];
  if (replays.length === 0) return [];
  const section = append(lobby.main, 'section', { id: 'recent' });
  append(section, 'h2', { textContent: 'Your replays' });
  const list = append(section, 'ul');
  return replays.map(({ name, room, at }) => {
    const item = append(list, 'li');
    const link = fillRow(item, name, room || 'Replay', formatTime(at));
    const button = append(item, 'button', { textContent: 'Copy link' });
    button.onclick = () => copy(button, link.href, 'The link to the replay');
    return { name, item };
  });
}

/** @type {(item: HTMLElement, name: string, title: string, detail: string) => HTMLAnchorElement} */
export function fillRow(item, name, title, detail) {
  const words = append(item, 'div');
  append(words, 'b', { textContent: title, dir: 'auto' });
  append(words, 'span', { textContent: detail });
  return append(item, 'a', { href: `?replay=${encodeURIComponent(name)}`, textContent: 'Watch' });
}
