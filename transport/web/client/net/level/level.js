// The twin of Go's package level, for maps that the host has checked.

/** @import {Cell, Edge, MapData, Sector} from '../../types.js' */

const { abs, max, min } = Math;

/** Positive in front of the edge. @type {(e: Edge, x: number, z: number) => number} */
export const side = (e, x, z) => (e.bx - e.ax) * (z - e.az) - (e.bz - e.az) * (x - e.ax);

/** @type {(e: Edge, x: number, z: number, half: number) => boolean} */
function meets(e, x, z, half) {
  const ex = abs(e.bx - e.ax),
    ez = abs(e.bz - e.az);
  return (
    abs(e.ax + e.bx - 2 * x) <= ex + 2 * half &&
    abs(e.az + e.bz - 2 * z) <= ez + 2 * half &&
    abs(side(e, x, z)) <= half * (ex + ez)
  );
}

/** Cells are split on first use. @type {(cell: Cell, i: number) => Cell} */
function quarter(cell, i) {
  const half = cell.half / 2,
    x = cell.x + (i & 1 ? half : -half),
    z = cell.z + (i & 2 ? half : -half);
  const near = (/** @type {Edge} */ e) => meets(e, x, z, half + 0.41);
  const parts = new Map();
  for (const [sector, edges] of cell.parts) {
    if (edges.some((e) => meets(e, x, z, half + 0.01)) || edges.every((e) => side(e, x, z) >= 0)) {
      parts.set(sector, edges.filter(near));
    }
  }
  return { x, z, half, edges: cell.edges.filter(near), parts, quarters: [] };
}

export class Level {
  /** @type {Cell} */
  #root;

  /** @param {MapData} map */
  constructor(map) {
    /** @type {Sector[]} */
    this.sectors = map.sectors.map((s) => ({ light: 1, ...s }));
    this.spawns = map.spawns;
    const parts = new Map(),
      seen = new Map();
    /** @type {Edge[]} */
    this.edges = this.sectors.flatMap(({ pts, floor, ceil }, front) => {
      const edges = pts.map(([ax, az], i) => {
        const [bx, bz] = pts[(i + 1) % pts.length];
        const e = { ax, az, bx, bz, front, back: -1, floor: Infinity, ceil: -Infinity };
        const twin = seen.get(`${bx},${bz},${ax},${az}`);
        if (twin) {
          twin.back = front;
          e.back = twin.front;
          e.floor = twin.floor = max(floor, this.sectors[e.back].floor);
          e.ceil = twin.ceil = min(ceil, this.sectors[e.back].ceil);
        } else seen.set(`${ax},${az},${bx},${bz}`, e);
        return e;
      });
      parts.set(front, edges);
      return edges;
    });
    const [x, z] = this.sectors[0].pts[0];
    const half = this.edges.reduce((most, e) => max(most, abs(e.ax - x), abs(e.az - z)), 0) + 1;
    this.#root = { x, z, half, edges: this.edges, parts, quarters: [] };
  }

  /** @type {(x: number, z: number) => Cell} */
  #cellAt(x, z) {
    let cell = this.#root;
    if (!(max(abs(x - cell.x), abs(z - cell.z)) < cell.half)) return cell;
    // Crowded cells stay larger, to bound the memory.
    while (cell.edges.length > 8 && cell.half > (cell.edges.length > 256 ? 4 : 1.5)) {
      const i = +(x > cell.x) + 2 * +(z > cell.z);
      cell = cell.quarters[i] ??= quarter(cell, i);
    }
    return cell;
  }

  /** Includes every edge within 0.4 m, in order. @type {(x: number, z: number) => Edge[]} */
  near(x, z) {
    return this.#cellAt(x, z).edges;
  }

  /** The first sector that holds the point, or -1. @type {(x: number, z: number) => number} */
  sectorAt(x, z) {
    for (const [sector, edges] of this.#cellAt(x, z).parts) {
      if (edges.every((e) => side(e, x, z) >= 0)) return sector;
    }
    return -1;
  }

  /** Whether an edge cuts the sight line. @type {(from: number[], to: number[]) => boolean} */
  blocked([x, y, z], to) {
    const dx = to[0] - x,
      dy = to[1] - y,
      dz = to[2] - z;
    if (!Number.isFinite(dx + dy + dz)) return true;
    for (let t = 0; t < 1;) {
      const cell = this.#cellAt(x + t * dx, z + t * dz);
      for (const e of cell.edges) {
        const ex = e.bx - e.ax,
          ez = e.bz - e.az,
          wx = e.ax - x,
          wz = e.az - z;
        const den = dx * ez - dz * ex,
          at = (wx * ez - wz * ex) / den,
          u = (wx * dz - wz * dx) / den;
        if (at > 0 && at < 1 && u >= 0 && u <= 1 && (y + at * dy < e.floor || y + at * dy > e.ceil))
          return true;
      }
      if (cell === this.#root) break;
      const half = cell.half + 0.4;
      t = min(
        (half + Math.sign(dx) * (cell.x - x)) / abs(dx),
        (half + Math.sign(dz) * (cell.z - z)) / abs(dz),
      );
    }
    return false;
  }

  /**
   * The distance along unit dir to the first surface, or limit; 0 from inside a solid.
   * @type {(from: number[], dir: number[], limit: number) => number}
   */
  cast([x, y, z], [dx, dy, dz], limit) {
    const hair = 1e-9,
      px = x + dx * 1e-7,
      py = y + dy * 1e-7,
      pz = z + dz * 1e-7;
    let sector = this.sectorAt(px, pz),
      t = 0;
    if (sector < 0) sector = this.sectorAt(px + hair, pz + hair * Math.PI);
    const start = this.sectors[sector],
      run = Math.hypot(dx, dz);
    if (!(start && py >= start.floor && py <= start.ceil && limit > 0 && (run || dy))) return 0;
    /** @type {(ax: number, az: number) => number} */
    const aside = (ax, az) => (dx * (az - z) - dz * (ax - x)) / run;
    // A ray along a boundary is shifted just inside, and leaves each sector by an edge.
    const sides = start.pts.map(([ax, az]) => aside(ax, az)).sort((a, b) => a - b);
    const shift = min(max(0, sides[0] + hair), sides[sides.length - 1] - hair);
    for (let n = this.sectors.length; n--;) {
      const { floor, ceil } = this.sectors[sector];
      const flat = dy ? min(limit, ((dy < 0 ? floor : ceil) - y) / dy) : limit;
      let exit,
        far = -Infinity;
      for (const e of this.#root.parts.get(sector) ?? []) {
        const a = aside(e.ax, e.az) - shift,
          b = aside(e.bx, e.bz) - shift,
          u = a / (a - b);
        const at =
          (dx * (e.ax + u * (e.bx - e.ax) - x) + dz * (e.az + u * (e.bz - e.az) - z)) / run / run;
        if (a <= 0 && b > 0 && at > far) [exit, far] = [e, at];
      }
      if (!exit || flat <= far) return max(t, flat);
      t = max(t, far);
      if (y + t * dy < exit.floor || y + t * dy > exit.ceil) break;
      sector = exit.back;
    }
    return t;
  }
}

