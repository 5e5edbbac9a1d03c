// What a map does to players: the twin of Go's level/internal/geom/build.go and mover.go.

import { isNear } from './edge.js';

/** @import {Mark, Sector} from './level.js' */
/** @import {Edge} from './edge.js' */
/** @import {Slab} from './slab.js' */

/**
 * The sectors, or the slabs, that move as one.
 * @typedef {object} Mover
 * @property {Pick<Sector, 'floor' | 'ceil' | 'floorslope' | 'door' | 'lift'>} sector The first of
 *   them. A slab's top stands for a floor.
 * @property {boolean} isSlab
 * @property {Edge[]} portals The edges that lead out.
 * @property {{x0: number, z0: number, x1: number, z1: number}} zone Nobody outside it is near.
 */

/** The farthest that a player can be from a door which opens for it. */
export const FARTHEST_CALL = 6;
/** How far a mark's points may be off their edges, in metres. */
export const SLIP = 0.005;
/** No height in a map is greater. */
const HIGHEST = 32000;

/**
 * Hands a map's marks and teleporters to its edges, and finds its movers.
 * @param {Sector[]} pieces
 * @param {Edge[][]} edgesByPiece
 * @param {Slab[][]} slabsByPiece
 * @returns {{movers: Mover[], moverOf: (Mover | undefined)[], slabMovers: Map<Slab, Mover>}} movers
 *   are in the host's order, and moverOf is by piece.
 */
export function findEffects(pieces, edgesByPiece, slabsByPiece) {
  const plan = new Plan(pieces, edgesByPiece);
  const firsts = pieces.filter((piece, index) => piece.first === index);
  for (const sector of firsts) if (sector.teleport) markWaysIn(plan, sector);
  for (const sector of firsts) {
    for (const mark of sector.edges ?? [])
      if (mark.block || mark.teleport) apply(plan, sector, mark);
  }
  /** @type {Map<Sector, Mover>} */
  const found = new Map();
  const movers = [];
  for (const sector of firsts) {
    const moves = sector.tag || sector.door || sector.lift;
    if (moves && !found.has(sector)) movers.push(gather(plan, sector, found));
  }
  /** @type {Map<Slab, Mover>} */
  const slabMovers = new Map();
  slabsByPiece.forEach((slabs, piece) => {
    for (const slab of slabs) {
      if (!(slab.tag || slab.lift) || slabMovers.has(slab)) continue;
      movers.push(gatherSlabs(plan, slabsByPiece, { slab, piece }, slabMovers));
    }
  });
  return { movers, moverOf: pieces.map((_, index) => found.get(plan.sectorOf(index))), slabMovers };
}

/** The author's sectors, each standing for all its pieces. */
class Plan {
  /**
   * @param {Sector[]} pieces
   * @param {Edge[][]} edgesByPiece
   */
  constructor(pieces, edgesByPiece) {
    this.pieces = pieces;
    this.edgesByPiece = edgesByPiece;
  }

  /** @param {number} piece */
  sectorOf(piece) {
    return this.pieces[this.pieces[piece].first];
  }

  /** @param {Sector} sector */
  edgesOf({ first }) {
    let end = first;
    while (this.pieces[end]?.first === first) end++;
    return this.edgesByPiece.slice(first, end).flat();
  }

  /**
   * The other side of a portal.
   * @param {Edge} portal
   */
  twinOf({ ax, az, bx, bz, back }) {
    const twin = this.edgesByPiece[back].find((edge) => runs(edge, [bx, bz], [ax, az]));
    return /** @type {Edge} */ (twin);
  }
}

/** @type {(edge: Edge, from: number[], to: number[]) => boolean} */
function runs({ ax, az, bx, bz }, from, to) {
  return ax === from[0] && az === from[1] && bx === to[0] && bz === to[1];
}

/** @type {(plan: Plan, sector: Sector) => void} */
function markWaysIn(plan, sector) {
  for (const edge of plan.edgesOf(sector)) {
    if (edge.back >= 0 && !isSame(sector.teleport, plan.sectorOf(edge.back).teleport)) {
      plan.twinOf(edge).teleport = sector.teleport;
    }
  }
}

/**
 * Whether an edge is part of a mark's stretch, whichever way it runs.
 * @type {(mark: Mark, edge: Edge) => boolean}
 */
export function covers({ from, to }, { ax, az, bx, bz }) {
  const line = { ax: from[0], az: from[1], bx: to[0], bz: to[1] };
  return isNear(line, ax, az, SLIP) && isNear(line, bx, bz, SLIP);
}

