import assert from 'node:assert/strict';
import test from 'node:test';
import { Figures } from '../client/render/figures.js';

/** The boxes of a figure that stands still at the origin, each with its reach along x, y and z. */
function boxesOf(shape) {
  const boxes = [];
  const shapes = {
    light: { at: () => [1, 1, 1] },
    camera: { depthOf: () => 1 },
    pieces: { at() {} },
    addSprite() {},
    addShadow() {},
    addBox({ centre, axes, size }) {
      const reach = (i) => axes.reduce((sum, axis, j) => sum + Math.abs(axis[i] * size[j]) / 2, 0);
      boxes.push({ centre, reach: [0, 1, 2].map(reach) });
    },
  };
  const body = { x: 0, y: 0, z: 0, yaw: 0, pitch: 0, ground: true, shape };
  new Figures().draw(shapes, [{ ...body, id: 0, color: '#f00' }], 16, new Set());
  return boxes;
}

test("a figure fills its body's cylinder, and its helmet is the zone of the head", () => {
  for (const [radius, height, eye] of [
    [0.4, 1.8, 1.6],
    [0.4, 1.4, 1.2],
    [0.4, 1.1, 0.9],
    [0.2, 0.9, 0.8],
    [0.8, 3, 2.7],
  ]) {
    const boxes = boxesOf({ radius, height, eye });
    const [helmet] = boxes;
    assert.ok(Math.abs(helmet.centre[1] - eye) < 1e-9);
    assert.ok(Math.abs(helmet.reach[1] - (height - eye)) < 1e-9);
    // The corners are rounded, so a box may reach a little further.
    for (const { centre, reach } of boxes) {
      assert.ok(centre[1] - reach[1] > -0.06 && centre[1] + reach[1] < height + 1e-9, `${height}`);
      for (const i of [0, 2]) assert.ok(Math.abs(centre[i]) + reach[i] < 1.1 * radius, `${height}`);
    }
  }
});
