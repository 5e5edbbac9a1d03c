// A level made ready to draw: its faces, its lamps, and their light, which is
// baked so that the shaders stay cheap.

import { LAVA, TRIM } from './textures.js';
import { add, dot, unit } from './vec.js';

/** @import {Point} from '../api.js' */
/** @import {Level} from '../net/level/level.js' */
/** @import {Edge, Face, Kind, Lamp} from '../types.js' */

const TEXELS = 150000; // beyond the four that each face needs

/** @param {number} sector @param {number} texture @param {Point[]} pts @param {Point} u @param {Point} v @param {Point} n @returns {Face} */
function face(sector, texture, pts, u, v, n) {
  let u0 = 0,
    u1 = 0,
    v0 = 0,
    v1 = 0,
    mid = pts[0];
  for (const p of pts) {
    const d = add(p, pts[0], -1),
      a = dot(d, u),
      b = dot(d, v);
    [u0, u1, v0, v1] = [Math.min(u0, a), Math.max(u1, a), Math.min(v0, b), Math.max(v1, b)];
    mid = add(mid, d, 1 / pts.length);
  }
  return {
    sector,
    texture,
    pts,
    mid,
    n,
    o: add(add(pts[0], u, u0), v, v0),
    u,
    v,
    w: u1 - u0,
    h: v1 - v0,
    nu: 0,
    nv: 0,
    x: 0,
    y: 0,
  };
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
    const u = unit(e),
      { floor, ceil, wt } = sectors[front],
      next = sectors[back];
    if (!longest[front] || dot(e, e) > dot(longest[front], longest[front])) longest[front] = e;
    for (const [low, high] of next
      ? [
          [floor, Math.min(next.floor, ceil)],
          [Math.max(next.ceil, floor), ceil],
        ]
      : [[floor, ceil]]) {
      if (high > low)
        faces.push(
          face(
            front,
            wt,
            [
              [ax, low, az],
              [bx, low, bz],
              [bx, high, bz],
              [ax, high, az],
            ],
            u,
            [0, 1, 0],
            [-u[2], 0, u[0]],
          ),
        );
    }
  }
  sectors.forEach(({ pts, floor, ceil, ft, ct }, i) => {
    const u = unit(longest[i]);
    /** @param {number} y @returns {Point[]} */
    const at = (y) => pts.map(([x, z]) => [x, y, z]);
    faces.push(
      face(i, ft, at(floor).reverse(), u, [-u[2], 0, u[0]], [0, 1, 0]),
      face(i, ct, at(ceil), u, [-u[2], 0, u[0]], [0, -1, 0]),
    );
  });

  // Larger maps get coarser light, so that any map fits one texture.
  let texel = 0.27,
    area;
  do {
    texel *= 1.25;
    area = 0;
    for (const f of faces) {
      [f.nu, f.nv] = [f.w, f.h].map((metres) => Math.min(Math.ceil(metres / texel), 255) + 1);
      area += f.nu * f.nv;
    }
  } while (area > TEXELS + 4 * faces.length);
  const width = Math.max(256, Math.ceil(Math.sqrt(area)));
  let x = 0,
    y = 0,
    height = 0;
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
      vertices.push(
        ...p,
        (f.n[1] ? p[0] : dot(p, f.u)) / 2,
        (f.n[1] ? p[2] : layer === TRIM ? (i >> 1) / 2 : p[1]) / 2,
        layer,
        (f.x + 0.5 + (dot(d, f.u) / f.w) * (f.nu - 1)) / width,
        (f.y + 0.5 + (dot(d, f.v) / f.h) * (f.nv - 1)) / height,
      );
      if (i > 1) indices.push(first, first + i - 1, first + i);
    });
  };
  for (const f of faces) {
    const [a, b] = f.pts;
    if (!f.n[1] && f.h > 1.2 && f.w > 0.9) {
      // Walls get a skirting and a cornice.
      const cuts = [0, 0.25, f.h - 0.25, f.h];
      for (const i of [0, 1, 2]) {
        fan(
          f,
          [
            add(a, f.v, cuts[i]),
            add(b, f.v, cuts[i]),
            add(b, f.v, cuts[i + 1]),
            add(a, f.v, cuts[i + 1]),
          ],
          i === 1 ? f.texture : TRIM,
        );
      }
    } else {
      fan(f, f.pts.length > 4 ? [f.mid, ...f.pts, a] : f.pts); // from a corner, collinear corners would leave cracks
    }
  }
  return { vertices: new Float32Array(vertices), indices: new Uint32Array(indices) };
}

