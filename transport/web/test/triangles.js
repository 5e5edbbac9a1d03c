// Looks at the triangles that a scenery has sent to the GPU.

import assert from 'node:assert/strict';
import { VERTEX_SIZE } from '../client/render/mesh.js';
import { cross, dot, subtract } from '../client/render/vec.js';

export function* triangles({ scenery: { mesh }, gpu }) {
  for (const { texture, screen, veil, first, count } of mesh.batches) {
    for (let i = first; i < first + count; i += 3) {
      const vertices = [...mesh.indices.subarray(i, i + 3)].map((index) => [
        ...gpu.vertices.subarray(index * VERTEX_SIZE, (index + 1) * VERTEX_SIZE),
      ]);
      yield { texture, screen, veil, vertices };
    }
  }
}

/** The sides of triangles that no other triangle has the other way round: where it could crack. */
export function seams({ scenery: { mesh }, gpu: { vertices } }) {
  const count = vertices.length / VERTEX_SIZE;
  const placeOf = (vertex) => vertices.subarray(vertex * VERTEX_SIZE, vertex * VERTEX_SIZE + 3);
  // The first vertex at a place stands for all that are there.
  const firstAt = new Map();
  const corners = Array.from({ length: count }, (_, vertex) => {
    const place = placeOf(vertex)
      .map((metres) => Math.round(metres * 1e6))
      .join();
    if (!firstAt.has(place)) firstAt.set(place, vertex);
    return firstAt.get(place);
  });

  const balance = new Map();
  const tally = (a, b, by) => balance.set(a * count + b, (balance.get(a * count + b) ?? 0) + by);
  for (const batch of mesh.batches.filter(({ screen }) => !screen)) {
    for (let i = batch.first; i < batch.first + batch.count; i++) {
      const a = corners[mesh.indices[i]];
      const b = corners[mesh.indices[i % 3 === 2 ? i - 2 : i + 1]];
      tally(a, b, 1);
      tally(b, a, -1);
    }
  }
  return [...balance.keys()]
    .filter((side) => balance.get(side) > 0)
    .map((side) => `${placeOf(Math.floor(side / count))} ${placeOf(side % count)}`);
}

/** What a ray meets, nearest first: how far off, which texture, and how many metres right and up on it. */
export function hits(all, from, direction) {
  const met = [];
  for (const { texture, screen, veil, vertices } of all) {
    const a = subtract(vertices[0], from);
    const b = subtract(vertices[1], from);
    const c = subtract(vertices[2], from);
    const weights = [
      dot(cross(c, b), direction),
      dot(cross(a, c), direction),
      dot(cross(b, a), direction),
    ];
    const total = weights[0] + weights[1] + weights[2];
    if (total <= 0 || weights.some((weight) => weight < 0)) continue;
    const mean = (k) => weights.reduce((sum, w, i) => sum + (w * vertices[i][k]) / total, 0);
    const distance = dot(subtract([0, 1, 2].map(mean), from), direction);
    if (distance > 0)
      met.push({ distance, texture, screen, veil, right: mean(3), up: mean(4), shade: mean(5) });
  }
  return met.sort((a, b) => a.distance - b.distance);
}

/** The first of those, rounded. */
export function look(scene, from, direction) {
  const [nearest = { distance: Infinity }] = hits(triangles(scene), from, direction);
  const rounded = (value) => (typeof value === 'number' ? +value.toFixed(3) + 0 : value);
  return Object.fromEntries(Object.entries(nearest).map(([key, value]) => [key, rounded(value)]));
}

export function assertSees(scene, from, direction, wanted) {
  const seen = look(scene, from, direction);
  assert.deepEqual(seen, { ...seen, ...wanted });
}
