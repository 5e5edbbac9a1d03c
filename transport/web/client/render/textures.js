// Generates the textures: brick, tile, lava, stone and trim. Each covers 2 m.

export const LAVA = 2,
  TRIM = 4,
  SIZE = 256;

/** @param {number} x @param {number} y */
export function hash(x, y) {
  const h = Math.imul(x * 374761 + y * 668265 + 977, 0x9e3779b1);
  return (Math.imul(h ^ (h >>> 15), 0x85ebca6b) >>> 8) / 2 ** 24;
}

/** Noise from 0 to 1 that repeats, with n cells a side. @param {number} u @param {number} v @param {number} n */
function noise(u, v, n) {
  const i = Math.floor(u * n),
    j = Math.floor(v * n),
    a = ease(u * n - i),
    b = ease(v * n - j);
  const i1 = (i + 1) % n,
    j1 = (j + 1) % n;
  return (
    (hash(i, j) * (1 - a) + hash(i1, j) * a) * (1 - b) +
    (hash(i, j1) * (1 - a) + hash(i1, j1) * a) * b
  );
}

/** @param {number} t */
const ease = (t) => (t <= 0 ? 0 : t >= 1 ? 1 : t * t * (3 - 2 * t));

/**
 * Courses of bevelled blocks, each between two colours, lit from above.
 * @param {number} columns @param {number} rows @param {number} stagger @param {number} rough
 * @param {number[]} one @param {number[]} other @param {number[]} joint
 * @returns {(u: number, v: number, grain: number) => number[]}
 */
const blocks = (columns, rows, stagger, rough, one, other, joint) => (u, v, grain) => {
  const row = Math.floor(v * rows),
    across = u * columns + (row % 2) * stagger,
    x = across % 1,
    y = (v * rows) % 1;
  const side = Math.min(x, 1 - x) / columns,
    end = Math.min(y, 1 - y) / rows;
  const edge = Math.min(side, end) * SIZE + grain * rough * 5; // in texels
  const bevel =
    (1 - ease((edge - 2) / 3)) * (end < side ? Math.sign(y - 0.5) : 0.5 * Math.sign(0.5 - x));
  const which = hash(Math.floor(across) % columns, row + rows),
    solid = ease(edge / 1.5 - 0.4);
  const shade = 1 + grain * rough + bevel * 0.28,
    color = [0, 0, 0];
  for (let k = 0; k < 3; k++)
    color[k] = ((one[k] + (other[k] - one[k]) * which) * solid + joint[k] * (1 - solid)) * shade;
  return color;
};

/** Plates of crust, with the melt between them. @param {number} u @param {number} v @param {number} grain */
function lava(u, v, grain) {
  const x = u * 4 + noise(u, v, 8) * 0.4,
    y = v * 4 + noise(v, u, 8) * 0.4;
  let first = 9,
    second = 9;
  for (let k = 0; k < 9; k++) {
    const i = Math.floor(x) + (k % 3) - 1,
      j = Math.floor(y) + Math.floor(k / 3) - 1;
    const d = (i + hash(i & 3, j & 3) - x) ** 2 + (j + hash(j & 3, (i & 3) + 9) - y) ** 2;
    second = Math.min(second, Math.max(first, d));
    first = Math.min(first, d);
  }
  const heat =
    Math.exp((Math.sqrt(first) - Math.sqrt(second)) * 5) * 0.7 +
    noise(u, v, 4) * 0.3 +
    grain * 0.3 +
    0.05;
  return [50 + heat * 420, 10 + heat * heat * 220, 6 + heat * heat * heat * 70];
}

/** All the layers, as RGBA. */
export function paint() {
  const layers = [
    blocks(4, 10, 0.5, 0.5, [168, 98, 74], [122, 74, 62], [74, 64, 60]),
    blocks(2, 2, 0, 0.2, [150, 152, 152], [112, 119, 126], [48, 50, 54]),
    lava,
    blocks(2, 4, 0.5, 0.5, [140, 135, 128], [108, 107, 108], [62, 60, 60]),
    blocks(2, 4, 0, 0.3, [112, 110, 108], [92, 92, 96], [44, 44, 48]),
  ];
  const pixels = new Uint8ClampedArray(SIZE * SIZE * 4 * layers.length);
  for (let i = 0; i < SIZE * SIZE; i++) {
    const u = ((i % SIZE) + 0.5) / SIZE,
      v = (Math.floor(i / SIZE) + 0.5) / SIZE;
    const grain = noise(u, v, 8) * 0.35 + noise(u, v, 32) * 0.35 + noise(u, v, 128) * 0.3 - 0.5;
    for (let layer = 0; layer < layers.length; layer++) {
      const color = layers[layer](u, v, grain);
      for (let k = 0; k < 3; k++) pixels[(layer * SIZE * SIZE + i) * 4 + k] = color[k];
    }
  }
  return pixels;
}
