// The page at "?replay": the host's recordings, a file of the visitor's own, or the one that it names.

import { watchReplay } from '../../replay.js';
import { minutes } from '../../replay/bar.js';
import { append } from '../dom.js';
import { clearAlert, showAlert } from './alert.js';
import { bar, lobby, stage } from './elements.js';
import { showFailure } from './faults.js';
import { servesReplays } from './host.js';
import { loadGame, loadRenderer } from './play.js';
import { fillRow, formatTime, showRecent } from './recent.js';

/**
 * A file that the host cannot read has only the first three.
 * @typedef {object} Listed
 * @property {string} name
 * @property {number} bytes
 * @property {string} ended
 * @property {number} [seconds]
 * @property {string} [map]
 * @property {string} [label]
 * @property {number} [players]
 * @property {string[]} [names]
 */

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
    const [game, renderer] = await Promise.all([loadGame(), loadRenderer()]);
    gameIsAtFault = false;
    const client = await watchReplay(stage, {
      file,
      renderer,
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
  const picker = append(
    append(form, 'label', { textContent: 'Watch a file from this device' }),
    'input',
    {
      type: 'file',
      onchange: () => picker.files?.[0] && watch(picker.files[0], 0),
    },
  );
  append(form, 'a', { href: './', textContent: 'Back to the lobby' });
  for (const { name, item } of showRecent()) describeOwn(item, name);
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
      heading.textContent = 'No public games yet. Quick play games appear here after they end.';
  } catch {
    heading.textContent = 'The server cannot be reached.';
  }
}

/** @type {(list: HTMLElement, replay: Listed) => void} */
function addRow(list, replay) {
  const item = append(list, 'li');
  const size = `${Math.ceil(replay.bytes / 1000).toLocaleString()} kB`;
  fillRow(item, replay.name, formatTime(replay.ended), size);
  describe(item, replay);
}

/** @type {(item: HTMLElement, name: string) => Promise<void>} */
async function describeOwn(item, name) {
  try {
    describe(item, await (await fetch(`replays/${encodeURIComponent(name)}?summary`)).json());
  } catch {
    // It is not finished, or is gone. Watch says which.
  }
}

/**
 * Adds the length, map, score and players to a row.
 * @type {(item: HTMLElement, replay: Listed) => void}
 */
function describe(item, { seconds, map = '', label = '', players = 0, names = [] }) {
  if (seconds === undefined) return;
  const [words] = item.getElementsByTagName('div');
  const facts = [minutes(seconds), label.includes(map) ? '' : map, label].filter(Boolean);
  append(words, 'span', { textContent: facts.join(' · ') });
  const people = append(words, 'span');
  names.forEach((name, i) => {
    if (i > 0) people.append(', ');
    append(people, 'bdi', { textContent: name });
  });
  if (players > names.length) people.append(` and ${players - names.length} more`);
}
