// What the lobby says of a name, a room and a link, before they disappoint. Each is "" if all is well.

import { cleanName, MAX_NAME } from '../../net/proto/text.js';

/** In code points, as the hub cuts it. */
const MAX_ROOM = 64;

/** @param {string} typed */
export function noteOnName(typed) {
  if ([...typed.trim().replace(/\s+/g, ' ')].length <= MAX_NAME) return '';
  return `A name can have ${MAX_NAME} characters, so you will be “\u2068${cleanName(typed)}\u2069”.`;
}

/**
 * Why a room cannot be joined.
 * @param {string} room
 */
export function faultOfRoom(room) {
  // A browser takes these out of an address.
  if (room === '.' || room === '..') return `A room cannot be called “${room}”. Try another name.`;
  return '';
}

/** @param {string} room */
export function noteOnRoom(room) {
  if ([...room].length <= MAX_ROOM) return '';
  return `Only the first ${MAX_ROOM} characters of a room’s name are used.`;
}

/** @param {string} hostname */
export function noteOnLink(hostname) {
  if (!/^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(hostname)) return '';
  return 'This link works only on this computer. To invite others, open the game at this computer’s network address.';
}
