// This folder is the twin of Go's package level/internal/geom, for maps that the host has checked.

import { cast, crossesSlab } from './cast.js';
import { cellAt, rootCell } from './cells.js';
import { findEdges, side } from './edge.js';
import { findEffects } from './effects.js';
import { restingHeights } from './movers.js';
import { blocked } from './sight.js';
import { isOpaque } from './slab.js';
import { View } from './space.js';

/** @import {Heights, MapTexture, Motion, Point, Sector as PublicSector, Thing} from '../../api.js' */
/** @import {Mover} from './effects.js' */
/** @import {Slab} from './slab.js' */

/**
 * What a sector has besides what api.js promises. The optional keys are on its first piece, with
 * their defaults filled in by the host.
 * @typedef {object} Workings
 * @property {number} of The number of the sector in the map file, as a game in Go has it.
 * @property {number} first The index of that sector's first piece.
 * @property {string} [tag]
 * @property {{speed: number, wait: number, locked?: boolean}} [door]
 * @property {{to: number, speed: number, wait: number}} [lift]
 * @property {number[]} [pad] The velocity that it gives.
 * @property {number[]} [teleport] Where to, as [x, z, yaw].
 * @property {Mark[]} [edges]
 * @property {number} [gravity] What that of a motion is multiplied by.
 * @property {Slab[]} [slabs]
 * @property {number[]} [has] On any piece, the indexes of the slabs that cover it, unless all do.
 */

/** @typedef {PublicSector & Workings} Sector */

/**
 * What a map says of a stretch of a sector's outline. Each texture is [number, right, up].
 * @typedef {object} Mark
 * @property {number[]} from
 * @property {number[]} to
 * @property {boolean | number[]} [block] With two heights, it is a rail.
 * @property {number[]} [teleport]
 * @property {number[]} [wt]
 * @property {number[]} [upper]
 * @property {number[]} [screen]
 */

/** @typedef {Omit<Sector, 'light' | 'of' | 'first'> & {light?: number, of?: number}} SentSector */

/**
 * The map message, as docs/reference/protocol.md has it.
 * @typedef {object} MapData
 * @property {SentSector[]} sectors
 * @property {number[][]} spawns
 * @property {Motion} [motion]
 * @property {Thing[]} [things]
 * @property {MapTexture[]} [textures]
 * @property {string} [sky]
 * @property {boolean} [lamps]
 */

/** How far rounding can put a point on a slanted portal behind both of its edges. */
const HAIR = 1e-9;

/** @type {Motion} */
const STOCK_MOTION = { run: 6, sprint: 0, jump: 7, gravity: 20, step: 0.5, friction: 8, drag: 0 };

/** An indexed map. Its sectors are the convex pieces into which the host has cut the author's. */
export class Level {
  /**
   * Where the movers that are not at rest are drawn, in this frame.
   * @type {Map<Mover, Heights>}
   */
  drawn = new Map();
  /** @type {View} Answers about points, with the movers as they are drawn. */
  view = new View(this, (mover) => this.drawn.get(mover) ?? restingHeights(mover));
  #root;

  /** @param {MapData} map */
  constructor(map) {
    this.sectors = numbered(map.sectors);
    this.spawns = [...map.spawns];
    this.things = map.things ?? [];
    this.art = { sky: map.sky, lamps: map.lamps ?? true, textures: map.textures ?? [] };
    /** The slabs that cover each sector. */
    this.slabsOf = this.sectors.map(({ first, has }) => {
      const slabs = this.sectors[first].slabs ?? [];
      return has ? has.map((index) => slabs[index]) : slabs;
    });
    this.edgesBySector = findEdges(this.sectors, (sector) => this.isShaped(sector));
    this.#root = rootCell(this.edgesBySector);
    this.edges = this.#root.edges;
    this.motion = map.motion ?? STOCK_MOTION;
    const { movers, moverOf, slabMovers } = findEffects(
      this.sectors,
      this.edgesBySector,
      this.slabsOf,
    );
    this.movers = movers;
    this.moverOf = moverOf;
    this.slabMovers = slabMovers;
    this.hasSlabs = this.slabsOf.some((slabs) => slabs.length > 0);
    /** Whether the map has a slope, a slab or a rail. */
    this.hasShapes = this.edges.some((edge) => edge.shaped || this.isShaped(edge.front));
  }

  /**
   * Whether a sector has a slope or a slab.
   * @param {number} sector
   */
  isShaped(sector) {
    const { floorslope, ceilslope } = this.sectors[sector];
    return Boolean(floorslope ?? ceilslope) || this.slabsOf[sector].length > 0;
  }

  /**
   * Whether a sector is a door or a lift, or has a tag.
   * @param {number} sector
   */
  moves(sector) {
    return this.moverOf[sector] !== undefined;
  }

  /**
   * How high a sector stands as it is drawn. For what is under or over a point, ask the view.
   * @type {(sector: number) => Heights}
   */
  heights(sector) {
    return this.view.heights(sector);
  }

  /** @param {number} sector */
  slabs(sector) {
    return this.slabsOf[sector].map((slab) => {
      const { top, bottom } = this.view.slabPlanes(slab);
      const moves = this.slabMovers.has(slab);
      const alpha = slab.kind === 'water' ? 0.5 : 1;
      return { alpha, ...slab, top: top.height, bottom: bottom.height, moves };
    });
  }

  /**
   * Edges in order, among them every one within a player's radius of the point.
   * @param {number} x
   * @param {number} z
   */
  near(x, z) {
    return cellAt(this.#root, x, z).edges;
  }

  /**
   * The first sector that holds the point, its boundary included, or -1.
   * @type {(x: number, z: number) => number}
   */
  sectorAt(x, z) {
    const sector = this.#locate(x, z, 0);
    return sector >= 0 ? sector : this.#locate(x, z, HAIR);
  }

  /**
   * Takes a point as inside a portal unless it is behind it by more than the slack.
   * @type {(x: number, z: number, slack: number) => number}
   */
  #locate(x, z, slack) {
    for (const [sector, edges] of cellAt(this.#root, x, z).parts) {
      if (edges.every((edge) => side(edge, x, z) >= (edge.back < 0 ? 0 : -slack))) return sector;
    }
    return -1;
  }

  /** @param {Point} point */
  locate([x, y, z]) {
    return this.view.locate({ x, y, z });
  }

  /** @type {(from: Point, to: Point, stops?: import('./slab.js').Stops) => boolean} */
  blocked(from, to, stops) {
    if (blocked(this, this.#root, from, to, stops)) return true;
    return this.hasSlabs && crossesSlab(this, from, to, stops);
  }

  /**
   * Whether the way is blocked to sight and light, which pass through glass.
   * @type {(from: Point, to: Point) => boolean}
   */
  hides(from, to) {
    return this.blocked(from, to, isOpaque);
  }

  /** @type {(from: Point, direction: Point, limit?: number) => number} */
  cast(from, direction, limit = Infinity) {
    return cast(this, from, direction, limit);
  }
}

/**
 * Says of each piece which of the author's sectors it is in. The host marks only those that
 * follow a sector's first.
 * @type {(pieces: SentSector[]) => Sector[]}
 */
function numbered(pieces) {
  let of = -1;
  let first = 0;
  return pieces.map((piece, index) => {
    if (piece.of === undefined) {
      of++;
      first = index;
    }
    return { light: 1, of, first, ...piece };
  });
}
