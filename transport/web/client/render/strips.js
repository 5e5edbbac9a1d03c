// Cuts faces into strips of one texture each, and joins those that meet at a corner of the plan.
//
// Where a wall ends against the middle of a taller one's side, rounding would open cracks. So each
// side has a vertex at every height where another strip starts or ends on the same corner.

import { FIRST_OWN, SKY, TRIM } from './textures.js';
import { SCREEN } from './walls.js';

/** @import {Face} from './faces.js' */

/**
 * @typedef {object} Strip
 * @property {Face} face
 * @property {number} texture
 * @property {'whole' | 'skirting' | 'middle' | 'cornice'} band
 * @property {Post | null} left Of a wall.
 * @property {Post | null} right
 */

/** @typedef {{strip: Strip, end: number}[]} Post The strips that end on one corner of the plan. */

const TRIM_METRES = 0.25;
/** Joining takes the square of this, so a corner with more is left to crack. */
const MOST_AT_A_POST = 32;

/** @type {(faces: Face[]) => Strip[]} */
export function stripsOf(faces) {
  /** @type {Map<number, Map<number, Post>>} */
  const posts = new Map();
  /** @type {(strip: Strip, end: number, x: number, z: number) => Post} */
  function join(strip, end, x, z) {
    const row = posts.get(x) ?? new Map();
    const post = row.get(z) ?? [];
    posts.set(x, row.set(z, post));
    post.push({ strip, end });
    return post;
  }

  /** @type {Strip[]} */
  const strips = [];
  /** @type {(face: Face, band: Strip['band'], texture: number) => void} */
  function add(face, band, texture) {
    /** @type {Strip} */
    const strip = { face, texture, band, left: null, right: null };
    strips.push(strip);
    if (!face.wall || face.wall.part === SCREEN) return;
    const { ax, az, bx, bz } = face.wall.edge;
    strip.left = join(strip, 0, ax, az);
    strip.right = join(strip, 1, bx, bz);
  }

  for (const face of faces) {
    if (hasTrim(face)) {
      add(face, 'skirting', TRIM);
      add(face, 'middle', face.paint.texture);
      add(face, 'cornice', TRIM);
    } else {
      add(face, 'whole', face.paint.texture);
    }
  }
  return strips;
}

/**
 * Our own textures get a skirting and a cornice. A map's are left as their author drew them.
 * @param {Face} face
 */
function hasTrim({ wall, piece, paint, ends, width, slab }) {
  if (!wall || wall.part === SCREEN || paint.texture === SKY || paint.texture >= FIRST_OWN) {
    return false;
  }
  const isTall = ends.every(({ low, high }) => high - low > 1.2);
  const isMachine = piece.owner.door || piece.owner.lift;
  const slides = wall.beyond.moves && wall.part.slide;
  return !isMachine && !slides && !slab && isTall && width > 0.9;
}

/** @type {(strip: Strip, end: number) => number} */
export function lowOf({ face, band }, end) {
  const { low, high } = face.ends[end];
  if (band === 'middle') return low + trimOf(low, high);
  return band === 'cornice' ? high - trimOf(low, high) : low;
}

/** @type {(strip: Strip, end: number) => number} */
export function highOf({ face, band }, end) {
  const { low, high } = face.ends[end];
  if (band === 'middle') return high - trimOf(low, high);
  return band === 'skirting' ? low + trimOf(low, high) : high;
}

/** @type {(low: number, high: number) => number} */
function trimOf(low, high) {
  return Math.min(TRIM_METRES, (high - low) / 2);
}

/**
 * The heights of the vertices on one end of a strip, 0 or 1, rising. Their number never changes:
 * where something moves, those that are not needed just now lie on the ends.
 * @type {(strip: Strip, end: number) => number[]}
 */
export function heightsOn(strip, end) {
  const post = end === 0 ? strip.left : strip.right;
  const low = lowOf(strip, end);
  const high = highOf(strip, end);
  const heights = [low, high];
  if (!post || post.length > MOST_AT_A_POST) return heights;
  /** @type {number[]} */
  const following = [];
  for (const { strip: other, end: itsEnd } of post) {
    if (other === strip) continue;
    for (const y of [lowOf(other, itsEnd), highOf(other, itsEnd)]) {
      if (strip.face.moves || other.face.moves) following.push(Math.max(low, Math.min(y, high)));
      else if (y > low && y < high && !heights.includes(y)) heights.push(y);
    }
  }
  heights.push(...following);
  return heights.length > 2 ? heights.sort((a, b) => a - b) : heights;
}
