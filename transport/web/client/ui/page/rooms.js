// The lobby's list of the rooms of quick play. Only a page with a pool loads it.

import { append, write } from '../dom.js';
import { rooms } from './elements.js';
import { ANSWER_MS, canWatch, hubAddress, pool } from './host.js';

/** @typedef {{name: string, players: number, seats: number, label: string}} Listed */

/** @typedef {(room: string, watch: boolean) => void} Go */

const REFRESH_MS = 3000;

/** @type {(go: Go, signal: AbortSignal) => Promise<void>} */
export async function showRooms(go, signal) {
  /** @type {Map<string, Row>} */
  const rows = new Map();
  rooms.list.replaceChildren();
  rooms.section.hidden = true;
  while (!signal.aborted) {
    if (!document.hidden) {
      const listed = await listRooms().catch(() => []); // Play says so if the host is down
      if (signal.aborted) return;
      update(rows, listed, go);
    }
    await new Promise((resolve) => setTimeout(resolve, REFRESH_MS));
  }
}

/** @returns {Promise<Listed[]>} */
async function listRooms() {
  const address = hubAddress();
  address.searchParams.set('list', pool);
  const answer = await fetch(address, { signal: AbortSignal.timeout(ANSWER_MS) });
  return (await answer.json()).rooms;
}

/**
 * Rows keep their order, so that none slips from under a finger or loses the focus.
 * @type {(rows: Map<string, Row>, listed: Listed[], go: Go) => void}
 */
function update(rows, listed, go) {
  for (const [name, row] of rows) {
    if (listed.some((room) => room.name === name)) continue;
    row.item.remove();
    rows.delete(name);
  }
  for (const room of listed) {
    const row = rows.get(room.name) ?? new Row(room.name, go);
    rows.set(room.name, row);
    row.show(room);
  }
  rooms.section.hidden = rows.size === 0;
}

class Row {
  /**
   * @param {string} name
   * @param {Go} go
   */
  constructor(name, go) {
    this.item = append(rooms.list, 'li');
    const words = append(this.item, 'div');
    this.title = append(words, 'b', { dir: 'auto' });
    this.detail = append(words, 'span');
    this.join = append(this.item, 'button', { onclick: () => go(name, false) });
    if (canWatch) {
      append(this.item, 'button', { textContent: 'Watch', onclick: () => go(name, true) });
    }
  }

  /** @param {Listed} room */
  show({ name, players, seats, label }) {
    write(this.title, label || name);
    write(this.detail, `${players} of ${seats} seats taken`);
    write(this.join, players < seats ? 'Join' : 'Wait');
  }
}
