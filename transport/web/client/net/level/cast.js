// Follows a ray from sector to sector: the twin of Go's level/internal/geom/cast.go.

import { SLIP } from './effects.js';
import { isInSlab, NUDGE, toSlab } from './slab.js';
import { shape, toSurface } from './surface.js';

/** @import {Point} from '../../api.js' */
/** @import {Vec} from '../interp/vec.js' */
/** @import {Edge} from './edge.js' */
/** @import {Level, Sector} from './level.js' */
/** @import {Stops} from './slab.js' */

const HAIR = 1e-9;

/**
 * The metres to the first wall, step, floor, ceiling or solid slab, or else limit. It is 0 from inside a solid.
 * @type {(level: Level, from: Point, direction: Point, limit: number) => number}
 */
export function cast(level, from, direction, limit) {
  const length = Math.hypot(...direction);
  const usable = length > 0 && limit > 0;
  if (!usable) return 0;
  const ray = new Ray(from, direction, length);
  let sector = startingSector(level, ray);
  if (sector < 0) return 0;
  ray.shiftInto(level.sectors[sector]);

  let travelled = 0;
  // Sectors are convex, so a ray enters none of them twice.
  for (let entered = 0; entered < level.sectors.length; entered++) {
    const own = toSurface(level.sectors[sector], level.heights(sector), ray);
    const surface = Math.min(limit, own, toSlab(level.view, sector, ray, travelled));
    const { edge, distance } = ray.leave(level.edgesBySector[sector]);
    if (!edge || surface <= distance) return Math.max(travelled, surface);
    travelled = Math.max(travelled, distance);
    if (level.view.stopsRay(edge, ray.at(travelled))) break;
    sector = edge.back;
  }
  return travelled;
}

/**
 * Whether a segment meets a face of a solid slab. Its ends are left out, since feet may be rounded
 * into the slab that they stand on.
 * @type {(level: Level, from: Point, to: Point, stops?: Stops) => boolean}
 */
export function crossesSlab(level, from, to, stops) {
  /** @type {Point} */
  const line = [to[0] - from[0], to[1] - from[1], to[2] - from[2]];
  const length = Math.hypot(...line);
  let sector = level.sectorAt(from[0], from[2]);
  if (sector < 0 || length <= 2 * SLIP) return false;
  const ray = new Ray(from, line, length);
  ray.shiftInto(level.sectors[sector]);
  const end = length - SLIP;
  let travelled = SLIP;
  for (let entered = 0; entered < level.sectors.length; entered++) {
    const { edge, distance } = ray.leave(level.edgesBySector[sector]);
    const exit = edge ? Math.min(distance, end) : end;
    if (toSlab(level.view, sector, ray, travelled, stops) <= exit) return true;
    if (!edge || exit === end || edge.back < 0) break;
    travelled = Math.max(travelled, exit);
    sector = edge.back;
  }
  return false;
}

/**
 * Looks a little way along, so that a ray may start on a surface. It is -1 inside a solid.
 * @type {(level: Level, ray: Ray) => number}
 */
function startingSector(level, ray) {
  const { x, y, z } = ray.at(NUDGE);
  let index = level.sectorAt(x, z);
  if (index < 0) index = level.sectorAt(x + HAIR, z + HAIR * Math.PI); // off a line that rounds badly
  if (index < 0) return -1;
  const { floor, ceil } = shape(level.sectors[index], level.heights(index), x, z);
  return y >= floor && y <= ceil && !isInSlab(level.view, index, { x, y, z }) ? index : -1;
}

class Ray {
  /** How far to the side the ray is taken to run. */
  #shift = 0;

  /**
   * @param {Point} from
   * @param {Point} direction
   * @param {number} length Of the direction.
   */
  constructor(from, direction, length) {
    this.x = from[0];
    this.y = from[1];
    this.z = from[2];
    this.dx = direction[0] / length;
    this.dy = direction[1] / length;
    this.dz = direction[2] / length;
    /** Metres over the ground for each metre of the ray. */
    this.run = Math.hypot(this.dx, this.dz);
  }

  /** @type {(distance: number) => Vec} */
  at(distance) {
    return {
      x: this.x + this.dx * distance,
      y: this.y + this.dy * distance,
      z: this.z + this.dz * distance,
    };
  }

  /**
   * Moves a ray that runs along a boundary just inside, so that it leaves each sector by an edge.
   * @param {Sector} sector
   */
  shiftInto({ pts }) {
    const sides = pts.map(([x, z]) => this.#aside(x, z)).sort((a, b) => a - b);
    this.#shift = Math.min(Math.max(0, sides[0] + HAIR), sides[sides.length - 1] - HAIR);
  }

  /**
   * The edge by which the ray leaves a sector. A ray straight up or down has none.
   * @param {Edge[]} edges
   */
  leave(edges) {
    /** @type {{edge?: Edge, distance: number}} */
    let exit = { distance: -Infinity };
    for (const edge of edges) {
      const a = this.#aside(edge.ax, edge.az);
      const b = this.#aside(edge.bx, edge.bz);
      const outward = a <= 0 && b > 0;
      if (!outward) continue;
      const share = a / (a - b);
      const x = edge.ax + share * (edge.bx - edge.ax) - this.x;
      const z = edge.az + share * (edge.bz - edge.az) - this.z;
      const distance = (this.dx * x + this.dz * z) / this.run / this.run;
      if (distance > exit.distance) exit = { edge, distance };
    }
    return exit;
  }

  /**
   * How far a point lies to one side of the ray.
   * @type {(x: number, z: number) => number}
   */
  #aside(x, z) {
    return (this.dx * (z - this.z) - this.dz * (x - this.x)) / this.run - this.#shift;
  }
}
