// The page's own address, and its entries in the tab's history: one for the lobby, and after it one
// for the game.

import { canWatch, isPrivate } from './host.js';

/**
 * What a visitor asks for.
 * @typedef {object} Wish
 * @property {string} name
 * @property {string | null} room null for quick play.
 * @property {boolean} watch
 */

const NAME_KEY = 'tinyfps name';

const query = () => new URLSearchParams(location.search);

export const ticket = query().get('ticket');
/** The link to simulate, if any. */
export const net = query().get('net') ?? undefined;

/** What the lobby's fields start with. */
export function wishInAddress() {
  return { name: query().get('name') ?? rememberedName(), room: query().get('room') ?? '' };
}

/** Whether a visitor has just come by a link that says enough to skip the lobby. */
export function linkIsComplete() {
  if (history.state) return false;
  const named = query().get('name') && (query().has('room') || ticket);
  return Boolean(named || isPrivate || linkIsForWatching());
}

export function linkIsForReplays() {
  return query().has('replay');
}

export function linkIsForWatching() {
  return canWatch && query().has('watch');
}

/**
 * The game that this entry of the history is for. A reload keeps it.
 * @returns {Wish | undefined}
 */
export function wishInHistory() {
  return history.state?.wish;
}

/**
 * Has this entry be the lobby's, with these in its fields.
 * @param {{name: string, room: string}} fields
 */
export function recordLobby({ name, room }) {
  if (wishInHistory()) return; // a game that could not start keeps its entry
  history.replaceState({}, '', addressOf({ name, room: room || null, watch: false }));
}

/**
 * Adds the game's entry, so that Back leads to the lobby.
 * @param {Wish} wish
 */
export function recordGame(wish) {
  history.pushState({ wish }, '', addressOf(wish));
}

/**
 * Keeps the game's entry true, as the host names the room or gives a spectator a seat.
 * @param {Partial<Wish>} changes
 */
export function amendGame(changes) {
  const before = wishInHistory();
  if (!before) return;
  const wish = { ...before, ...changes };
  // Browsers limit how often this may be done, and rosters can be many.
  if (JSON.stringify(wish) !== JSON.stringify(before)) {
    history.replaceState({ wish }, '', addressOf(wish));
  }
}

/** @param {Wish} wish */
function addressOf({ name, room, watch }) {
  const address = new URL(location.href);
  /** @type {(key: string, value: string | null) => void} */
  const set = (key, value) =>
    value === null ? address.searchParams.delete(key) : address.searchParams.set(key, value);
  if (!isPrivate) set('room', room);
  set('watch', watch ? '' : null);
  // People share what the address bar shows, so a name is there only if it came there.
  if (query().has('name')) set('name', name);
  return address;
}

/** @param {string} given */
export function roomName(given) {
  return given.trim() || 'default';
}

/**
 * One spelling for the ways in which people and their keyboards write a name. It is not for a name
 * that came in a link, since a host tells "Friday" from "friday".
 * @param {string} typed
 */
export function foldTyped(typed) {
  const folded = typed.normalize('NFKC').toLowerCase().normalize();
  return folded.replace(/[‘’]/g, "'").replace(/\s+/g, ' ').trim();
}

/** A name that no stranger will guess, with no two letters that look alike. */
export function inventRoom() {
  const letters = 'abcdefghjkmnpqrstuvwxyz23456789';
  const draws = crypto.getRandomValues(new Uint8Array(10));
  return Array.from(draws, (draw) => letters[draw % letters.length]).join('');
}

/**
 * The link for friends. It holds the room alone: never the name or the ticket.
 * @param {string} room
 */
export function linkToShare(room) {
  const path = location.pathname.replace(/^\/+/, '/'); // "//name" would be another host
  const link = new URL(path, location.href);
  link.searchParams.set('room', room);
  return link.href;
}

/** @param {string} name */
export function rememberName(name) {
  try {
    localStorage.setItem(NAME_KEY, name);
  } catch {
    // Storage is forbidden or full, and the next visit asks again.
  }
}

function rememberedName() {
  try {
    return localStorage.getItem(NAME_KEY) ?? '';
  } catch {
    return '';
  }
}
