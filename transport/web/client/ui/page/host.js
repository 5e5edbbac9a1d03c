// What the host's web.Config says, and the addresses on that host.

import { answersHttp } from '../../net/dial.js';

const { dataset } = document.body;

export const clientPath = dataset.client ?? '';
export const gamePath = dataset.game;
export const rendererPath = dataset.renderer;
export const mapPath = dataset.map;
/** Whether the host gives each player a name and a room. */
export const isPrivate = 'private' in dataset;
export const webTransport = 'webTransport' in dataset;
export const servesReplays = 'replays' in dataset;
/** The pool of quick play, or "". */
export const pool = dataset.pool ?? '';
/** Another client, such as the stock one, has no spectators. */
export const canWatch = clientPath === './index.js';

const ANSWER_MS = 5000;

function hubAddress() {
  return new URL((dataset.rooms ?? '/').replace(/^ws(s?):/, 'http$1:'), location.href);
}

/** @type {(room: string | null, ticket: string | null) => string} A room of null is quick play. */
export function socketAddress(room, ticket) {
  const address = hubAddress();
  if (room === null) address.searchParams.set('pool', pool);
  else address.pathname += encodeURIComponent(room);
  if (ticket) address.searchParams.set('ticket', ticket);
  return address.href.replace(/^http/, 'ws');
}

/** @typedef {{name: string, players: number, seats: number, label: string}} Listed */

/** @returns {Promise<Listed[]>} */
export async function listRooms() {
  const address = hubAddress();
  address.searchParams.set('list', pool);
  const answer = await fetch(address, { signal: AbortSignal.timeout(ANSWER_MS) });
  return (await answer.json()).rooms;
}

/** Whether the page could be loaded now. */
export function hostAnswers() {
  return answersHttp(import.meta.url, ANSWER_MS);
}
