// The pieces of a map that has slopes or slabs. This folder loads only for such a map.

import { offsetFrom } from '../../net/level/edge.js';
import { heightOn, spanAt } from '../faces.js';
import { columnAt, FILLED_METRES, Pieces } from '../pieces.js';
import { stripsOf } from '../strips.js';
import { SKY } from '../textures.js';
import { dot, subtract } from '../vec.js';

/** @import {Heights, Point} from '../../api.js' */
/** @import {Edge} from '../../net/level/edge.js' */
/** @import {Level} from '../../net/level/level.js' */
/** @import {Face} from '../faces.js' */
/** @import {Lamp} from '../lamps.js' */
/** @import {Piece} from '../pieces.js' */
/** @import {CutEdge} from './cuts.js' */
/** @import {DrawnSlab} from './slabs.js' */

/**
 * This folder's exports. Its files do not import each other, for the reason in net/demand.js.
 * @typedef {typeof import('./cuts.js') & typeof import('./faces.js') & typeof import('./posts.js')
 *   & typeof import('./slabs.js') & {Relief: typeof Relief}} ReliefModules
 */

/** Feet that are this far under the top of a slab, in metres, are on it. */
const SOLE = 0.05;
/** A slab that is narrower than this, in metres, is a bridge rather than a ceiling, and has no lamps. */
const NARROWEST_CEILING = 5;
/**
 * With more tagged pieces than this, they are drawn as fixed until a game first moves one. A map from
 * an editor has a tag on nearly every sector that has a slab, and walls that can move cost far more.
 */
const MANY_TAGGED = 64;
/** Where the sky is looked for, around a point, so that a slab's shadow has a soft rim. */
const AROUND = [
  [0.55, 0.2],
  [-0.2, 0.55],
  [-0.55, -0.2],
  [0.2, -0.55],
];

export class Relief extends Pieces {
  #modules;
  /** @type {Set<Piece>} Those that could move, but are drawn as fixed. */
  #dormant;
  /** @type {DrawnSlab[]} */
  #movingSlabs;
  /** @type {Piece[]} Those that have such a slab. */
  #carriers;
  /** @type {CutEdge[]} */
  #movingCuts = [];

