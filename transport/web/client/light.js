// Hangs lamps in a level and bakes its light, which keeps the shaders cheap.

import { LAVA } from './textures.js';
import { add, dot, scale, unit } from './vec.js';

/** @import {Point} from './api.js' */
/** @import {Level} from './level.js' */
/** @import {Face, layOut} from './mesh.js' */
/** @typedef {{gap: number, out: number, power: number, color: Point}} Kind */
/** @typedef {{kind: Kind, face: Face, on: Point, at: Point, light: number}} Lamp */

/** @type {Kind} */
export const SCONCE = { gap: 7, out: 0.55, power: 4.2, color: [1, 0.66, 0.32] };
/** @type {Kind} */
export const PANEL = { gap: 8, out: 0.7, power: 9, color: [0.62, 0.8, 1] };
/** @type {Kind} */
export const GLOW = { gap: 2, out: 0.9, power: 4.5, color: [1, 0.24, 0.03] };
const REACH = 10, CORNER = 1.5;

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
      for (let j = 0; j < f.nv; j++) this.texels.fill(30 + 75 * level.sectors[f.sector].light, this.#index(f, 0, j), this.#index(f, f.nu, j));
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
    const { level } = this, { light, floor, ceil } = level.sectors[face.sector], wall = !face.n[1];
    const kind = face.texture === LAVA ? GLOW : wall ? face.h > 2.8 && face.w >= 1 && SCONCE : face.n[1] < 0 && ceil - floor > 2.2 && PANEL;
    if (!kind) return;
    const gap = Math.max(kind.gap, this.layout.texel * 6);
    const [nu, nv] = [face.w, kind === SCONCE ? 0 : face.h].map((metres) => Math.max(1, Math.min(Math.round(metres / gap), 40)));
    for (let i = 0; i < nu * nv; i++) {
      const on = add(add(face.o, face.u, (((i % nu) + 0.5) / nu) * face.w), face.v, kind === SCONCE ? 2.3 : ((Math.floor(i / nu) + 0.5) / nv) * face.h);
      const at = add(on, face.n, kind.out);
      const crowded = this.near(at).some((l) => l.kind === kind && Math.hypot(...add(l.at, at, -1)) < kind.gap * 0.7);
      if (crowded || level.sectorAt(at[0], at[2]) !== face.sector) continue;
      const lamp = { kind, face, on, at, light };
      this.lamps.push(lamp);
      for (let k = 0; k < 9; k++) {
        const key = this.#cell(at[0] + ((k % 3) - 1) * REACH, at[2] + (Math.floor(k / 3) - 1) * REACH);
        if (!this.#cells.get(key)?.push(lamp)) this.#cells.set(key, [lamp]);
      }
    }
  }

  /**
   * The light at p, on a surface that faces n or else on a body, as a factor on its colour.
   * @param {Point} p @param {Point} [n] @returns {Point}
   */
  at(p, n, light = this.level.sectors[this.level.sectorAt(p[0], p[2])]?.light ?? 1) {
    /** @type {Point} */
    let sum = [0.13, 0.14, 0.19];
    let glow = 0;
    for (const { kind, at } of this.near(p)) {
      const to = add(at, p, -1), d2 = dot(to, to), facing = n ? dot(to, n) / Math.sqrt(d2) : 0.6;
      if (d2 > REACH ** 2 || facing <= 0 || this.level.blocked(p, at)) continue;
      const power = (kind.power * (0.25 + 0.75 * facing) * (1 - d2 / REACH ** 2)) / (d2 + 1.2);
      if (kind === GLOW) glow += power;
      else sum = add(sum, kind.color, power);
    }
    sum = add(scale(sum, 0.06 + 0.94 * light * light), GLOW.color, 3.5 * (1 - Math.exp(-glow / 3.5)));
    return /** @type {Point} */ (sum.map((c) => Math.sqrt(c / (1 + c / 4))));
  }

  /** Does the work in small pieces, so that a large map can be played meanwhile. */
  *bake() {
    const { level, layout: { faces } } = this, [x, z] = level.spawns[0] ?? [0, 0];
    for (const f of faces) yield this.#hang(f);
    const far = (/** @type {Face} */ f) => (f.mid[0] - x) ** 2 + (f.mid[2] - z) ** 2;
    for (const f of faces.sort((a, b) => far(a) - far(b))) {
      const rays = [0, 1, 2, 3, 4, 5].map((k) => unit(add(add(scale(f.n, 0.15), f.u, Math.cos((k * Math.PI) / 3)), f.v, Math.sin((k * Math.PI) / 3))));
      const mid = add(f.mid, f.n, 0.02);
      for (let j = 0; j < f.nv; j++) {
        for (let i = 0; i < f.nu; i++) {
          const inset = (/** @type {number} */ t, /** @type {number} */ size) => 0.01 + t * (size - 0.02);
          let p = add(add(add(f.o, f.n, 0.02), f.u, inset(i / (f.nu - 1), f.w)), f.v, inset(j / (f.nv - 1), f.h));
          // A texel outside a slanted edge takes its light from just inside.
          for (let k = 0.01; k < 1 && level.sectorAt(p[0], p[2]) !== f.sector; k *= 1.6) p = add(p, add(mid, p, -1), k);
          const shade = rays.reduce((s, ray) => s * (1 - 0.19 * (1 - level.cast(p, ray, CORNER) / CORNER) ** 2), 1);
          this.texels.set(scale(this.at(p, f.n, level.sectors[f.sector].light), 128 * shade), this.#index(f, i, j));
        }
        yield;
      }
    }
  }
}
