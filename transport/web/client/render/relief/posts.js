// Joining a wall that can move to all the others at its corners takes vertices by the square of their
// number. Slabs raise that number, and a map from an editor has a tag on most of its sectors.

import { highOf, lowOf } from '../strips.js';

/** @import {Post, Strip} from '../strips.js' */

/** A corner with more strips than this is left to crack. */
const MOST_AT_A_POST = 200;

/**
 * Away from doors and lifts, keeps only the joins that are needed where things stand now. A hairline
 * crack may open at the corner of a sector that a game has moved.
 * @type {(strips: Strip[]) => Strip[]}
 */
export function loosen(strips) {
  /** @type {Set<Post>} */
  const posts = new Set(strips.flatMap(({ left, right }) => (left && right ? [left, right] : [])));
  for (const post of posts) {
    const faces = post.map(({ strip }) => strip.face);
    if (!faces.some(({ moves }) => moves) || faces.some(isMachine)) continue;
    const ends = new Map(post.flatMap((at) => spanOf(at).map((y) => [y, at])));
    for (const at of post) {
      const [low, high] = spanOf(at);
      const within =
        post.length > MOST_AT_A_POST ? [] : [...ends].filter(([y]) => y > low && y < high);
      at.strip[at.end === 0 ? 'left' : 'right'] = [
        ...new Set([at, ...within.map(([, other]) => other)]),
      ];
    }
  }
  return strips;
}

/** @param {Post[0]} at */
function spanOf({ strip, end }) {
  return [lowOf(strip, end), highOf(strip, end)];
}

/** @param {Strip['face']} face */
function isMachine({ piece, wall }) {
  return piece.owner.door || piece.owner.lift || wall?.beyond.owner.door || wall?.beyond.owner.lift;
}
