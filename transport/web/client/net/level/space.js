// Asks a level about a point: the twin of Go's level/internal/geom/space.go.

import { offsetFrom } from './edge.js';
import { layerAt, layersBetween } from './layer.js';
import { plane } from './plane.js';
import { isInSlab, slabAt } from './slab.js';
import { between, planes, shape } from './surface.js';

/** @import {Heights} from '../../api.js' */
/** @import {Vec} from '../interp/vec.js' */
/** @import {Edge} from './edge.js' */
/** @import {Mover} from './effects.js' */
/** @import {Level} from './level.js' */
/** @import {Slab, Stops} from './slab.js' */

const HAIR = 1e-9;
/** The least height that a player fits in. */
const HEADROOM = 1.79;

/** A level with its doors and lifts as they stand at one moment. */
export class View {
  #standing;

  /**
   * @param {Level} level
   * @param {(mover: Mover) => Heights} standing How high a mover stands at that moment.
   */
  constructor(level, standing) {
    this.level = level;
    this.#standing = standing;
  }

  /**
   * How high a sector stands.
   * @type {(sector: number) => Heights}
   */
  heights(sector) {
    const mover = this.level.moverOf[sector];
    return mover ? this.#standing(mover) : this.level.sectors[sector];
  }

  /**
   * A sector's own floor and ceiling.
   * @param {number} sector
   */
  planes(sector) {
    return planes(this.level.sectors[sector], this.heights(sector));
  }

  /**
   * A slab's faces. Where the bottom is above the top, the slab is its top alone.
   * @param {Slab} slab
   */
  slabPlanes(slab) {
    const mover = this.level.slabMovers.get(slab);
    const top = mover ? this.#standing(mover).floor : slab.top;
    const bottom = plane(slab.bottom + (top - slab.top), slab.bottomslope);
    return { bottom, top: plane(top, slab.topslope) };
  }

  /**
   * The space that a point is in. Outside the map it has the sector -1, and the heights of sector 0.
   * @type {(point: Vec) => Heights & {sector: number}}
   */
  locate(point) {
    const sector = this.level.sectorAt(point.x, point.z);
    const { floor, ceil } = sector < 0 ? this.heights(0) : this.heightsAt(sector, point);
    return { sector, floor, ceil };
  }

  /**
   * The floor of a spawn, which is [x, z, yaw, y]: the one at its height, or else the nearest above
   * that has room for a player, or else the nearest below that has.
   * @param {number[]} spawn
   */
  stand([x, z, , y = 0]) {
    const { sector, floor, ceil } = this.locate({ x, y, z });
    if (sector < 0 || ceil - floor >= HEADROOM) return floor;
    const roomy = this.layers(sector, x, z).filter((layer) => layer.ceil - layer.floor >= HEADROOM);
    return (roomy.find((layer) => layer.floor > floor) ?? roomy.at(-1))?.floor ?? floor;
  }

  /**
   * The spaces that a sector has for bodies at (x, z), from the lowest up.
   * @type {(sector: number, x: number, z: number) => Heights[]}
   */
  layers(sector, x, z) {
    return layersBetween(this.#shape(sector, x, z), this.#solids(sector, x, z));
  }

  /**
   * The floor and the ceiling at a point in or beside a sector.
   * @type {(sector: number, point: Vec) => Heights}
   */
  heightsAt(sector, { x, y, z }) {
    const own = this.#shape(sector, x, z);
    if (this.level.slabsOf[sector].length === 0) return own;
    return layerAt(this.layers(sector, x, z), y) ?? { floor: own.floor, ceil: own.floor };
  }

  /**
   * What an edge leaves open at a point on or beside it. Among slabs, that is at or above the point.
   * @type {(edge: Edge, point: Vec) => Heights}
   */
  opening(edge, point) {
    const { front, back, varies, shaped } = edge;
    if (!varies) return edge;
    if (!shaped) return between(this.heights(front), this.heights(back));
    const offset = offsetFrom(edge, point.x, point.z);
    const x = point.x - offset.x;
    const z = point.z - offset.z;
    const { floor, ceil } = between(this.#shape(front, x, z), this.#shape(back, x, z));
    const solids = [...this.#solids(front, x, z), ...this.#solids(back, x, z)];
    const layers = layersBetween({ floor, ceil }, solids);
    return layerAt(layers, point.y) ?? { floor, ceil: Math.min(floor, ceil) };
  }

  /**
   * Whether an edge stops a ray that meets it at a point. A shut door has no crack.
   * @type {(edge: Edge, point: Vec, stops?: Stops) => boolean}
   */
  stopsRay(edge, point, stops) {
    const { x, y, z } = point;
    if (!edge.shaped) {
      const { floor, ceil } = this.opening(edge, point);
      return y < floor || y > ceil || (edge.moves && floor === ceil);
    }
    const { floor, ceil } = between(this.#shape(edge.front, x, z), this.#shape(edge.back, x, z));
    if (y < floor - HAIR || y > ceil + HAIR || floor >= ceil) return true;
    return isInSlab(this, edge.front, point, stops) || isInSlab(this, edge.back, point, stops);
  }

  /** @type {(sector: number, x: number, z: number) => Heights} */
  #shape(sector, x, z) {
    return shape(this.level.sectors[sector], this.heights(sector), x, z);
  }

  /** @type {(sector: number, x: number, z: number) => {bottom: number, top: number}[]} */
  #solids(sector, x, z) {
    const slabs = this.level.slabsOf[sector].filter((slab) => slab.kind !== 'water');
    return slabs.map((slab) => slabAt(this.slabPlanes(slab), x, z));
  }
}
