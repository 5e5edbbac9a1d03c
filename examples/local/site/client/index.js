// What the page takes for its client: the ordinary one, on a local socket.

import { localSocket } from '../local/index.js';

/** @typedef {(container: HTMLElement, options: import('tinyfps').Options) => import('tinyfps').Client} Mount */

/**
 * The ordinary client is one folder up only once the site is built.
 * @type {{tinyFps: Mount}}
 */
const ordinary = await import(new URL('../index.js', import.meta.url).href);

/**
 * The page names the room in the last part of a URL.
 * @type {Mount}
 */
export function tinyFps(container, { url = '', ...options }) {
  const room = decodeURIComponent(new URL(url).pathname.replace(/.*\//, ''));
  return ordinary.tinyFps(container, { ...options, socket: localSocket(room) });
}
