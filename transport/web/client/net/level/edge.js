// Walls and portals: the twin of Go's level/internal/geom/edge.go, and of Link in build.go.

import { between } from './surface.js';

/** @import {Sector} from './level.js' */

/**
 * Runs from one corner of a sector, a, to the next, b. It is a wall or one side of a portal.
 * @typedef {object} Edge
 * @property {number} ax
 * @property {number} az
 * @property {number} bx
 * @property {number} bz
 * @property {number} front The edge's own sector.
 * @property {number} back The sector beyond a portal, or -1 for a wall.
 * @property {number} floor The bottom of a portal's opening; Infinity for a wall.
 * @property {number} ceil Its top; -Infinity for a wall.
 * @property {boolean} varies The opening is not always and everywhere floor and ceil.
 * @property {boolean} shaped The portal has a rail, or a slope or a slab on either side. It varies too.
 * @property {boolean} moves A door, a lift or a tagged sector or slab is on either side.
 * @property {boolean} block The portal stops bodies, but not sight or shots.
 * @property {number[] | undefined} rail It does so between these two heights.
 * @property {number[] | undefined} teleport Where a player goes who crosses it, as [x, z, yaw].
 */

/** @typedef {Pick<Edge, 'ax' | 'az' | 'bx' | 'bz'>} Line */

/** What an edge is until its twin and the map's effects are known. */
const WALL = {
  back: -1,
  floor: Infinity,
  ceil: -Infinity,
  varies: false,
  shaped: false,
  moves: false,
  block: false,
  rail: undefined,
  teleport: undefined,
};

/**
 * Positive in front of the edge, and negative behind it.
 * @type {(edge: Line, x: number, z: number) => number}
 */
export function side({ ax, az, bx, bz }, x, z) {
  return (bx - ax) * (z - az) - (bz - az) * (x - ax);
}

/**
 * The way from the edge's nearest point to (x, z), and the square of its length.
 * @type {(edge: Line, x: number, z: number) => {x: number, z: number, squared: number}}
 */
export function offsetFrom({ ax, az, bx, bz }, x, z) {
  const alongX = bx - ax;
  const alongZ = bz - az;
  const share = ((x - ax) * alongX + (z - az) * alongZ) / (alongX * alongX + alongZ * alongZ);
  const nearest = Math.max(0, Math.min(share, 1));
  const offsetX = x - ax - nearest * alongX;
  const offsetZ = z - az - nearest * alongZ;
  return { x: offsetX, z: offsetZ, squared: offsetX * offsetX + offsetZ * offsetZ };
}

/** @type {(edge: Line, x: number, z: number, distance: number) => boolean} */
export function isNear(edge, x, z, distance) {
  return offsetFrom(edge, x, z).squared <= distance * distance;
}

/**
 * Each sector's edges. Two that share their corners become a portal.
 * @param {Sector[]} sectors
 * @param {(sector: number) => boolean} isShaped
 * @returns {Edge[][]}
 */
export function findEdges(sectors, isShaped) {
  /** @type {Map<number, Edge[]>} */
  const byMiddle = new Map();
  return sectors.map(({ pts }, front) =>
    pts.map(([ax, az], i) => {
      const [bx, bz] = pts[(i + 1) % pts.length];
      const edge = { ax, az, bx, bz, front, ...WALL };
      const key = hashOfMiddle(edge);
      const alike = byMiddle.get(key);
      const twin = alike?.find((e) => e.ax === bx && e.az === bz && e.bx === ax && e.bz === az);
      if (twin) {
        const shaped = isShaped(front) || isShaped(twin.front);
        const opening = { ...between(sectors[front], sectors[twin.front]), shaped, varies: shaped };
        Object.assign(edge, opening, { back: twin.front });
        Object.assign(twin, opening, { back: front });
      } else if (alike) {
        alike.push(edge);
      } else {
        byMiddle.set(key, [edge]);
      }
      return edge;
    }),
  );
}

/**
 * The same for both sides of a portal. A small integer is a far quicker key than text.
 * @param {Edge} edge
 */
function hashOfMiddle({ ax, az, bx, bz }) {
  const x = Math.round((ax + bx) * 1024);
  const z = Math.round((az + bz) * 1024);
  return (Math.imul(x, 0x9e3779b1) + z) >> 2;
}
