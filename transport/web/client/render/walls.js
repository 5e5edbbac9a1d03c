// What stands along an edge: a wall, or the step and lintel of a portal, and the sky above them.

import { marksOn, paintOf } from './marks.js';
import { BRICK, SKY, STEEL } from './textures.js';

/** @import {Edge} from '../net/level/edge.js' */
/** @import {Paint} from './marks.js' */
/** @import {Column, Piece} from './pieces.js' */

/**
 * One kind of wall. Each function takes the edge's own piece and the one beyond, at one of its ends.
 * @typedef {object} Part
 * @property {(own: Column, beyond: Column) => number} low
 * @property {(own: Column, beyond: Column) => number} high Not above low, if there is none just now.
 * @property {(beyond: Column) => number} [slide] How far its texture has moved up with a door or a lift.
 * @property {import('./relief/slabs.js').DrawnSlab} [slab] The one that it is a side of.
 */

/** @type {Part} */
export const SOLID = { low: (own) => own.floor, high: (own) => own.ceil };

/** @type {Part} */
const STEP = {
  low: (own) => own.floor,
  high: (own, beyond) => Math.min(beyond.floor, sharesSky(own, beyond) ? own.top : own.ceil),
  slide: (beyond) => beyond.floor - beyond.plan.floor,
};

/** @type {Part} */
const LINTEL = {
  low: (own, beyond) => Math.max(beyond.ceil, own.floor),
  high: (own) => own.ceil,
  slide: (beyond) => beyond.ceil - beyond.plan.ceil,
};

/** @type {Part} The part of a door's lintel that comes down, */
const LEAF = { ...LINTEL, high: (own, beyond) => Math.min(beyond.plan.ceil, own.ceil) };

/** @type {Part} and the part that stays. */
const OVER_DOOR = {
  low: (own, beyond) => Math.max(beyond.plan.ceil, beyond.ceil, own.floor),
  high: (own) => own.ceil,
};

/** @type {Part} Above a wall outdoors. It hides the rooms behind. */
const OVER_WALL = { low: (own) => own.ceil, high: (own) => own.top };

/** @type {Part} Between two skies, should a game raise one above all others. */
const BETWEEN_SKIES = {
  low: (own, beyond) => Math.max(beyond.top, own.floor),
  high: (own) => own.top,
};

/** @type {Part} In an opening. */
export const SCREEN = {
  low: (own, beyond) => Math.max(own.floor, beyond.floor),
  high: (own, beyond) => (sharesSky(own, beyond) ? own.top : Math.min(own.ceil, beyond.ceil)),
};

/** @type {(own: Column | Piece, beyond: Column | Piece) => boolean} */
const sharesSky = (own, beyond) => own.outdoors && beyond.outdoors;

/**
 * A texture that goes by the place in the world, so that it runs on from one face to the next.
 * @type {(texture: number) => Paint}
 */
export const plain = (texture) => ({ texture, left: 0, bottom: 0 });

/**
 * Every part that an edge may come to show, with its paint.
 * @type {(edge: Edge, own: Piece, beyond?: Piece) => [Part, Paint][]}
 */
export function partsAlong(edge, own, beyond) {
  const marks = marksOn(edge, own, beyond);
  const painted = paintOf(marks, 'wt', edge, own.plan);
  const wall = painted ?? plain(own.plan.wt);
  /** @type {[Part, Paint][]} */
  const parts = [];
  if (own.outdoors) parts.push([beyond?.outdoors ? BETWEEN_SKIES : OVER_WALL, plain(SKY)]);
  if (!beyond) return [[SOLID, wall], ...parts];

  const screen = paintOf(marks, 'screen', edge, own.plan);
  if (screen) parts.push([SCREEN, screen]);
  if (beyond.owner === own.owner) return parts;
  parts.push([STEP, !painted && beyond.owner.lift ? machinePaint(own, beyond) : wall]);
  if (sharesSky(own, beyond)) return parts;

  const upper = paintOf(marks, 'upper', edge, own.plan) ?? painted;
  if (beyond.owner.door && !upper) {
    parts.push([LEAF, machinePaint(own, beyond)], [OVER_DOOR, wall]);
  } else if (own.plan.ct === SKY && beyond.plan.ct === SKY && !beyond.owner.door) {
    parts.push([LINTEL, plain(SKY)]);
  } else {
    parts.push([LINTEL, upper ?? wall]);
  }
  return parts;
}

/**
 * A door or a lift shows its own wall texture, or steel where that would pass for a wall: if it is the
 * room's, or brick, which a sector has that names none.
 * @type {(own: Piece, beyond: Piece) => Paint}
 */
function machinePaint(own, { plan, owner }) {
  const texture = plan.wt === own.plan.wt || plan.wt === BRICK ? STEEL : plan.wt;
  return { texture, left: 0, bottom: owner.door ? plan.ceil : plan.floor };
}
