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
/** Whether the host serves a game, art or another client from folders of the user's. */
export const hasFolders = 'folders' in dataset;
export const servesReplays = 'replays' in dataset;
/** The pool of quick play, or "". */
export const pool = dataset.pool ?? '';
/** Another client, such as the stock one, has no spectators. */
export const canWatch = clientPath === './index.js';

export const ANSWER_MS = 5000;

export function hubAddress() {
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

/** Whether the page could be loaded now. */
export function hostAnswers() {
  return answersHttp(import.meta.url, ANSWER_MS);
}