const EAST = 1.5 * Math.PI;

/** The stock map. @type {MapData} */
export const HALL = {
  sectors: [
    {
      pts: [
        [0, 0],
        [16, 0],
        [16, 6],
        [16, 10],
        [16, 16],
        [0, 16],
      ],
      floor: 1,
      ceil: 5,
      ft: 1,
      wt: 0,
      ct: 3,
    },
    {
      pts: [
        [16, 6],
        [20, 6],
        [20, 10],
        [16, 10],
      ],
      floor: 1,
      ceil: 3.5,
      ft: 1,
      wt: 0,
      ct: 3,
      light: 0.6,
    },
    {
      pts: [
        [20, 0],
        [36, 0],
        [36, 6],
        [30, 6],
        [26, 6],
        [20, 6],
      ],
      floor: 1,
      ceil: 7,
      ft: 1,
      wt: 0,
      ct: 3,
    },
    {
      pts: [
        [20, 6],
        [26, 6],
        [26, 10],
        [20, 10],
      ],
      floor: 1,
      ceil: 7,
      ft: 1,
      wt: 0,
      ct: 3,
    },
    {
      pts: [
        [30, 6],
        [36, 6],
        [36, 10],
        [30, 10],
      ],
      floor: 1,
      ceil: 7,
      ft: 1,
      wt: 0,
      ct: 3,
    },
    {
      pts: [
        [20, 10],
        [26, 10],
        [30, 10],
        [36, 10],
        [36, 16],
        [32, 16],
        [28, 16],
        [20, 16],
      ],
      floor: 1,
      ceil: 7,
      ft: 1,
      wt: 0,
      ct: 3,
    },
    {
      pts: [
        [26, 6],
        [30, 6],
        [30, 10],
        [26, 10],
      ],
      floor: 0,
      ceil: 7,
      ft: 2,
      wt: 0,
      ct: 3,
    },
    {
      pts: [
        [28, 16],
        [32, 16],
        [32, 17],
        [28, 17],
      ],
      floor: 1.4,
      ceil: 7,
      ft: 3,
      wt: 0,
      ct: 3,
    },
    {
      pts: [
        [28, 17],
        [32, 17],
        [32, 18],
        [28, 18],
      ],
      floor: 1.8,
      ceil: 7,
      ft: 3,
      wt: 0,
      ct: 3,
    },
    {
      pts: [
        [28, 18],
        [32, 18],
        [32, 19],
        [28, 19],
      ],
      floor: 2.2,
      ceil: 7,
      ft: 3,
      wt: 0,
      ct: 3,
    },
    {
      pts: [
        [24, 19],
        [28, 19],
        [32, 19],
        [36, 19],
        [36, 26],
        [24, 26],
      ],
      floor: 2.6,
      ceil: 7,
      ft: 1,
      wt: 0,
      ct: 3,
      light: 0.8,
    },
  ],
  spawns: [
    [4, 4, EAST],
    [4, 12, EAST],
    [8, 8, EAST],
    [12, 4, EAST],
    [12, 12, EAST],
    [2, 8, EAST],
    [8, 2, EAST],
    [8, 14, EAST],
  ],
};
