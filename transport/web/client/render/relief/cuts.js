// Cuts an edge wherever two planes cross along it. Between two cuts the planes keep their order, so
// every wall there is a trapezoid.

/** @import {Edge} from '../../net/level/edge.js' */

/**
 * The height of a plane at a point of the plan, as it stands now.
 * @typedef {(x: number, z: number) => number} Surface
 */

/** Planes that part by less than this, in metres, only touch. */
const TOUCHING = 1e-6;
/** Each cut repeats every wall of its edge, so crossings past these are drawn roughly. */
const MOST_CUTS = 24;

/** An edge as a row of stretches. Both sides of a portal get the very same corners. */
export class CutEdge {
  /** @type {Edge[]} From a to b. Each is the edge, but for its ends. */
  stretches = [];
  #edge;
  #pairs;

  /**
   * @param {Edge} edge
   * @param {Surface[]} surfaces
   * @param {Set<Surface>} moving It keeps a cut for each of these that may come to cross another, so
   *   that the number of stretches never changes. Those that are not needed just now have no length.
   */
  constructor(edge, surfaces, moving) {
    this.#edge = edge;
    this.#pairs = crossingPairs(edge, surfaces, moving);
    for (let i = 0; i <= this.#pairs.length; i++) this.stretches.push({ ...edge });
    this.follow();
    this.moves = this.#pairs.length > 0 && surfaces.some((surface) => moving.has(surface));
    if (this.moves) return;
    this.stretches = this.stretches.filter((s) => s.ax !== s.bx || s.az !== s.bz);
  }

  /** Moves the cuts to where the planes cross now. */
  follow() {
    const { ax, az, bx, bz } = this.#edge;
    const forward = ax < bx || (ax === bx && az < bz);
    const [x0, z0, x1, z1] = forward ? [ax, az, bx, bz] : [bx, bz, ax, az];
    const shares = this.#pairs.map(([p, q]) => {
      const gap = p(x0, z0) - q(x0, z0);
      // Rounded, so that three planes which meet make one cut.
      return Math.round((gap / (gap - (p(x1, z1) - q(x1, z1)))) * 2 ** 30) / 2 ** 30;
    });
    shares.sort((a, b) => (forward ? a - b : b - a));
    shares.forEach((share, i) => {
      const within = Math.max(share, 0);
      const [x, z] = share >= 1 ? [x1, z1] : [x0 + within * (x1 - x0), z0 + within * (z1 - z0)];
      Object.assign(this.stretches[i], { bx: x, bz: z });
      Object.assign(this.stretches[i + 1], { ax: x, az: z });
    });
  }
}

/** @type {(edge: Edge, surfaces: Surface[], moving: Set<Surface>) => Surface[][]} */
function crossingPairs({ ax, az, bx, bz }, surfaces, moving) {
  const lines = surfaces.map((surface) => ({ surface, a: surface(ax, az), b: surface(bx, bz) }));
  if (lines.every(({ a, b }) => a === b)) return [];
  const byHeights = lines.map((l) => [moving.has(l.surface) ? l : `${l.a} ${l.b}`, l]);
  const distinct = [...new Map(/** @type {[unknown, (typeof lines)[0]][]} */ (byHeights)).values()];
  const pairs = [];
  for (let i = 0; i < distinct.length && pairs.length < MOST_CUTS; i++) {
    for (let k = 0; k < i; k++) {
      const gaps = [distinct[i].a - distinct[k].a, distinct[i].b - distinct[k].b];
      const crosses = Math.min(...gaps) < -TOUCHING && Math.max(...gaps) > TOUCHING;
      const pair = [distinct[i].surface, distinct[k].surface];
      const mayCross = pair.some((s) => moving.has(s)) && Math.abs(gaps[0] - gaps[1]) > TOUCHING;
      if (crosses || mayCross) pairs.push(pair);
    }
  }
  return pairs.slice(0, MOST_CUTS);
}
