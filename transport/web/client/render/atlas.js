// Gives each face its own patch of one texture, the light map.

/** @import {Face} from './faces.js' */

/**
 * The texels that light a face. The outer ones lie on the rim of its rectangle.
 * @typedef {{face: Face, left: number, top: number, columns: number, rows: number}} Patch
 */

/** @typedef {{patches: Patch[], width: number, height: number, texelMetres: number}} Atlas */

const FINEST_TEXEL_METRES = 0.3375;
const SPARE_TEXELS = 150000; // beyond the four that each face needs
const MOST_TEXELS_A_SIDE = 256;

/** @type {(faces: Face[]) => Atlas} */
export function packAtlas(faces) {
  // Larger maps get coarser light, so that any map fits one texture.
  let texelMetres = FINEST_TEXEL_METRES;
  while (texelsNeeded(faces, texelMetres) > SPARE_TEXELS + 4 * faces.length) texelMetres *= 1.25;

  const patches = faces.map((face) => ({
    face,
    left: 0,
    top: 0,
    columns: texelsAlong(face.width, texelMetres),
    rows: texelsAlong(face.height, texelMetres),
  }));
  const squareSide = Math.ceil(Math.sqrt(texelsNeeded(faces, texelMetres)));
  const width = Math.max(MOST_TEXELS_A_SIDE, squareSide);
  const height = shelve(patches, width);
  return { patches, width, height, texelMetres };
}

/** @type {(metres: number, texelMetres: number) => number} */
function texelsAlong(metres, texelMetres) {
  return Math.min(Math.ceil(metres / texelMetres) + 1, MOST_TEXELS_A_SIDE);
}

/** @type {(faces: Face[], texelMetres: number) => number} */
function texelsNeeded(faces, texelMetres) {
  let texels = 0;
  for (const { width, height } of faces) {
    texels += texelsAlong(width, texelMetres) * texelsAlong(height, texelMetres);
  }
  return texels;
}

/**
 * Places the patches in rows, tallest first, and returns the height that they take.
 * @type {(patches: Patch[], width: number) => number}
 */
function shelve(patches, width) {
  let left = 0;
  let top = 0;
  let bottom = 0;
  for (const patch of patches.sort((a, b) => b.rows - a.rows)) {
    if (left + patch.columns > width) {
      left = 0;
      top = bottom;
    }
    patch.left = left;
    patch.top = top;
    left += patch.columns;
    bottom = Math.max(bottom, top + patch.rows);
  }
  return bottom;
}
