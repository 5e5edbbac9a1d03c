// Turns sectors into faces, and gives each face a patch of the light map.

import { TRIM } from './textures.js';
import { add, dot, unit } from './vec.js';

/** @import {Point} from './api.js' */
/** @import {Level} from './level.js' */

/**
 * A flat surface. The rectangle from o, w along u and h along v, holds it, and
 * the nu by nv texels at (x, y) light that rectangle.
 * @typedef {{sector: number, texture: number, pts: Point[], mid: Point, n: Point, o: Point, u: Point, v: Point,
 *   w: number, h: number, nu: number, nv: number, x: number, y: number}} Face
 */

const TEXELS = 150000; // beyond the four that each face needs

/** @param {number} sector @param {number} texture @param {Point[]} pts @param {Point} u @param {Point} v @param {Point} n @returns {Face} */
function face(sector, texture, pts, u, v, n) {
  let u0 = 0, u1 = 0, v0 = 0, v1 = 0, mid = pts[0];
  for (const p of pts) {
    const d = add(p, pts[0], -1), a = dot(d, u), b = dot(d, v);
    [u0, u1, v0, v1] = [Math.min(u0, a), Math.max(u1, a), Math.min(v0, b), Math.max(v1, b)];
    mid = add(mid, d, 1 / pts.length);
  }
  return { sector, texture, pts, mid, n, o: add(add(pts[0], u, u0), v, v0), u, v, w: u1 - u0, h: v1 - v0, nu: 0, nv: 0, x: 0, y: 0 };
}

/** @param {Level} level */
export function layOut({ sectors, edges }) {
  /** @type {Face[]} */
  const faces = [];
  /** Each sector's longest edge, along which its rectangle is small. @type {Point[]} */
  const longest = [];
  for (const { ax, az, bx, bz, front, back } of edges) {
    /** @type {Point} */
    const e = [bx - ax, 0, bz - az];
    const u = unit(e), { floor, ceil, wt } = sectors[front], next = sectors[back];
    if (!longest[front] || dot(e, e) > dot(longest[front], longest[front])) longest[front] = e;
    for (const [low, high] of next ? [[floor, Math.min(next.floor, ceil)], [Math.max(next.ceil, floor), ceil]] : [[floor, ceil]]) {
      if (high > low) faces.push(face(front, wt, [[ax, low, az], [bx, low, bz], [bx, high, bz], [ax, high, az]], u, [0, 1, 0], [-u[2], 0, u[0]]));
    }
  }
  sectors.forEach(({ pts, floor, ceil, ft, ct }, i) => {
    const u = unit(longest[i]);
    /** @param {number} y @returns {Point[]} */
    const at = (y) => pts.map(([x, z]) => [x, y, z]);
    faces.push(face(i, ft, at(floor).reverse(), u, [-u[2], 0, u[0]], [0, 1, 0]), face(i, ct, at(ceil), u, [-u[2], 0, u[0]], [0, -1, 0]));
  });

  // Larger maps get coarser light, so that any map fits one texture.
  let texel = 0.27, area;
  do {
    texel *= 1.25;
    area = 0;
    for (const f of faces) {
      [f.nu, f.nv] = [f.w, f.h].map((metres) => Math.min(Math.ceil(metres / texel), 255) + 1);
      area += f.nu * f.nv;
    }
  } while (area > TEXELS + 4 * faces.length);
  const width = Math.max(256, Math.ceil(Math.sqrt(area)));
  let x = 0, y = 0, height = 0;
  for (const f of faces.sort((a, b) => b.nv - a.nv)) {
    if (x + f.nu > width) [x, y] = [0, height];
    [f.x, f.y] = [x, y];
    x += f.nu;
    height = Math.max(height, y + f.nv);
  }
  return { faces, width, height, texel };
}

/** Vertices of position, texture (u, v, layer) and light map (u, v), and their triangles. @param {ReturnType<layOut>} layout */
export function triangulate({ faces, width, height }) {
  /** @type {number[]} */
  const vertices = [];
  /** @type {number[]} */
  const indices = [];
  /** @param {Face} f @param {Point[]} pts */
  const fan = (f, pts, layer = f.texture) => {
    const first = vertices.length / 8;
    pts.forEach((p, i) => {
      const d = add(p, f.o, -1);
      vertices.push(...p, (f.n[1] ? p[0] : dot(p, f.u)) / 2, (f.n[1] ? p[2] : layer === TRIM ? (i >> 1) / 2 : p[1]) / 2, layer,
        (f.x + 0.5 + (dot(d, f.u) / f.w) * (f.nu - 1)) / width, (f.y + 0.5 + (dot(d, f.v) / f.h) * (f.nv - 1)) / height);
      if (i > 1) indices.push(first, first + i - 1, first + i);
    });
  };
  for (const f of faces) {
    const [a, b] = f.pts;
    if (!f.n[1] && f.h > 2 && f.w > 0.9) {
      // Tall walls get a skirting and a cornice.
      const cuts = [0, 0.25, f.h - 0.25, f.h];
      for (const i of [0, 1, 2]) {
        fan(f, [add(a, f.v, cuts[i]), add(b, f.v, cuts[i]), add(b, f.v, cuts[i + 1]), add(a, f.v, cuts[i + 1])], i === 1 ? f.texture : TRIM);
      }
    } else {
      fan(f, f.pts.length > 4 ? [f.mid, ...f.pts, a] : f.pts); // from a corner, collinear corners would leave cracks
    }
  }
  return { vertices: new Float32Array(vertices), indices: new Uint32Array(indices) };
}
