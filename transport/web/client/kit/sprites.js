// Draws players and actors as animated sprites that face eight ways. It uses only the scene's sprite,
// so it also works under a game's own renderer.

/** @import {Actor, Client, Figure as Player, Point, Scene, Sprite} from '../api.js' */

/**
 * @typedef {object} Animation
 * @property {number} frames
 * @property {number} [fps] The default is 8.
 * @property {number} [metres] Advances by distance instead of by time, with one cycle in this many
 *   metres. For "walk" and "crouchWalk" the default is the body's height, unless fps is set.
 * @property {boolean} [once] Stops at the last frame.
 * @property {number} [linger] If the body is removed, its sprite is still drawn until this many
 *   seconds after the animation started.
 */

/**
 * The cell to draw. phase is frame / frames. turn is 0 for a body that faces the viewer, π/2 for one
 * that faces the viewer's right, and π from behind.
 * @typedef {{animation: string, frame: number, phase: number, turn: number}} Pose
 */

/**
 * A sheet has a row for each direction, and a column for each frame of its animations, in their order.
 * The top row faces the viewer, and each next one has turned by 45° toward the viewer's right.
 * @template {Player | Actor} Body
 * @typedef {object} Sheet
 * @property {Sprite['image'] | URL} [image] A file's address, or a finished canvas.
 * @property {(context: CanvasRenderingContext2D, pose: Pose) => void} [draw] Instead of image: draws
 *   one cell, whose top left is at 0, 0.
 * @property {[width: number, height: number]} cell In pixels. The feet are at the middle of a cell's
 *   bottom edge. For phones, keep the whole sheet within 4,096 pixels a side.
 * @property {1 | 5 | 8} [directions] The default is 8. With 5, the other three are mirrored.
 * @property {Record<string, number | Animation>} animations A number is a count of frames.
 * @property {(body: Body, speed: number) => string | false | null | undefined} [choose] Returns the
 *   animation's name. speed is horizontal, in m/s. With no name, the animation is the first of
 *   crouchWalk, crouch, air, walk and idle that applies and that the sheet has.
 * @property {(body: Body) => string | undefined} [paint] Returns the colour that replaces the sheet's
 *   magenta. For a player, the default is the player's colour.
 * @property {number} [standing] The body's full height. The default is 1.8 for a player, and the
 *   current height for an actor. A lower body is squashed while it shows idle, walk or air.
 * @property {number} [scale] A cell's height as a multiple of standing. The default is 1.
 * @property {boolean} [glow] Ignores the level's light.
 */

/**
 * @typedef {object} Cast
 * @property {(id: number) => void} flash Turns a sprite white for a moment, at most about twice a
 *   second.
 * @property {(id: number, animation: string) => void} play Plays an animation once instead of the
 *   chosen one, if the sheet has it.
 */

/** @typedef {Animation & {name: string, column: number}} Strip */
/** @typedef {Sheet<any> & {source: Sprite['image'], strips: Map<string, Strip>}} Prepared */

const EIGHTH = Math.PI / 4;
const DEFAULT_FPS = 8;
const PLAYER_HEIGHT = 1.8;
/** A body crouches under this share of its standing height. */
const CROUCH_SHARE = 0.9;
const WALK_SPEED = 0.3;
/** For the speed to follow a change. */
const SETTLE_MS = 80;
const FLASH_MS = 160;
/** The least time from one flash to the next, so that a body under steady fire can still be seen. */
const REFLASH_MS = 450;
/** These show a standing body, so a lower one is squashed to what a shot can hit. */
const UPRIGHT = ['idle', 'walk', 'air'];
/** How long a body that has vanished is remembered, since news of its death may come after that. */
const MEMORY_MS = 500;

/**
 * Draws sprites in place of the default figures. A body with no sheet keeps its figure. Each sheet
 * takes one draw call.
 * @param {Client} client
 * @param {object} sheets
 * @param {Sheet<Player> | ((player: Player) => Sheet<Player> | undefined)} [sheets.players] One
 *   sheet for all players, or a function that picks among existing sheets.
 * @param {Record<string, Sheet<Actor>>} [sheets.actors] By kind.
 * @returns {{players: Cast, actors: Cast}}
 */
