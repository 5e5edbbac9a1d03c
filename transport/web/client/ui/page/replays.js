// The page at "?replay": the host's recordings, a file of the visitor's own, or the one that it names.

import { watchReplay } from '../../replay.js';
import { append } from '../dom.js';
import { bar, lobby, stage } from './elements.js';
import { clearAlert, showAlert, showFailure } from './faults.js';
import { servesReplays } from './host.js';
import { loadGame } from './play.js';
import { fillRow, formatTime, showRecent } from './recent.js';

/** @typedef {{name: string, bytes: number, ended: string}} Listed */

const LIST_ADDRESS = '?replay';

export function showReplays() {
  const query = new URLSearchParams(location.search);
  const name = query.get('replay');
  if (name) watch(`replays/${encodeURIComponent(name)}`, Number(query.get('t')));
  else showChoice();
}

/** @type {(file: string | Blob, seconds: number) => Promise<void>} */
async function watch(file, seconds) {
  clearAlert();
  showBar('Loading…');
  let gameIsAtFault = true;
  try {
    const game = await loadGame();
    gameIsAtFault = false;
    const client = await watchReplay(stage, {
      file,
      game(client) {
        gameIsAtFault = true;
        return game?.(client);
      },
    });
    if (seconds) client.replay.seek(seconds);
    client.focus();
    showBar('Replay');
    Object.assign(window, { client }); // for the console
  } catch (error) {
    showChoice();
    if (gameIsAtFault) showFailure(error);
    else showAlert(/** @type {Error} */ (error).message);
  }
}

/** @param {string} words */
function showBar(words) {
  lobby.main.hidden = true;
  bar.nav.hidden = false;
  bar.share.textContent = words;
  bar.nav.querySelector('.copy')?.remove();
  bar.leave.onclick = () => location.assign(LIST_ADDRESS);
}

async function showChoice() {
  bar.nav.hidden = true;
  lobby.main.hidden = false;
  lobby.main.replaceChildren();
  const form = append(lobby.main, 'form');
  append(form, 'h1', { textContent: 'Replays' });
  const picker = append(append(form, 'label', { textContent: 'Watch a file of yours' }), 'input', {
    type: 'file',
    onchange: () => picker.files?.[0] && watch(picker.files[0], 0),
  });
  append(form, 'a', { href: './', textContent: 'Back to the lobby' });
  showRecent();
  if (servesReplays) await showList();
}

async function showList() {
  const section = append(lobby.main, 'section', { id: 'rooms' });
  const heading = append(section, 'h2', { textContent: 'Public games' });
  const list = append(section, 'ul');
  try {
    /** @type {Listed[]} */
    const replays = (await (await fetch('replays/')).json()).replays;
    for (const replay of replays) addRow(list, replay);
    if (replays.length === 0)
      heading.textContent =
        'No public games yet. A room of quick play shows here once it has closed.';
  } catch {
    heading.textContent = 'The host cannot be reached.';
  }
}

/** @type {(list: HTMLElement, replay: Listed) => void} */
function addRow(list, { name, bytes, ended }) {
  const size = `${Math.ceil(bytes / 1000).toLocaleString()} kB`;
  fillRow(append(list, 'li'), name, formatTime(ended), size);
}
