// Actors that a game does not draw itself: a body of the actor's size in the colour of its kind,
// with a visor that shows which way it faces. There may be hundreds, so each is one box or two.

import { axesOf, dot, move, subtract } from './vec.js';

/** @import {Actor, Point} from '../api.js' */
/** @import {Camera} from './camera.js' */
/** @import {Shapes} from './shapes.js' */

/** A figure whose radius covers fewer pixels than this has no visor. */
const VISOR_PIXELS = 12;
/** Of a box's width to its radius, so that its corners stay near the actor's cylinder. */
const WIDTH = 1.7;
/** @type {Point} */
const VISOR_COLOR = [1, 0.95, 0.75];

/** @type {Map<string, Point>} */
const colors = new Map();

/** @type {(shapes: Shapes, actors: Actor[]) => void} */
export function drawActors(shapes, actors) {
  const { camera } = shapes;
  const shown = [];
  for (const actor of actors) {
    const { radius, height } = actor.shape;
    /** @type {Point} */
    const centre = [actor.x, actor.y + height / 2, actor.z];
    const depth = camera.depthOf(centre);
    const inPicture = isInPicture(camera, centre, depth, Math.hypot(radius, height / 2));
    if (inPicture && !shapes.replaced.has(-actor.id)) shown.push({ actor, centre, depth });
  }
  // Nearest first, so that what they hide is not shaded.
  shown.sort((a, b) => a.depth - b.depth);
  for (const { actor, centre, depth } of shown) drawFigure(shapes, actor, centre, depth);
}

/**
 * Whether any of a sphere may be within the picture.
 * @type {(camera: Camera, centre: Point, depth: number, radius: number) => boolean}
 */
function isInPicture({ eye, axes, lens }, centre, depth, radius) {
  const offset = subtract(centre, eye);
  return lens.every(
    (zoom, i) => Math.abs(dot(offset, axes[i])) * zoom - depth < radius * Math.hypot(zoom, 1),
  );
}

/** @type {(shapes: Shapes, actor: Actor, centre: Point, depth: number) => void} */
function drawFigure(shapes, { kind, shape, x, y, z, yaw }, centre, depth) {
  const { radius, height, eye } = shape;
  const axes = axesOf(yaw, 0);
  const width = radius * WIDTH;
  const light = shapes.light.at(centre);
  const color = colorOf(kind);
  shapes.addBox({ centre, axes, size: [width, height, width], color, light, rounding: 0.6 });
  const facesCamera = dot(axes[2], subtract(centre, shapes.camera.eye)) > 0;
  if (!facesCamera || radius * shapes.camera.zoom < VISOR_PIXELS * depth) return;
  const thickness = Math.min(width, height) / 8;
  shapes.addBox({
    centre: move([x, y + Math.min(eye, height - 2 * thickness), z], axes[2], -width / 2),
    axes,
    size: [width / 2, thickness, thickness],
    color: VISOR_COLOR,
  });
}

/**
 * A hue that follows from the name alone, so that every screen has the same.
 * @type {(kind: string) => Point}
 */
function colorOf(kind) {
  let color = colors.get(kind);
  if (!color) {
    let hash = 0;
    for (let i = 0; i < kind.length; i++) hash = Math.imul(hash ^ kind.charCodeAt(i), 0x9e3779b1);
    const channel = (/** @type {number} */ third) =>
      0.55 + 0.4 * Math.cos(2 * Math.PI * (hash / 2 ** 32 + third / 3));
    color = [channel(0), channel(1), channel(2)];
    colors.set(kind, color);
  }
  return color;
}
