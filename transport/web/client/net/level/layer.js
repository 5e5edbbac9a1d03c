// The open spaces that slabs leave above each other: the twin of Go's level/internal/geom/layer.go.

/** @import {Heights} from '../../api.js' */

/** How far under the top of a slab a point may be and still be on it. */
const SOLE = 0.02;

/**
 * What some solids leave open between a floor and a ceiling, from the lowest up.
 * @type {(open: Heights, solids: {bottom: number, top: number}[]) => Heights[]}
 */
export function layersBetween({ floor, ceil }, solids) {
  const layers = [];
  for (const { bottom, top } of solids.sort((a, b) => a.bottom - b.bottom)) {
    if (bottom >= ceil) break;
    if (bottom > floor) layers.push({ floor, ceil: bottom });
    floor = Math.max(floor, top);
  }
  if (ceil > floor) layers.push({ floor, ceil });
  return layers;
}

/**
 * The layer that holds y. From inside a solid that is the next one up, or else the highest.
 * @type {(layers: Heights[], y: number) => Heights | undefined}
 */
export function layerAt(layers, y) {
  return layers.find(({ ceil }, i) => {
    const next = layers[i + 1];
    return !next || (y <= ceil && y < next.floor - SOLE);
  });
}
