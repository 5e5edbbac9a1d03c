// Asks a level about a point: the twin of Go's level/internal/geom/space.go.

import { openingAt, shape } from './surface.js';

/** @import {Heights, Level} from '../../api.js' */
/** @import {Vec} from '../interp/vec.js' */
/** @import {Edge} from './edge.js' */

/** A level with its doors and lifts as they stand at one moment. */
export class View {
  /**
   * @param {Level} level
   * @param {(sector: number) => Heights} heights How high a sector stands at that moment.
   */
  constructor(level, heights) {
    this.level = level;
    this.heights = heights;
  }

  /**
   * The space that a point is in. Outside the map it has the sector -1, and the heights of sector 0.
   * @type {(point: Vec) => Heights & {sector: number}}
   */
  locate(point) {
    const sector = this.level.sectorAt(point.x, point.z);
    const { floor, ceil } = this.heightsAt(Math.max(sector, 0), point);
    return { sector, floor, ceil };
  }

  /**
   * A sector's floor and ceiling at a point in or beside it.
   * @type {(sector: number, point: Vec) => Heights}
   */
  heightsAt(sector, { x, z }) {
    return shape(this.level.sectors[sector], this.heights(sector), x, z);
  }

  /**
   * What an edge leaves open at a point on or beside it.
   * @type {(edge: Edge, point: Vec) => Heights}
   */
  opening(edge, point) {
    return edge.varies ? openingAt(this, edge, point) : edge;
  }

  /**
   * Whether an edge stops a ray that meets it at a point. A shut door has no crack.
   * @type {(edge: Edge, point: Vec) => boolean}
   */
  stopsRay(edge, point) {
    const { floor, ceil } = this.opening(edge, point);
    return point.y < floor || point.y > ceil || (edge.moves && floor === ceil);
  }
}
