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

/** @typedef {Strip[]} Post The strips that end on one corner of the plan. */

const TRIM_METRES = 0.25;
/** Joining takes the square of this, so a corner with more is left to crack. */
const MOST_AT_A_POST = 32;

/** @type {(faces: Face[]) => Strip[]} */
export function stripsOf(faces) {
  /** @type {Map<number, Map<number, Post>>} */
  const posts = new Map();
  /** @type {(strip: Strip, x: number, z: number) => Post} */
  function join(strip, x, z) {
    const row = posts.get(x) ?? new Map();
    const post = row.get(z) ?? [];
    posts.set(x, row.set(z, post));
    post.push(strip);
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
    strip.left = join(strip, ax, az);
    strip.right = join(strip, bx, bz);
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
function hasTrim({ wall, piece, paint, low, high, width }) {
  if (!wall || wall.part === SCREEN || paint.texture === SKY || paint.texture >= FIRST_OWN) {
    return false;
  }
  const isMachine = piece.owner.door || piece.owner.lift;
  const slides = wall.beyond.moves && wall.part.slide;
  return !isMachine && !slides && high - low > 1.2 && width > 0.9;
}

/** @param {Strip} strip */
export function lowOf({ face: { low, high }, band }) {
  if (band === 'middle') return low + trimOf(low, high);
  return band === 'cornice' ? high - trimOf(low, high) : low;
}

/** @param {Strip} strip */
function highOf({ face: { low, high }, band }) {
  if (band === 'middle') return high - trimOf(low, high);
  return band === 'skirting' ? low + trimOf(low, high) : high;
}

/** @type {(low: number, high: number) => number} */
function trimOf(low, high) {
  return Math.min(TRIM_METRES, (high - low) / 2);
}

/**
 * The heights of the vertices on one side of a strip, rising. Their number never changes: where
 * something moves, those that are not needed just now lie on the ends.
 * @type {(strip: Strip, post: Post | null) => number[]}
 */
export function heightsOn(strip, post) {
  const low = lowOf(strip);
  const high = highOf(strip);
  const heights = [low, high];
  if (!post || post.length > MOST_AT_A_POST) return heights;
  /** @type {number[]} */
  const following = [];
  for (const other of post) {
    if (other === strip) continue;
    for (const y of [lowOf(other), highOf(other)]) {
      if (strip.face.moves || other.face.moves) following.push(Math.max(low, Math.min(y, high)));
      else if (y > low && y < high && !heights.includes(y)) heights.push(y);
    }
  }
  heights.push(...following);
  return heights.length > 2 ? heights.sort((a, b) => a - b) : heights;
}
