// The link to share, in the lobby and in the bar over the game.

import { linkToShare } from './address.js';
import { bar, copyButtons, lobby } from './elements.js';
import { isPrivate } from './host.js';

const COPIED_MS = 1500;

/** @type {(() => void) | undefined} Makes a link to show, when one is first wanted. */
let makeLink;

/** @param {string | null} room null while there is none to lead to. */
export function showLink(room) {
  const link = room === null || isPrivate ? '' : linkToShare(room);
  makeLink = undefined;
  lobby.link.value = link;
  lobby.link.placeholder = '';
  bar.share.textContent = room;
  if (link) bar.share.href = link;
  else bar.share.removeAttribute('href');
  for (const button of copyButtons) button.disabled = !link;
}

/**
 * Shows no link yet, and calls make when the visitor reaches for one.
 * @param {() => void} make
 */
export function offerLink(make) {
  showLink(null);
  makeLink = make;
  lobby.link.placeholder = 'Copy to invite friends';
  for (const button of copyButtons) button.disabled = false;
}

export function enableCopyButtons() {
  lobby.link.onclick = () => {
    makeLink?.();
    lobby.link.select();
  };
  for (const button of copyButtons) {
    button.addEventListener('mousedown', (event) => event.preventDefault()); // the game keeps the keys
    button.addEventListener('click', () => {
      makeLink?.();
      copy(button, lobby.link.value, 'The link to share');
    });
  }
}

/**
 * Copies a link, and has the button say so for a moment.
 * @type {(button: HTMLElement, link: string, title: string) => Promise<void>}
 */
export async function copy(button, link, title) {
  const label = (button.dataset.label ??= button.textContent ?? '');
  try {
    await navigator.clipboard.writeText(link);
    button.textContent = 'Copied';
    setTimeout(() => (button.textContent = label), COPIED_MS);
  } catch {
    prompt(title, link); // there is no clipboard over plain http
  }
}
