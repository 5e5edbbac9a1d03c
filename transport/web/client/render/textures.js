// Generates the textures, so that there are no images to load.

import { mix, scale } from './vec.js';

/** @import {Point} from '../api.js' */

/**
 * Gives the colour, from 0 to 255, at a place in a texture. u and v run from 0 to 1, and grain is
 * fine noise from -0.5 to 0.5.
 * @typedef {(u: number, v: number, grain: number) => Point} Painter
 */

const TEXTURE_SIZE = 256;
export const TEXTURE_METRES = 2;

// Maps number their textures: brick, tile, lava, stone, the sky, and then their own.
export const BRICK = 0;
const TILE = 1;
export const LAVA = 2;
const STONE = 3;
export const SKY = 4;
export const FIRST_OWN = 5;
// These two no map can name.
export const TRIM = -1;
export const STEEL = -2;

/** @type {Record<number, Painter>} */
const PAINTERS = {
  [BRICK]: masonry({
    columns: 4,
    rows: 10,
    stagger: 0.5,
    rough: 0.5,
    light: [168, 98, 74],
    dark: [122, 74, 62],
    mortar: [74, 64, 60],
  }),
  [TILE]: masonry({
    columns: 2,
    rows: 2,
    stagger: 0,
    rough: 0.2,
    light: [150, 152, 152],
    dark: [112, 119, 126],
    mortar: [48, 50, 54],
  }),
  [LAVA]: lava,
  [STONE]: masonry({
    columns: 2,
    rows: 4,
    stagger: 0.5,
    rough: 0.5,
    light: [140, 135, 128],
    dark: [108, 107, 108],
    mortar: [62, 60, 60],
  }),
  [TRIM]: masonry({
    columns: 2,
    rows: 4,
    stagger: 0,
    rough: 0.3,
    light: [112, 110, 108],
    dark: [92, 92, 96],
    mortar: [44, 44, 48],
  }),
  [STEEL]: masonry({
    columns: 1,
    rows: 5,
    stagger: 0,
    rough: 0.08,
    light: [132, 152, 168],
    dark: [112, 130, 148],
    mortar: [30, 36, 44],
  }),
};

/** @param {number} texture */
export const isBuiltIn = (texture) => texture in PAINTERS;

/** @type {Map<number, Uint8ClampedArray>} */
const painted = new Map();
/** @type {Float32Array | undefined} */
let grains;

/**
 * A built-in texture, as RGBA. It is painted once, for the lobby and every client of a page.
 * @param {number} texture
 */
export function paintTexture(texture) {
  const data = painted.get(texture) ?? paint(PAINTERS[texture]);
  painted.set(texture, data);
  return { width: TEXTURE_SIZE, height: TEXTURE_SIZE, data };
}

/** @param {Painter} painter */
function paint(painter) {
  const area = TEXTURE_SIZE * TEXTURE_SIZE;
  const pixels = new Uint8ClampedArray(area * 4).fill(255);
  const hasGrains = Boolean(grains);
  grains ??= new Float32Array(area);
  for (let texel = 0; texel < area; texel++) {
    const u = ((texel % TEXTURE_SIZE) + 0.5) / TEXTURE_SIZE;
    const v = (Math.floor(texel / TEXTURE_SIZE) + 0.5) / TEXTURE_SIZE;
    if (!hasGrains) {
      grains[texel] = noise(u, v, 8) * 0.35 + noise(u, v, 32) * 0.35 + noise(u, v, 128) * 0.3 - 0.5;
    }
    const color = painter(u, v, grains[texel]);
    for (let i = 0; i < 3; i++) pixels[texel * 4 + i] = color[i];
  }
  return pixels;
}

/**
 * Courses of bevelled blocks, each between two colours, lit from above.
 * @param {{columns: number, rows: number, stagger: number, rough: number, light: Point, dark: Point, mortar: Point}} style
 * @returns {Painter}
 */
function masonry({ columns, rows, stagger, rough, light, dark, mortar }) {
  return (u, v, grain) => {
    const row = Math.floor(v * rows);
    const across = u * columns + (row % 2) * stagger;
    const x = across % 1; // within the block
    const y = (v * rows) % 1;
    const toSide = Math.min(x, 1 - x) / columns;
    const toEnd = Math.min(y, 1 - y) / rows;
    const texelsToEdge = Math.min(toSide, toEnd) * TEXTURE_SIZE + grain * rough * 5;

    const towardLight = toEnd < toSide ? Math.sign(y - 0.5) : 0.5 * Math.sign(0.5 - x);
    const bevel = (1 - ease((texelsToEdge - 2) / 3)) * towardLight;
    const block = mix(light, dark, hash(Math.floor(across) % columns, row + rows));
    const color = mix(mortar, block, ease(texelsToEdge / 1.5 - 0.4));
    return scale(color, 1 + grain * rough + bevel * 0.28);
  };
}

/**
 * Plates of crust around scattered seeds. The melt shows where two seeds are equally near.
 * @type {Painter}
 */
function lava(u, v, grain) {
  const x = u * 4 + noise(u, v, 8) * 0.4;
  const y = v * 4 + noise(v, u, 8) * 0.4;
  let nearest = Infinity;
  let second = Infinity;
  for (let column = Math.floor(x) - 1; column <= Math.floor(x) + 1; column++) {
    for (let row = Math.floor(y) - 1; row <= Math.floor(y) + 1; row++) {
      const seedX = column + hash(column & 3, row & 3); // the plates repeat after four
      const seedY = row + hash(row & 3, (column & 3) + 9);
      const distance = Math.sqrt((seedX - x) ** 2 + (seedY - y) ** 2);
      second = Math.min(second, Math.max(nearest, distance));
      nearest = Math.min(nearest, distance);
    }
  }
  const heat = Math.exp((nearest - second) * 5) * 0.7 + noise(u, v, 4) * 0.3 + grain * 0.3 + 0.05;
  return [50 + heat * 420, 10 + heat * heat * 220, 6 + heat * heat * heat * 70];
}

/**
 * Smooth noise from 0 to 1 that repeats, with so many cells a side.
 * @type {(u: number, v: number, cells: number) => number}
 */
function noise(u, v, cells) {
  const left = Math.floor(u * cells);
  const top = Math.floor(v * cells);
  const right = (left + 1) % cells;
  const bottom = (top + 1) % cells;
  const across = ease(u * cells - left);
  const down = ease(v * cells - top);
  const above = hash(left, top) * (1 - across) + hash(right, top) * across;
  const below = hash(left, bottom) * (1 - across) + hash(right, bottom) * across;
  return above * (1 - down) + below * down;
}

/**
 * A number from 0 to 1 that looks random, and is always the same for a pair.
 * @type {(x: number, y: number) => number}
 */
export function hash(x, y) {
  const mixed = Math.imul(x * 374761 + y * 668265 + 977, 0x9e3779b1);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 8) / 2 ** 24;
}

/**
 * Goes from 0 to 1 with no kink at either end.
 * @param {number} share
 */
function ease(share) {
  const t = Math.max(0, Math.min(share, 1));
  return t * t * (3 - 2 * t);
}
