// Runs a game's function so that it can be run again from nothing. A seek may lead to before the game
// first published some state, and only a new run is rid of what it was told later.

/** @import {Client} from '../api.js' */
/** @import {Overlay} from '../ui/overlay.js' */

export class GameRunner {
  #game;
  #client;
  #overlay;
  /** @type {(() => void)[]} What takes back each thing that the last run did to the client. */
  #undo = [];
  /** Settles when the last run has. */
  #idle = Promise.resolve();

  /**
   * @param {(client: Client) => unknown} game
   * @param {Client} client
   * @param {Overlay} overlay
   */
  constructor(game, client, overlay) {
    this.#game = game;
    this.#client = client;
    this.#overlay = overlay;
  }

  /** Waits for the last run, since what an async game has yet to add cannot be taken back. */
  start() {
    const run = this.#idle.then(() => this.#run());
    this.#idle = run.catch(() => {}); // its own caller hears of that
    return run;
  }

  async #run() {
    const client = this.#client;
    for (const undo of this.#undo.splice(0)) undo();
    for (const { id } of client.players()) client.hide(id, false);
    client.hud.replaceChildren();
    await this.#game({
      ...client,
      on: (name, listener) => this.#keep(client.on(name, listener)),
      action: (name, binding, listener) => this.#keep(client.action(name, binding, listener)),
      style: (css) => this.#style(css),
    });
  }

  /** @param {() => void} undo */
  #keep(undo) {
    this.#undo.push(undo);
    return undo;
  }

  /** @param {string} css */
  #style(css) {
    const { root } = this.#overlay;
    this.#client.style(css);
    const added = root.adoptedStyleSheets.at(-1);
    this.#keep(() => {
      root.adoptedStyleSheets = root.adoptedStyleSheets.filter((sheet) => sheet !== added);
    });
  }
}
