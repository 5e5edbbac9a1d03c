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
    const label = button.textContent;
    button.addEventListener('mousedown', (event) => event.preventDefault()); // the game keeps the keys
    button.addEventListener('click', async () => {
      makeLink?.();
      if (!(await copy(lobby.link.value))) return;
      button.textContent = 'Copied';
      setTimeout(() => (button.textContent = label), COPIED_MS);
    });
  }
}

/** @param {string} link */
async function copy(link) {
  try {
    await navigator.clipboard.writeText(link);
    return true;
  } catch {
    prompt('The link to share', link); // there is no clipboard over plain http
    return false;
  }
}
