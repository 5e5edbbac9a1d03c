// What tests of the renderer's geometry and light share. They need no browser.

import { Scenery } from '../client/render/scenery.js';

/** A sector, as the map message has it. */
export const rectangle = (x, z, width, depth, more) => ({
  pts: [
    [x, z],
    [x + width, z],
    [x + width, z + depth],
    [x, z + depth],
  ],
  floor: 0,
  ceil: 4,
  ft: 1,
  wt: 0,
  ct: 3,
  ...more,
});

export const square = (x, z, size, more) => rectangle(x, z, size, size, more);

/** Stands in for the GPU, and keeps its own copy of what it has been sent. */
export class Uploads {
  loadLevel({ vertices }) {
    this.vertices = vertices.slice();
  }

  rewriteLevel({ vertices }, runs) {
    for (const { start, end } of runs) this.vertices.set(vertices.subarray(start, end), start);
  }

  loadLight({ texels }) {
    this.texels = texels.slice();
  }
}

/** Runs frames until a scenery has caught up with its level. */
export function settle(scenery) {
  do scenery.update(1000);
  while (!scenery.isLit);
  return scenery;
}

export const lit = (level, gpu = new Uploads()) => settle(new Scenery(level, gpu));
