// The link to share, in the lobby and in the bar over the game.

import { linkToShare, roomName } from './address.js';
import { bar, lobby } from './elements.js';

const COPIED_MS = 1500;

/** @param {string} room */
export function showLink(room) {
  const link = linkToShare(room);
  lobby.link.value = link;
  bar.share.textContent = roomName(room);
  bar.share.href = link;
  bar.leave.href = link; // with no name in it, it leads to the lobby
}

export function enableCopyButtons() {
  for (const button of document.querySelectorAll('.copy')) {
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
