// The table of scores. It shows as many rows as fit, and always that of the player in view.

import { element, nameOf } from './dom.js';

/** @import {Person, Score} from './game.js' */
/** @typedef {Score & Person} Row */

/** A row's height, as hud.css has it. */
const ROW_EMS = 1.5;

/**
 * @param {HTMLElement} board
 * @param {Row[]} rows Best first.
 * @param {Row | undefined} own
 * @param {number} height In pixels, that the board may take.
 */
export function fillBoard(board, rows, own, height) {
  const lines = Math.floor(height / (ROW_EMS * parseFloat(getComputedStyle(board).fontSize)));
  const room = Math.max(lines - 1, 3); // less the head
  const listed = rows.length > room ? rows.slice(0, room - 1) : rows;
  if (own && !listed.includes(own)) listed[listed.length - 1] = own;

  board.replaceChildren(line('head', 'Player', '', 'Kills', 'Deaths'));
  for (const row of listed) {
    const note = row.away ? 'away' : row.bot ? 'bot' : '';
    const e = line('row', nameOf(row), note, String(row.kills), String(row.deaths));
    e.classList.toggle('me', row === own);
    e.classList.toggle('down', Boolean(row.dead || row.away));
    board.append(e);
  }
  if (listed !== rows) board.append(line('more', `and ${rows.length - listed.length} more`));
}

/**
 * @param {string} className
 * @param {(Node | string)[]} cells
 */
function line(className, ...cells) {
  return element('div', className, ...cells.map((cell) => element('span', '', cell)));
}
