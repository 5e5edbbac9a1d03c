// Whose eyes the camera has, and so who is to be seen.

import { eyeOf } from '../net/physics/step.js';
import { shapeOf } from '../net/proto/shape.js';
import { NO_SEAT } from '../net/proto/text.js';

/** @import {Actor, Body, Core, Frame, Level, Member, Other, Point, View} from '../api.js' */

/** Players pass through each other. A body this near the camera would fill the picture. */
const NEAR_METRES = 0.2;

export class Viewpoint {
  /** @type {View} */
  view = { id: NO_SEAT, eye: [0, 0, 0], yaw: 0, pitch: 0 };
  /**
   * Those whom a shot may hit, where the last picture had them.
   * @type {Other[]}
   */
  targets = [];
  /** @type {Actor[]} And the actors. */
  actors = [];

  #core;
  /** The id that a spectator follows: that of the one it has chosen, or else of a stand-in. */
  #followed = NO_SEAT;
  /** The chosen one's name. Ids pass to newcomers, and someone who comes back may get another. */
  #chosen = '';
  /** The id of the last one to leave while followed. Whoever takes it is no stand-in. */
  #vacated = NO_SEAT;
  /** @type {number[]} Those whom a spectator can follow. Snapshots may omit some of the roster. */
  #followable = [];
  /** @type {Member[]} */
  #members = [];
  /** @type {Set<number>} Those whom the game has hidden. */
  #hidden = new Set();

  /** @param {Core} core */
  constructor(core) {
    this.#core = core;
    core.on('roster', (members) => this.#takeRoster(members));
  }

  /**
   * Moves the camera to the player's own eyes, or a spectator's to those of the one it follows. A
   * player whose link is away keeps the last view.
   * @param {Frame} frame
   */
  follow({ level, self, others }) {
    const { watch } = this.#core.status();
    const followed =
      others.find(({ name }) => name === this.#chosen) ??
      others.find(({ id }) => id === this.#followed) ??
      others.find(({ id }) => id !== this.#vacated) ??
      others[0];
    this.#followable = others.map((other) => other.id).sort((a, b) => a - b);
    if (self) {
      this.view = viewOf(this.#core.id(), self);
    } else if (watch && followed) {
      this.#followed = followed.id;
      this.view = viewOf(followed.id, followed);
    } else if (level && (watch || this.view.id === NO_SEAT)) {
      this.view = firstSpawn(level);
    }
  }

  /** @param {number} id The player for a spectator to follow. */
  choose(id) {
    this.#followed = id;
    this.#chosen = this.#members.find((member) => member.id === id)?.name ?? '';
  }

  /** @param {1 | -1} direction Through the roster. */
  followNext(direction) {
    const ids = this.#followable;
    this.choose(ids.at((ids.indexOf(this.#followed) + direction) % ids.length) ?? NO_SEAT);
  }

  /** @type {(id: number, hidden: boolean) => void} */
  hide(id, hidden) {
    if (hidden) this.#hidden.add(id);
    else this.#hidden.delete(id);
  }

  /**
   * Those to draw.
   * @param {Other[]} others
   */
  figures(others) {
    return others.filter((other) => this.#isThere(other) && !surrounds(other, this.view.eye));
  }

  /** @type {(others: Other[], actors?: Actor[]) => void} */
  noteDrawn(others, actors = []) {
    this.actors = actors;
    this.targets = others.filter((other) => this.#isThere(other));
  }

  /**
   * The next to get a leaver's id must inherit neither its hiding nor the camera. No roster need come
   * between the two, as after a seek or when the link was away, and then only the name tells them apart.
   * @param {Member[]} members
   */
  #takeRoster(members) {
    const last = this.#members;
    this.#members = structuredClone(members); // a game's listeners get the same array
    /** @param {number} id */
    function hasLeft(id) {
      const before = last.find((member) => member.id === id);
      const now = members.find((member) => member.id === id);
      return !now || (before && before.name !== now.name);
    }
    for (const id of this.#hidden) if (hasLeft(id)) this.#hidden.delete(id);

    const id = this.#followed;
    if (id === NO_SEAT) return;
    if (hasLeft(id)) {
      this.#vacated = id;
      this.#followed = NO_SEAT;
      if (this.#chosen === `Player ${id}`) this.#chosen = ''; // The host calls any nameless one that.
    } else if (last.length === 0 && !this.#chosen) {
      this.choose(id); // It was chosen before the first roster.
    }
  }

  /** @param {Other} other */
  #isThere({ id }) {
    return id !== this.view.id && !this.#hidden.has(id);
  }
}

/** @type {(id: number, body: Omit<Body, 'vy' | 'ground'>) => View} */
function viewOf(id, body) {
  return { id, eye: eyeOf(body), yaw: body.yaw, pitch: body.pitch };
}

/**
 * The view from where the first player would stand.
 * @param {Level} level
 */
export function firstSpawn(level) {
  const spawn = level.spawns[0] ?? [0, 0, 0];
  const [x, z, yaw] = spawn;
  const y = /** @type {import('../net/level/level.js').Level} */ (level).view.stand(spawn);
  return viewOf(NO_SEAT, { x, y, z, yaw, pitch: 0 });
}

/** @type {(body: Body, point: Point) => boolean} */
function surrounds(body, [x, y, z]) {
  const { radius, height } = shapeOf(body);
  const alongside = y > body.y - NEAR_METRES && y < body.y + height + NEAR_METRES;
  return alongside && Math.hypot(body.x - x, body.z - z) < radius + NEAR_METRES;
}
