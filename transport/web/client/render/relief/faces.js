// The faces of a map that has slopes or slabs.

import { rise } from '../../net/level/plane.js';
import { centreOf, endsOf, flatFace, placeFace, wallFace } from '../faces.js';
import { floorAt, topAt } from '../pieces.js';
import { SKY } from '../textures.js';
import { move } from '../vec.js';
import { partsAlong, SCREEN } from '../walls.js';

/** @import {Heights} from '../../api.js' */
/** @import {Edge} from '../../net/level/edge.js' */
/** @import {Face} from '../faces.js' */
/** @import {Paint} from '../marks.js' */
/** @import {Piece} from '../pieces.js' */
/** @import {Part} from '../walls.js' */
/** @import {CutEdge, Surface} from './cuts.js' */
/** @import {Relief} from './relief.js' */
/** @import {DrawnSlab} from './slabs.js' */

/** A wall that is nowhere higher than this, in metres, is left out. */
const LOWEST = 1e-5;

/**
 * Every plane that may bound a wall of a piece. Its floor and its ceiling are the first two.
 * @type {(piece: Piece, slabs: DrawnSlab[]) => Surface[]}
 */
export function surfacesOf(piece, slabs) {
  const { plan } = piece;
  /** @type {Surface[]} */
  const surfaces = [
    (x, z) => floorAt(piece, x, z),
    ceilingOf(piece, () => piece.stands),
    ...slabs.flatMap(({ top, base }) => [top, base]),
  ];
  if (piece.outdoors) surfaces.push(() => piece.sky);
  if (piece.owner.door) surfaces.push(ceilingOf(piece, () => plan));
  return surfaces;
}

/**
 * The plane of a ceiling, which may slope under the floor.
 * @type {(piece: Piece, heights: () => Heights) => Surface}
 */
function ceilingOf({ plan }, heights) {
  return (x, z) => heights().ceil + rise(plan.ceilslope, x, z);
}

/**
 * @param {Relief} relief
 * @param {Piece} piece
 * @param {CutEdge[]} cuts One for each of its edges.
 * @returns {Face[]}
 */
export function facesOfPiece(relief, piece, cuts) {
  const edges = relief.level.edgesBySector[piece.index];
  const walls = edges.flatMap((edge, i) => wallsAlong(relief, edge, cuts[i]));

  // A floor has a corner at each cut that stays put, or it would crack against the walls there.
  const corners = cuts
    .flatMap(({ moves, stretches }, i) => (moves ? [edges[i]] : stretches))
    .map(({ ax, az }) => [ax, az]);
  const pts = corners.length > edges.length ? corners : piece.plan.pts;
  const ceiling = ceilingOf(piece, () => piece.stands);
  /** @type {Surface} */
  const surface = (x, z) => Math.max(ceiling(x, z), piece.sky);
  const slabs = relief.slabs[piece.index];
  const flats = [
    { ...flatFace({ kind: 'floor', piece }, piece.plan.ft, edges), pts },
    { ...flatFace({ kind: 'ceiling', piece, surface }, piece.plan.ct, edges), pts },
    ...slabs.flatMap((slab) => slab.flatsIn(piece, pts, slabs)),
  ];
  for (const face of slabs.length > 0 ? flats : []) {
    face.light = relief.lightAt(piece, move(centreOf(face), face.normal, 0.001));
  }
  return [...walls, ...flats];
}

/** @type {(relief: Relief, edge: Edge, cut: CutEdge) => Face[]} */
function wallsAlong({ level, all, slabs }, edge, cut) {
  const piece = all[edge.front];
  const beyond = all[edge.back] ?? piece;
  const moves = piece.moves || beyond.moves;
  const [near, far] = [slabs[edge.front], slabs[edge.back] ?? []];
  const ownParts = partsAlong(edge, piece, all[edge.back]);
  /** @type {Face[]} */
  const faces = [];
  for (const stretch of cut.stretches) {
    // A stretch that moves may come to be any part of its edge.
    const extent = cut.moves ? edge : stretch;
    const parts = [...ownParts];
    for (const slab of far) {
      for (const part of slab.sidesAlong(extent, near, far)) parts.push([part, slab.paint]);
    }
    // Lamps light each point of a wall. Without them a wall has one light, so slabs divide it.
    const bands = bandsOf(piece, level.art.lamps ? [] : near, extent);
    for (const [whole, paint] of parts) {
      for (const { part, light } of divide(whole, paint, bands)) {
        const wall = { edge: extent, part, beyond };
        if (!moves && endsOf(piece, wall).every(({ low, high }) => high - low < LOWEST)) continue;
        const face = { ...wallFace(piece, wall, paint, moves), light, slab: whole.slab };
        if (moves) makeRoom(face, wall, stretch);
        faces.push(face);
      }
    }
  }
  return faces;
}

/**
 * Gives a wall that moves a rectangle from the lowest floor to the highest ceiling of its edge.
 * @type {(face: Face, wall: NonNullable<Face['wall']>, stretch: Edge) => void}
 */
function makeRoom(face, wall, stretch) {
  const { piece } = face;
  const { ax, az, bx, bz } = wall.edge;
  const { plan, owner, stands } = piece;
  const drop = Math.max(0, stands.floor - Math.min(plan.floor, owner.lift?.to ?? Infinity));
  const low = Math.min(floorAt(piece, ax, az), floorAt(piece, bx, bz)) - drop;
  const high = Math.max(topAt(piece, ax, az), topAt(piece, bx, bz));
  face.origin[1] = low;
  face.height = Math.max(high + Math.max(0, plan.ceil - stands.ceil) - low, 0.01);
  wall.edge = stretch;
  placeFace(face);
}

/** @typedef {{light: number, under?: Surface, over?: Surface}} Band */

/**
 * The heights over a stretch that have one light each, from the highest down.
 * @type {(piece: Piece, slabs: DrawnSlab[], stretch: Edge) => Band[]}
 */
function bandsOf({ plan }, slabs, { ax, az, bx, bz }) {
  const [x, z] = [(ax + bx) / 2, (az + bz) / 2];
  /** @type {Band[]} */
  const bands = [{ light: plan.light }];
  for (const slab of [...slabs].sort((a, b) => b.top(x, z) - a.top(x, z))) {
    const light = slab.plan.light ?? plan.light;
    const above = bands[bands.length - 1];
    if (light === above.light) continue;
    above.over = slab.top;
    bands.push({ light, under: slab.top });
  }
  return bands;
}

/** @type {(whole: Part, paint: Paint, bands: Band[]) => {part: Part, light: number}[]} */
function divide(whole, { texture }, bands) {
  if (bands.length === 1 || whole === SCREEN || texture === SKY) {
    return [{ part: whole, light: bands[0].light }];
  }
  return bands.map(({ light, under, over }) => ({
    light,
    part: {
      ...whole,
      low: (own, beyond) => Math.max(whole.low(own, beyond), over?.(own.x, own.z) ?? -Infinity),
      high: (own, beyond) => Math.min(whole.high(own, beyond), under?.(own.x, own.z) ?? Infinity),
    },
  }));
}