/**
 * Positive if an edge runs the way of a mark, and negative if against it.
 * @type {(mark: Mark, edge: Edge) => number}
 */
export function alignment({ from, to }, { ax, az, bx, bz }) {
  return (bx - ax) * (to[0] - from[0]) + (bz - az) * (to[1] - from[1]);
}

/** @type {(plan: Plan, sector: Sector, mark: Mark) => void} */
function apply(plan, sector, mark) {
  const { from, to, block, teleport } = mark;
  const edges = plan.edgesOf(sector);
  const exact = edges.find((edge) => runs(edge, from, to));
  for (const edge of exact ? [exact] : edges) {
    if (edge.back < 0 || !covers(mark, edge)) continue;
    // Where a sector meets itself, a mark's direction picks the side.
    if (alignment(mark, edge) < 0 && plan.sectorOf(edge.back) === sector) continue;
    if (block) {
      const barrier = block === true ? { block } : { rail: block, shaped: true, varies: true };
      Object.assign(edge, barrier);
      Object.assign(plan.twinOf(edge), barrier);
    }
    if (teleport) edge.teleport = teleport;
  }
}

/**
 * Makes a mover of a sector and the neighbours that are like it, and notes them in found.
 * @type {(plan: Plan, first: Sector, found: Map<Sector, Mover>) => Mover}
 */
function gather(plan, first, found) {
  const mover = newMover(first, false);
  const queue = [first];
  found.set(first, mover);
  for (const sector of queue) {
    for (const edge of plan.edgesOf(sector)) {
      include(plan, mover, edge);
      if (edge.back < 0) continue;
      const beyond = plan.sectorOf(edge.back);
      if (!movesWith(first, beyond)) {
        mover.portals.push(edge);
      } else if (!found.has(beyond)) {
        found.set(beyond, mover);
        queue.push(beyond);
      }
    }
  }
  return mover;
}

/**
 * Makes a mover of a slab and those like it in neighbouring sectors, and notes them in found.
 * @param {Plan} plan
 * @param {Slab[][]} slabsByPiece
 * @param {{slab: Slab, piece: number}} first The piece is any of its sector's.
 * @param {Map<Slab, Mover>} found
 */
function gatherSlabs(plan, slabsByPiece, first, found) {
  const { top, topslope, tag, lift } = first.slab;
  const mover = newMover({ floor: top, floorslope: topslope, ceil: HIGHEST, lift }, true);
  /** @param {Slab} slab */
  const isAlike = (slab) => slab.tag === tag && slab.top === top && isSame(slab.lift, lift);
  const queue = [first];
  found.set(first.slab, mover);
  for (const { slab, piece } of queue) {
    for (const edge of plan.edgesOf(plan.sectorOf(piece))) {
      if (!slabsByPiece[edge.front].includes(slab)) continue;
      include(plan, mover, edge);
      if (edge.back < 0) continue;
      const alike = slabsByPiece[edge.back].filter(isAlike);
      if (alike.length === 0) mover.portals.push(edge);
      for (const next of alike.filter((each) => !found.has(each))) {
        found.set(next, mover);
        queue.push({ slab: next, piece: edge.back });
      }
    }
  }
  return mover;
}

/** @type {(sector: Mover['sector'], isSlab: boolean) => Mover} */
function newMover(sector, isSlab) {
  const zone = { x0: Infinity, z0: Infinity, x1: -Infinity, z1: -Infinity };
  return { sector, isSlab, portals: [], zone };
}

/**
 * Makes an edge a part of a mover's outline.
 * @type {(plan: Plan, mover: Mover, edge: Edge) => void}
 */
function include(plan, { zone }, edge) {
  zone.x0 = Math.min(zone.x0, edge.ax - FARTHEST_CALL);
  zone.z0 = Math.min(zone.z0, edge.az - FARTHEST_CALL);
  zone.x1 = Math.max(zone.x1, edge.ax + FARTHEST_CALL);
  zone.z1 = Math.max(zone.z1, edge.az + FARTHEST_CALL);
  if (edge.back < 0) return;
  for (const side of [edge, plan.twinOf(edge)]) side.moves = side.varies = true;
}

/** @type {(a: Sector, b: Sector) => boolean} */
function movesWith(a, b) {
  const sameHeights = a.floor === b.floor && a.ceil === b.ceil;
  return sameHeights && a.tag === b.tag && isSame(a.door, b.door) && isSame(a.lift, b.lift);
}

/**
 * The host writes equal values alike.
 * @type {(a: unknown, b: unknown) => boolean}
 */
function isSame(a, b) {
  return JSON.stringify(a) === JSON.stringify(b);
}
