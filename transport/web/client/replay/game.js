// Runs a game's function so that it can be run again from nothing. A seek may lead to before the game
// first published some state, and only a new run is rid of what it was told later.

/** @import {Client} from '../api.js' */
/** @import {Overlay} from '../ui/overlay.js' */

/**
 * Returns what starts a run. That waits for the last run, since what an async game has yet to add
 * cannot be taken back.
 * @type {(game: (client: Client) => unknown, client: Client, overlay: Overlay) => () => Promise<void>}
 */
export function gameRunner(game, client, overlay) {
  /** @type {(() => void)[]} What takes back each thing that the last run did to the client. */
  const undos = [];
  /** Settles when the last run has. */
  let idle = Promise.resolve();

  /** @param {() => void} undo */
  function keep(undo) {
    undos.push(undo);
    return undo;
  }

  async function run() {
    for (const undo of undos.splice(0)) undo();
    for (const { id } of client.players()) client.hide(id, false);
    client.hud.replaceChildren();
    const life = new AbortController();
    keep(() => life.abort());
    client.signal.addEventListener('abort', () => life.abort(), { signal: life.signal });
    await game({
      ...client,
      signal: life.signal,
      on: (name, listener) => keep(client.on(name, listener)),
      action: (name, binding, listener) => keep(client.action(name, binding, listener)),
      style: (css) => void keep(overlay.style(css)),
    });
  }

  return () => {
    const running = idle.then(run);
    idle = running.catch(() => {}); // its own caller hears of that
    return running;
  };
}
