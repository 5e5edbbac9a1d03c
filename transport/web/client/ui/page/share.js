// The link to share, in the lobby and in the bar over the game.

import { linkToShare } from './address.js';
import { bar, copyButtons, lobby } from './elements.js';
import { isPrivate } from './host.js';

const COPIED_MS = 1500;

/** @param {string | null} room null while there is none to lead to. */
export function showLink(room) {
  const link = room === null || isPrivate ? '' : linkToShare(room);
  lobby.link.value = link;
  bar.share.textContent = room;
  if (link) bar.share.href = link;
  else bar.share.removeAttribute('href');
  for (const button of copyButtons) button.disabled = !link;
}

export function enableCopyButtons() {
  for (const button of copyButtons) {
    const label = button.textContent;
    button.addEventListener('mousedown', (event) => event.preventDefault()); // the game keeps the keys
    button.addEventListener('click', async () => {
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