/** @type {Kind} */
export const SCONCE = { gap: 7, out: 0.6, power: 6, color: [1, 0.68, 0.34] };
/** @type {Kind} */
const PANEL = { gap: 8, out: 0.5, power: 15, color: [0.62, 0.8, 1] };
/** @type {Kind} */
export const GLOW = { gap: 2, out: 1.7, power: 8.5, color: [1, 0.27, 0.03] };
const REACH = 11,
  CORNER = 1.5;

/** @param {number} metres */
const contact = (metres) => 0.48 * Math.max(0, 1 - metres / CORNER) ** 2;
/** @param {number} light */
const tone = (light) => (light / (1 + light / 4)) ** 0.58;

export class Lighting {
  /** Each lamp is in its own cell and the eight around. @type {Map<number, Lamp[]>} */
  #cells = new Map();
  /** @type {Lamp[]} */
  lamps = [];

  /** @param {Level} level @param {ReturnType<layOut>} layout */
  constructor(level, layout) {
    this.level = level;
    this.layout = layout;
    this.texels = new Uint8ClampedArray(layout.width * layout.height * 4);
    // Until it is baked, a face has its sector's light.
    for (const f of layout.faces) {
      for (let j = 0; j < f.nv; j++)
        this.texels.fill(
          30 + 75 * level.sectors[f.sector].light,
          this.#index(f, 0, j),
          this.#index(f, f.nu, j),
        );
    }
  }

  /** @param {Face} f @param {number} i @param {number} j */
  #index = (f, i, j) => ((f.y + j) * this.layout.width + f.x + i) * 4;
  /** @param {number} x @param {number} z */
  #cell = (x, z) => Math.floor(x / REACH) * 65536 + Math.floor(z / REACH);
  /** @param {Point} p */
  near = (p) => this.#cells.get(this.#cell(p[0], p[2])) ?? [];

