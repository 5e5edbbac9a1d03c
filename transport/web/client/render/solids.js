// The triangles that every box and sprite shares.

import { unit } from './vec.js';

/** @import {Point} from '../api.js' */

/** @typedef {{vertices: number[], indices: number[]}} Mesh */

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