export function addSprites(client, { players, actors = {} }) {
  const kinds = new Map(Object.entries(actors));
  // Now, so that a fault is reported with the game's line, and no frame waits for the painting.
  for (const sheet of [players, ...kinds.values()]) if (typeof sheet === 'object') prepare(sheet);
  const troupes = { players: new Troupe(), actors: new Troupe() };

  client.on('draw', (scene) => {
    const { id, eye } = client.view();
    troupes.players.forget(id);
    for (const player of scene.players) {
      const sheet = typeof players === 'function' ? players(player) : players;
      if (!sheet) continue;
      scene.replaceFigure(player.id);
      troupes.players.follow(player, prepare(sheet), scene.time);
    }
    for (const actor of scene.actors) {
      const sheet = kinds.get(actor.kind);
      if (!sheet) continue;
      scene.replaceActor(actor.id);
      troupes.actors.follow(actor, prepare(sheet), scene.time);
    }
    troupes.players.draw(scene, eye);
    troupes.actors.draw(scene, eye);
  });
  return troupes;
}

/** The puppets of the players, or of the actors, whose ids overlap. */
class Troupe {
  /** @type {Map<number, Puppet>} */
  #puppets = new Map();
  /** @type {Set<Puppet>} Those whose bodies are in this frame. */
  #present = new Set();
  #now = 0;

  /** @type {Cast['flash']} */
  flash = (id) => this.#puppets.get(id)?.flash();

  /** @type {Cast['play']} */
  play = (id, animation) => this.#puppets.get(id)?.play(animation, this.#now);

  /** @param {number} id */
  forget(id) {
    this.#puppets.delete(id);
  }

  /** @type {(body: Player | Actor, sheet: Prepared, now: number) => void} */
  follow(body, sheet, now) {
    let puppet = this.#puppets.get(body.id);
    if (puppet?.sheet !== sheet || puppet.hasLingered) {
      puppet = new Puppet(body, sheet, now);
      this.#puppets.set(body.id, puppet);
    }
    puppet.follow(body, now);
    this.#present.add(puppet);
  }

  /** @type {(scene: Scene, eye: Point) => void} */
  draw(scene, eye) {
    const now = scene.time;
    for (const [id, puppet] of this.#puppets) {
      if (this.#present.has(puppet) || puppet.linger(now)) puppet.draw(scene, eye);
      else if (now - puppet.seenAt > MEMORY_MS) this.#puppets.delete(id);
    }
    this.#present.clear();
    this.#now = now;
  }
}

/** One body's sprite, and what it carries over from one frame to the next. */
class Puppet {
  /** Whether it has been drawn without its body. */
  hasLingered = false;
  #body;
  #speed = 0;
  /** @type {Strip | undefined} */
  #strip;
  #startedAt = 0;
  /** The metres covered since then. */
  #covered = 0;
  #playsUntil = -Infinity;
  /** @type {number | null} Null until the flash is first drawn, so that no slow frame can miss it. */
  #flashedAt = -Infinity;

  /**
   * @param {Player | Actor} body
   * @param {Prepared} sheet
   * @param {number} now
   */
  constructor(body, sheet, now) {
    this.#body = body;
    this.sheet = sheet;
    this.seenAt = now;
  }

