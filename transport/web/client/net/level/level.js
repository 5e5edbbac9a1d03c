// This folder is the twin of Go's package level, for maps that the host has checked.

import { cast } from './cast.js';
import { cellAt, rootCell } from './cells.js';
import { findEdges, side } from './edge.js';
import { blocked } from './sight.js';

/** @import {Point, Sector} from '../../api.js' */

/** @typedef {{sectors: (Omit<Sector, 'light'> & {light?: number})[], spawns: number[][]}} MapData */

/** An indexed map. */
export class Level {
  #root;

  /** @param {MapData} map */
  constructor(map) {
    /** @type {Sector[]} */
    this.sectors = map.sectors.map((sector) => ({ light: 1, ...sector }));
    this.spawns = [...map.spawns];
    this.edgesBySector = findEdges(this.sectors);
    this.#root = rootCell(this.edgesBySector);
    this.edges = this.#root.edges;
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
    for (const [sector, edges] of cellAt(this.#root, x, z).parts) {
      if (edges.every((edge) => side(edge, x, z) >= 0)) return sector;
    }
    return -1;
  }

  /** @type {(from: Point, to: Point) => boolean} */
  blocked(from, to) {
    return blocked(this.#root, from, to);
  }

  /** @type {(from: Point, direction: Point, limit?: number) => number} */
  cast(from, direction, limit = Infinity) {
    return cast(this, from, direction, limit);
  }
}
