// Loads the client and the game, and mounts them. It needs only the stock API of that client.

import { WRONG_VERSION } from '../../net/proto/reason.js';
import { amendGame, net, ticket } from './address.js';
import { confirmBuild, reloadFor } from './build.js';
import { bar, stage } from './elements.js';
import {
  clientPath,
  gamePath,
  isPrivate,
  rendererPath,
  socketAddress,
  webTransport,
} from './host.js';
import { showLink } from './share.js';

/** @import {Client, CreateRenderer} from '../../api.js' */
/** @import {Wish} from './address.js' */

/** A page this young has the build that its host has. */
const FRESH_MS = 5000;

/** Whether this page has called the game's function. */
export let gameHasRun = false;

/**
 * Plays until the signal aborts.
 * @type {(wish: Wish, signal: AbortSignal) => Promise<void>}
 */
export async function play({ name, room, watch }, signal) {
  showLink(isPrivate ? null : room);
  bar.nav.hidden = false;
  signal.addEventListener('abort', () => (bar.nav.hidden = true));
  const [{ tinyFps }, game, renderer] = await Promise.all([
    load(rendererPath ? './ui/client.js' : clientPath),
    loadGame(),
    loadRenderer(),
    confirmOldLobby(),
  ]);
  if (signal.aborted) return;

  const url = socketAddress(room, ticket);
  /** @type {Client} */
  const client = tinyFps(stage, {
    name,
    url,
    watch,
    net,
    webTransport,
    keepSeat: true,
    mayReconnect: confirmBuild,
    renderer,
  });
  Object.assign(window, { client }); // for the console
  signal.addEventListener('abort', () => client.destroy());
  leaveWithThePage(client, signal);
  // The stock client has none of the members and events that these use.
  if ('room' in client) {
    followHost(client);
    followUpgrades(client);
  }
  /** @type {HTMLElement | null} */ (stage.firstElementChild)?.focus();
  if (!game) return;
  gameHasRun = true;
  await game(client);
}

/**
 * Reloads the page when its host is upgraded. The socket may reach another build than the one that
 * was asked before it opened.
 * @param {Client} client
 */
function followUpgrades(client) {
  let hasClosed = false;
  client.on('close', ({ code }) => {
    hasClosed = true;
    if (code === WRONG_VERSION) reloadFor('the version of the protocol');
  });
  client.on('open', () => hasClosed && confirmBuild());
}

/** The host may have changed while the page stood in the lobby. */
async function confirmOldLobby() {
  if (performance.now() > FRESH_MS) await confirmBuild();
}

/** @returns {Promise<((client: Client) => unknown) | undefined>} */
export const loadGame = () => loadFunction(gamePath);

/** @returns {Promise<CreateRenderer | undefined>} */
export const loadRenderer = () => loadFunction(rendererPath);

/** @param {string} [path] Of one of the game's modules, if it has that one. */
async function loadFunction(path) {
  if (!path) return undefined;
  const exported = (await load(path)).default;
  if (typeof exported === 'function') return exported;
  throw new Error(`${path.replace('./game/', '')} must export a default function`);
}

/** @param {string} path Relative to the page. */
function load(path) {
  return import(new URL(path, location.href).href);
}

/**
 * Has the link, the address and a reload lead to the room that the host chose, and to the seat that
 * a spectator took. Keeps the link to the room's replay.
 * @param {Client} client
 */
function followHost(client) {
  function note() {
    const room = client.room();
    if (room) {
      showLink(room);
      amendGame({ room });
    }
    if (client.id() >= 0) amendGame({ watch: false });
  }
  client.on('roster', note);
  client.on('full', note);
  client.on('recording', (name) => {
    const room = client.room();
    import('./recent.js').then(({ noteRecording }) => noteRecording(name, room), console.warn);
  });
}

/**
 * The browser may keep a page that was left, and its socket with it. Our own client has heard the
 * event first, and has had its seat held.
 * @type {(client: Client, signal: AbortSignal) => void}
 */
function leaveWithThePage(client, signal) {
  function leave() {
    client.destroy();
    addEventListener('pageshow', () => location.reload());
  }
  addEventListener('pagehide', leave, { signal });
}