  /** @type {(body: Player | Actor, now: number) => void} */
  follow(body, now) {
    const elapsed = now - this.seenAt;
    const moved = Math.hypot(body.x - this.#body.x, body.z - this.#body.z);
    if (elapsed > 0) {
      this.#speed +=
        ((1000 * moved) / elapsed - this.#speed) * (1 - Math.exp(-elapsed / SETTLE_MS));
    }
    this.#covered += moved;
    this.#body = body;
    this.seenAt = now;
    if (now < this.#playsUntil) return;
    const strip = this.#choose();
    if (strip !== this.#strip) this.#start(strip, now);
  }

  flash() {
    if (this.seenAt - (this.#flashedAt ?? 0) >= REFLASH_MS) this.#flashedAt = null;
  }

  /** @type {(name: string, now: number) => void} */
  play(name, now) {
    const strip = this.sheet.strips.get(name);
    if (!strip) return;
    this.#start(strip, now);
    this.#playsUntil = now + (1000 * strip.frames) / (strip.fps ?? DEFAULT_FPS);
  }

  /**
   * Goes on without its body if its animation says so, and returns whether it does.
   * @param {number} now
   */
  linger(now) {
    const lingers = now - this.#startedAt < 1000 * (this.#strip?.linger ?? 0);
    this.hasLingered ||= lingers;
    return lingers;
  }

  /** @type {(scene: Scene, eye: Point) => void} */
  draw({ sprite, time: now }, eye) {
    const [body, strip] = [this.#body, this.#strip];
    if (!strip) return;
    const { source, cell, directions = 8, scale = 1, glow, paint } = this.sheet;
    const { x, y, z, yaw, shape } = body;
    const toViewer = Math.atan2(x - eye[0], z - eye[2]); // the yaw at which it would face the eye
    const direction = directions === 1 ? 0 : Math.round((yaw - toViewer) / EIGHTH) & 7;
    const mirror = direction >= directions;
    const row = mirror ? 8 - direction : direction;
    const column = strip.column + this.#frameOf(strip, now);
    const standing = this.#standing();
    const isPlayer = 'color' in body;
    this.#flashedAt ??= now;
    sprite([x, y, z], source, {
      part: [column * cell[0], row * cell[1], cell[0], cell[1]],
      mirror,
      width: (scale * standing * cell[0]) / cell[1],
      height: scale * (UPRIGHT.includes(strip.name) ? shape.height : standing),
      paint: paint ? paint(body) : isPlayer ? body.color : undefined,
      flash: 0.65 * Math.max(1 - (now - this.#flashedAt) / FLASH_MS, 0),
      shadow: isPlayer ? 0 : 2 * shape.radius, // a player has one already
      glow,
      cutout: true,
      key: this,
    });
  }

  #standing() {
    return this.sheet.standing ?? ('color' in this.#body ? PLAYER_HEIGHT : this.#body.shape.height);
  }

  #choose() {
    const { choose, strips } = this.sheet;
    const chosen = choose?.(this.#body, this.#speed);
    if (chosen && !strips.has(chosen)) {
      throw new Error(
        `sprites: choose returned "${chosen}", but the sheet has only ${[...strips.keys()]}`,
      );
    }
    const walks = this.#speed > WALK_SPEED;
    const crouches = this.#body.shape.height < CROUCH_SHARE * this.#standing();
    const name = [
      chosen,
      crouches && walks && 'crouchWalk',
      crouches && 'crouch',
      !this.#body.ground && 'air',
      walks && 'walk',
      'idle',
    ].find((name) => name && strips.has(name));
    return strips.get(name || '') ?? strips.values().next().value;
  }

  /** @type {(strip: Strip | undefined, now: number) => void} */
  #start(strip, now) {
    this.#strip = strip;
    this.#startedAt = now;
    this.#covered = 0;
  }

  /** @type {(strip: Strip, now: number) => number} */
  #frameOf({ name, frames, fps, metres, once }, now) {
    if (!fps && (name === 'walk' || name === 'crouchWalk')) metres ??= this.#standing();
    const passed = metres
      ? (frames * this.#covered) / metres
      : ((fps ?? DEFAULT_FPS) * (now - this.#startedAt)) / 1000;
    const frame = Math.floor(passed);
    return once || this.hasLingered ? Math.min(frame, frames - 1) : frame % frames;
  }
}

/** @type {WeakMap<object, Prepared>} */
const prepared = new WeakMap();

/** @type {(sheet: Sheet<any>) => Prepared} */
function prepare(sheet) {
  const known = prepared.get(sheet);
  if (known) return known;
  const { image, draw, cell, directions = 8, animations } = sheet;
  check(!image !== !draw, 'either an image or draw');
  check(cell?.length === 2 && cell.every(isCount), 'a cell of [width, height] in whole pixels');
  check([1, 5, 8].includes(directions), '1, 5 or 8 directions');

  /** @type {Map<string, Strip>} */
  const strips = new Map();
  let columns = 0;
  for (const [name, given] of Object.entries(animations ?? {})) {
    const animation = typeof given === 'number' ? { frames: given } : given;
    check(isCount(animation?.frames), `a number of frames for "${name}"`);
    strips.set(name, { ...animation, name, column: columns });
    columns += animation.frames;
  }
  check(columns > 0, 'an animation');

  const source = image instanceof URL ? image.href : (image ?? drawCells(sheet, strips, columns));
  const result = { ...sheet, source, strips };
  prepared.set(sheet, result);
  return result;
}

/** @type {(sheet: Sheet<any>, strips: Map<string, Strip>, columns: number) => HTMLCanvasElement} */
function drawCells({ draw, cell: [width, height], directions = 8 }, strips, columns) {
  const canvas = document.createElement('canvas');
  Object.assign(canvas, { width: columns * width, height: directions * height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  for (const { name, frames, column } of strips.values()) {
    for (let frame = 0; frame < frames; frame++) {
      for (let row = 0; row < directions; row++) {
        context.save();
        context.translate((column + frame) * width, row * height);
        context.beginPath();
        context.rect(0, 0, width, height);
        context.clip();
        context.beginPath();
        draw?.(context, { animation: name, frame, phase: frame / frames, turn: row * EIGHTH });
        context.restore();
      }
    }
  }
  return canvas;
}

/** @param {number} value */
function isCount(value) {
  return Number.isInteger(value) && value > 0;
}

/** @type {(holds: boolean, want: string) => void} */
function check(holds, want) {
  if (!holds) throw new TypeError(`sprites: a sheet needs ${want}`);
}
