// The page's own address, and the addresses that follow from it.

/** @typedef {{name: string, room: string, watch: boolean}} Wish What a visitor asks for. */

const query = new URLSearchParams(location.search);

/** @type {Wish} */
export const wishInAddress = {
  name: query.get('name') ?? '',
  room: query.get('room') ?? '',
  watch: query.has('watch'),
};

/** Whether the address says enough to skip the lobby as a player. */
export const addressIsComplete = Boolean(
  wishInAddress.name && (query.has('room') || query.get('ticket')),
);

/** The link to simulate, if any. */
export const net = query.get('net') ?? undefined;

/** @param {string} typed */
export function roomName(typed) {
  return typed.trim() || 'default';
}

/**
 * The link for friends. It holds the room alone: never the name or the ticket.
 * @param {string} room
 */
export function linkToShare(room) {
  const path = location.pathname.replace(/^\/+/, '/'); // "//name" would be another host
  const link = new URL(path, location.href);
  link.searchParams.set('room', roomName(room));
  return link.href;
}

/** @param {string} room */
export function socketAddress(room) {
  const name = roomName(room);
  if (name === '.' || name === '..') throw new Error(`"${name}" cannot name a room`);
  const address = new URL(document.body.dataset.rooms ?? '/', location.href);
  address.pathname += encodeURIComponent(name);
  const ticket = query.get('ticket');
  if (ticket) address.searchParams.set('ticket', ticket);
  return address.href.replace(/^http/, 'ws');
}

/** @param {string} room */
export function showRoomInAddress(room) {
  history.replaceState(null, '', queryWith({ room }));
}

/**
 * Loads the page again, to go straight on with a wish.
 * @param {Wish} wish
 */
export function reloadWith({ name, room, watch }) {
  history.replaceState(null, '', queryWith({ name, room, ...(watch && { watch: '' }) }));
  location.reload();
}

/** @param {Record<string, string>} changes */
function queryWith(changes) {
  return `?${new URLSearchParams({ ...Object.fromEntries(query), ...changes })}`;
}