  /** @param {Face} face */
  #hang(face) {
    const { level } = this,
      { light, floor, ceil } = level.sectors[face.sector],
      wall = !face.n[1];
    const kind =
      face.texture === LAVA
        ? GLOW
        : wall
          ? face.h > 2.8 && face.w >= 1 && SCONCE
          : face.n[1] < 0 && ceil - floor > 2.2 && PANEL;
    if (!kind) return;
    const gap = Math.max(kind.gap, this.layout.texel * 6);
    const [nu, nv] = [face.w, kind === SCONCE ? 0 : face.h].map((metres) =>
      Math.max(1, Math.min(Math.round(metres / gap), 40)),
    );
    for (let i = 0; i < nu * nv; i++) {
      const on = add(
        add(face.o, face.u, (((i % nu) + 0.5) / nu) * face.w),
        face.v,
        kind === SCONCE ? 2.3 : ((Math.floor(i / nu) + 0.5) / nv) * face.h,
      );
      const at = add(
        on,
        face.n,
        Math.min(kind.out, (ceil - floor) / 2) / (wall && kind === GLOW ? 3 : 1),
      );
      const crowded = this.near(at).some(
        (l) => l.kind === kind && Math.hypot(...add(l.at, at, -1)) < kind.gap * (wall ? 0.6 : 0.8),
      );
      if (crowded || level.sectorAt(at[0], at[2]) !== face.sector) continue;
      const lamp = { kind, face, on, at, light };
      this.lamps.push(lamp);
      for (let k = 0; k < 9; k++) {
        const key = this.#cell(
          at[0] + ((k % 3) - 1) * REACH,
          at[2] + (Math.floor(k / 3) - 1) * REACH,
        );
        if (!this.#cells.get(key)?.push(lamp)) this.#cells.set(key, [lamp]);
      }
    }
  }

  /**
   * The light at p, as a factor on the colour of a face there, or else of a body.
   * @param {Point} p @param {Face} [face] @returns {Point}
   */
  at(p, face) {
    const { level } = this,
      sector = face?.sector ?? level.sectorAt(p[0], p[2]),
      n = face?.n;
    let r = 0.11,
      g = 0.13,
      b = 0.21,
      glow = 0;
    for (const lamp of this.near(p)) {
      const { kind, at } = lamp,
        x = at[0] - p[0],
        y = at[1] - p[1],
        z = at[2] - p[2],
        d2 = x * x + y * y + z * z + 1e-6;
      if (d2 > REACH * REACH) continue;
      const facing = n ? (x * n[0] + y * n[1] + z * n[2]) / Math.sqrt(d2) : 0.6,
        down = y > 0 ? (y * y) / d2 : 0;
      // Sectors are convex, so nothing stands between two points of one.
      if (facing <= 0 || (lamp.face.sector !== sector && level.blocked(p, at))) continue;
      const power =
        (kind.power *
          (kind === PANEL ? 0.1 + down * down : 1) *
          (0.25 + 0.75 * facing) *
          (1 - d2 / (REACH * REACH))) /
        (d2 + 1.2);
      if (kind === GLOW) {
        glow += power;
      } else {
        r += kind.color[0] * power;
        g += kind.color[1] * power;
        b += kind.color[2] * power;
      }
    }
    const light = 0.06 + 0.94 * (level.sectors[sector]?.light ?? 1) ** 2,
      heat = glow / (1 + glow / 6);
    return [
      tone(r * light + heat),
      tone(g * light + heat * GLOW.color[1]),
      tone(b * light + heat * GLOW.color[2]),
    ];
  }

  /** How much light the corners near p leave. @param {Point} p @param {Face} f @param {Edge[]} edges */
  #corners(p, { n, sector }, edges) {
    const { floor, ceil } = this.level.sectors[sector],
      y = p[1] + n[1] * 0.1;
    let alongX = 0,
      alongZ = 0;
    for (const e of edges) {
      if (y > e.floor && y < e.ceil) continue;
      const ex = e.bx - e.ax,
        ez = e.bz - e.az,
        rx = p[0] - e.ax,
        rz = p[2] - e.az;
      const t = Math.max(0, Math.min((rx * ex + rz * ez) / (ex * ex + ez * ez), 1));
      const x = rx - t * ex,
        z = rz - t * ez,
        d = Math.sqrt(x * x + z * z);
      if (d > CORNER || ex * rz < ez * rx) continue;
      // A wall is shaded only by one that stands out from it.
      if (!n[1] && Math.min(rx * n[0] + rz * n[2], (rx - ex) * n[0] + (rz - ez) * n[2]) > -0.1)
        continue;
      const dark =
        (contact(d) * (n[1] ? 1 : Math.min(1, 1 - (ex * n[2] - ez * n[0]) / Math.hypot(ex, ez)))) /
        (d * d + 1e-9);
      alongX = Math.max(alongX, dark * x * x);
      alongZ = Math.max(alongZ, dark * z * z);
    }
    return (
      (1 - alongX) *
      (1 - alongZ) *
      (n[1] ? 1 : (1 - contact(p[1] - floor) * 0.8) * (1 - contact(ceil - p[1])))
    );
  }

  /** Does the work in small pieces, so that a large map can be played meanwhile. */
  *bake() {
    const {
        level,
        layout: { faces },
        texels,
      } = this,
      [x, z] = level.spawns[0] ?? [0, 0];
    const sides = level.sectors.map(() => /** @type {Edge[]} */ ([]));
    for (const e of level.edges) sides[e.front].push(e);
    for (const f of faces) yield this.#hang(f);
    // Nearest the spawn first, in a few rounds.
    for (let near = 0, far = 25; near < 1e6; near = far, far *= 2) {
      for (const f of faces) {
        const away = Math.hypot(f.mid[0] - x, f.mid[2] - z),
          own = sides[f.sector],
          mid = add(f.mid, f.n, 0.02);
        if (away < near || away >= far) continue;
        const edges =
          own.length < 64 &&
          own.concat(...own.map((e) => (sides[e.back]?.length < 64 ? sides[e.back] : [])));
        for (let j = 0; j < f.nv; j++) {
          const row = add(add(f.o, f.n, 0.02), f.v, 0.01 + (j / (f.nv - 1)) * (f.h - 0.02));
          for (let i = 0; i < f.nu; i++) {
            let p = add(row, f.u, 0.01 + (i / (f.nu - 1)) * (f.w - 0.02));
            // A texel outside a slanted edge takes its light from just inside.
            for (let k = 0.01; k < 1 && level.sectorAt(p[0], p[2]) !== f.sector; k *= 1.6)
              p = add(p, add(mid, p, -1), k);
            const shade = 128 * this.#corners(p, f, edges || level.near(p[0], p[2])),
              light = this.at(p, f),
              at = this.#index(f, i, j);
            for (let k = 0; k < 3; k++) texels[at + k] = light[k] * shade;
          }
          yield;
        }
      }
    }
  }
}
