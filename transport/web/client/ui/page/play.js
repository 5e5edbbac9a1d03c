// Loads the client and the game, and mounts them. It needs only the stock API of that client.

import { net, socketAddress } from './address.js';
import { stage } from './elements.js';

/** @import {Client} from '../../api.js' */
/** @import {Wish} from './address.js' */

const { client: clientPath = '', game: gamePath } = document.body.dataset;

/** Another client, such as the stock one, has no spectators. */
export const canWatch = clientPath === './index.js';

/**
 * @param {Wish} wish
 * @param {() => void} clearStage Called once all is loaded.
 */
export async function play({ name, room, watch }, clearStage) {
  const url = socketAddress(room);
  const [{ tinyFps }, game] = await Promise.all([load(clientPath), gamePath && load(gamePath)]);
  if (game && typeof game.default !== 'function')
    throw new Error('game.js must export a default function');

  clearStage();
  /** @type {Client} */
  const client = tinyFps(stage, { name, url, watch, net });
  Object.assign(window, { client }); // for the console
  leaveWithThePage(client);
  /** @type {HTMLElement | null} */ (stage.firstElementChild)?.focus();
  try {
    if (game) await game.default(client);
  } catch (error) {
    client.destroy();
    throw error;
  }
}

/** @param {string} path Relative to the page. */
function load(path) {
  return import(new URL(path, location.href).href);
}

/**
 * The browser may keep a page that was left, and its socket with it.
 * @param {Client} client
 */
function leaveWithThePage(client) {
  addEventListener('pagehide', () => {
    client.destroy();
    addEventListener('pageshow', () => location.reload());
  });
}
