// The triangles that are drawn: a level's, and those that every box and sprite shares.

import { TEXTURE_METRES, TRIM } from './textures.js';
import { dot, move, subtract, unit } from './vec.js';

/** @import {Point} from '../api.js' */
/** @import {Atlas, Patch} from './atlas.js' */
/** @import {Face} from './faces.js' */

/** @typedef {{vertices: number[], indices: number[]}} Mesh */

const TRIM_METRES = 0.25;
const LEVEL_VERTEX_SIZE = 8;

/**
 * Each vertex is a position, a place on a texture with its layer, and a place on the light map.
 * @type {(atlas: Atlas) => Mesh}
 */
export function levelMesh(atlas) {
  /** @type {Mesh} */
  const { vertices, indices } = { vertices: [], indices: [] };
  for (const patch of atlas.patches) {
    for (const { corners, texture } of fansOf(patch.face)) {
      const first = vertices.length / LEVEL_VERTEX_SIZE;
      corners.forEach((corner, i) => {
        const [u, v] = onTexture(patch.face, corner);
        const trimV = i < 2 ? 0 : TRIM_METRES; // one course of the trim's blocks, at any height
        vertices.push(...corner, u, texture === TRIM ? trimV : v, texture);
        vertices.push(...onLightMap(atlas, patch, corner));
        if (i >= 2) indices.push(first, first + i - 1, first + i);
      });
    }
  }
  return { vertices, indices };
}

/**
 * Cuts a face into polygons that can each be drawn as a fan from its first corner.
 * @type {(face: Face) => {corners: Point[], texture: number}[]}
 */
function fansOf({ kind, corners, centre, texture, up, width, height }) {
  const [a, b] = corners;
  if (kind === 'wall' && height > 1.2 && width > 0.9) {
    /** @type {(low: number, high: number) => Point[]} */
    const band = (low, high) => [
      move(a, up, low),
      move(b, up, low),
      move(b, up, high),
      move(a, up, high),
    ];
    return [
      { corners: band(0, TRIM_METRES), texture: TRIM }, // the skirting
      { corners: band(TRIM_METRES, height - TRIM_METRES), texture },
      { corners: band(height - TRIM_METRES, height), texture: TRIM }, // the cornice
    ];
  }
  // A fan from a corner would leave cracks where other corners are in line with it.
  return [{ corners: corners.length > 4 ? [centre, ...corners, a] : corners, texture }];
}

/**
 * Textures go by the place in the world, so that they run on from one face to the next.
 * @type {(face: Face, point: Point) => number[]}
 */
function onTexture(face, point) {
  const [x, y, z] = point;
  const metres = face.kind === 'wall' ? [dot(point, face.across), y] : [x, z];
  return metres.map((value) => value / TEXTURE_METRES);
}

/** @type {(atlas: Atlas, patch: Patch, point: Point) => number[]} */
function onLightMap(atlas, { face, left, top, columns, rows }, point) {
  const offset = subtract(point, face.origin);
  const column = (dot(offset, face.across) / face.width) * (columns - 1);
  const row = (dot(offset, face.up) / face.height) * (rows - 1);
  return [(left + column + 0.5) / atlas.width, (top + row + 0.5) / atlas.height];
}

/**
 * A cube whose faces are 4 by 4 vertices, each a corner and a normal. The normals of the outer ring
 * lean outward, and the shader moves along them to round the edges.
 * @returns {Mesh}
 */
export function cubeMesh() {
  /** @type {Mesh} */
  const mesh = { vertices: [], indices: [] };
  for (const axis of [0, 1, 2]) {
    for (const sign of [-1, 1]) addCubeFace(mesh, axis, sign);
  }
  return mesh;
}

/** @type {(mesh: Mesh, axis: number, sign: number) => void} */
function addCubeFace({ vertices, indices }, axis, sign) {
  const corners = [-1, -1, 1, 1];
  const leans = [-1, 0, 0, 1];
  /** @type {(across: number, up: number) => Point} */
  function place(across, up) {
    const parts = [across * sign, up, sign];
    return [parts[axis], parts[(axis + 1) % 3], parts[(axis + 2) % 3]];
  }
  for (let row = 0; row < 4; row++) {
    for (let column = 0; column < 4; column++) {
      const here = vertices.length / 6;
      vertices.push(...place(corners[column], corners[row]));
      vertices.push(...unit(place(leans[column], leans[row])));
      if (row < 3 && column < 3) indices.push(here, here + 1, here + 5, here, here + 5, here + 4);
    }
  }
}

/** @type {Mesh} */
export const SQUARE_MESH = { vertices: [-1, -1, 1, -1, 1, 1, -1, 1], indices: [0, 1, 2, 0, 2, 3] };