  /**
   * @param {Level} level
   * @param {ReliefModules} modules
   */
  constructor(level, modules) {
    super(level);
    this.#modules = modules;
    const tagged = this.all.filter(({ moves, owner }) => moves && !owner.door && !owner.lift);
    const atRest = tagged.every(
      ({ plan, stands }) => plan.floor === stands.floor && plan.ceil === stands.ceil,
    );
    this.#dormant = new Set(atRest && tagged.length > MANY_TAGGED ? tagged : []);
    for (const piece of this.#dormant) piece.moves = false;

    const plans = new Set(level.slabsOf.flat());
    const drawn = new Map([...plans].map((plan) => [plan, new modules.DrawnSlab(plan, level)]));
    /** By piece. */
    this.slabs = level.slabsOf.map((slabs) => slabs.flatMap((plan) => drawn.get(plan) ?? []));
    this.#movingSlabs = [...drawn.values()].filter((slab) => slab.mover);
    this.#carriers = this.all.filter(({ index }) => this.slabs[index].some((slab) => slab.mover));
    for (const piece of this.#carriers) piece.moves = true;
    this.#raiseSky();
  }

  /** A slope's own height may be anywhere, so the corners say what is outdoors, and how high. */
  #raiseSky() {
    let highest = -Infinity;
    for (const piece of this.all) {
      const { plan, owner } = piece;
      const corners = plan.pts.map(([x, z]) => columnAt(piece, x, z).plan);
      const isOpen = corners.some(({ floor, ceil }) => ceil - floor > FILLED_METRES);
      piece.outdoors = plan.ct === SKY && !owner.door && isOpen;
      for (const { ceil } of piece.outdoors ? corners : []) highest = Math.max(highest, ceil);
    }
    for (const piece of this.all) piece.sky = piece.outdoors ? highest : -Infinity;
  }

  /** Its faces, in place of those that facesOf would give. */
  faces() {
    const { CutEdge, facesOfPiece, surfacesOf } = this.#modules;
    const surfaces = this.all.map((piece) => surfacesOf(piece, this.slabs[piece.index]));
    const moving = new Set([
      ...this.all
        .filter((piece) => this.level.moves(piece.index) && !this.#dormant.has(piece))
        .flatMap(({ index }) => surfaces[index].slice(0, 2)),
      ...this.#movingSlabs.flatMap(({ top, base }) => [top, base]),
    ]);
    return this.all.flatMap((piece) => {
      const cuts = this.level.edgesBySector[piece.index].map((edge) => {
        const both = edge.shaped || this.level.isShaped(edge.front) ? [edge.front, edge.back] : [];
        const planes = both.sort((a, b) => a - b).flatMap((index) => surfaces[index] ?? []);
        const cut = new CutEdge(edge, [...new Set(planes)], moving);
        if (cut.moves) this.#movingCuts.push(cut);
        return cut;
      });
      return facesOfPiece(this, piece, cuts);
    });
  }

  /** @param {Face[]} faces */
  strips(faces) {
    return this.#modules.loosen(stripsOf(faces));
  }

  /** @override */
  follow() {
    const slabs = new Set(this.#movingSlabs.filter((slab) => slab.follow()));
    const moved = super.follow();
    this.isStale ||= moved.some((piece) => this.#dormant.has(piece));
    if (this.isStale) return [];
    for (const piece of slabs.size > 0 ? this.#carriers : []) {
      if (this.slabs[piece.index].some((slab) => slabs.has(slab))) moved.push(piece);
    }
    if (moved.length > 0) for (const cut of this.#movingCuts) cut.follow();
    return moved;
  }

  /**
   * @override
   * @type {(piece: Piece, point: Point) => Heights}
   */
  roomAt(piece, point) {
    const [x, y, z] = point;
    let { floor, ceil } = super.roomAt(piece, point);
    for (const slab of this.slabs[piece.index]) {
      if (slab.plan.kind === 'water') continue;
      if (slab.bottom(x, z) > y + SOLE) ceil = Math.min(ceil, slab.bottom(x, z));
      else floor = Math.max(floor, slab.top(x, z));
    }
    return { floor, ceil };
  }

  /**
   * @override
   * @type {(piece: Piece | undefined, point: Point) => number}
   */
  lightAt(piece, [x, y, z]) {
    let light;
    let lowest = Infinity;
    for (const slab of piece ? this.slabs[piece.index] : []) {
      const top = slab.top(x, z);
      if (top > y && top <= lowest) [light, lowest] = [slab.plan.light, top];
    }
    return light ?? piece?.plan.light ?? 1;
  }

  /**
   * @override
   * @type {(piece: Piece | undefined, point: Point) => number}
   */
  daylightAt(piece, [x, y, z]) {
    if (!piece?.outdoors) return 0;
    if (!this.level.hasSlabs) return 1;
    let open = 0;
    for (const [dx, dz] of AROUND) {
      const { index } = this.at(x + dx, z + dz) ?? piece;
      if (!this.slabs[index].some((slab) => !slab.veil && slab.bottom(x, z) > y)) open++;
    }
    return 0.2 + (0.8 * open) / AROUND.length; // some comes in from the side
  }

  /**
   * It is judged at the edge itself, since a slope is higher or lower anywhere else.
   * @override
   * @type {(edge: Edge, point: Point, face: Face) => boolean}
   */
  isOpen(edge, point, face) {
    const offset = offsetFrom(edge, point[0], point[2]);
    const [x, z] = [point[0] - offset.x, point[2] - offset.z];
    const y = face.wall ? point[1] : heightOn(face, x, z);
    const justOff = y + Math.sign(face.normal[1]) * 0.1;
    const slabs = this.slabs[edge.back] ?? [];
    return (
      super.isOpen(edge, [x, justOff - face.normal[1] * 0.1, z], face) &&
      !slabs.some((slab) => !slab.veil && slab.holds(x, justOff, z, 0))
    );
  }

  /**
   * Raises a wall's lamp with the slope under it, and refuses one that would be in something solid.
   * @param {Lamp} lamp
   */
  fit({ face, mount, source }) {
    const { piece, slab, wall } = face;
    const isPanel = face.kind === 'ceiling';
    const isBridge = Math.min(face.width, face.height) < NARROWEST_CEILING;
    if (slab && (wall || (isPanel && (slab.veil || isBridge)))) return false;
    if (wall) {
      const share = dot(subtract(mount, face.origin), face.across) / face.width;
      const { low, high } = spanAt(face, share);
      mount[1] = source[1] += Math.max(0, low - face.origin[1]);
      if (mount[1] > high - 0.3) return false;
    }
    const under = this.at(source[0], source[2]) ?? piece;
    if (slab && !this.slabs[under.index].includes(slab)) return false;
    // A slab that moves would run into a lamp on the wall of its shaft.
    if (wall && this.slabs[under.index].some(({ mover }) => mover)) return false;
    const { floor, ceil } = this.roomAt(under, source);
    if (isPanel && (ceil - floor < 2.2 || ceil < mount[1] - 0.5)) return false;
    const clearance = wall ? 0.3 : 0; // for the fitting
    return source[1] > floor + clearance && source[1] < ceil - clearance;
  }
}
