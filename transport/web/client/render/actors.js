// Actors that a game does not draw itself: a six-sided body of the actor's size in the colour of its
// kind, with a visor that shows which way it faces. There may be hundreds, and a software renderer is
// slow at instances, so all of them are one mesh that is made each frame.

import { Buffers } from './buffers.js';
import { COMMON } from './shaders.js';

/** @import {Actor, Point} from '../api.js' */
/** @import {Gpu} from './gpu.js' */
/** @import {Program} from './shaders.js' */
/** @import {Lit, Shapes} from './shapes.js' */

/** @type {Program} */
const PROGRAM = {
  vertexSizes: [3, 3],
  instanceSizes: [],
  vertex: `${COMMON}
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 color;
out vec3 shade;

void main() {
  gl_Position = project(position);
  shade = mix(color, FOG, fog(gl_Position.w) * .7);
}`,
  fragment: `${COMMON}
in vec3 shade;
out vec4 pixel;

void main() {
  pixel = vec4(shade, 1);
}`,
};

/** The corners of a ring of radius 1, as right and back. The first two bound the front. */
const RING = [0, 1, 2, 3, 4, 5].map((i) => {
  const angle = ((i - 0.5) * Math.PI) / 3;
  return [Math.sin(angle), -Math.cos(angle)];
});
/** The rings of a body, from its feet up, as shares of its radius and its height. */
const RINGS = [
  { radius: 0.8, height: 0, brightness: 0.55 },
  { radius: 1, height: 0.9, brightness: 1 },
  { radius: 0.6, height: 1, brightness: 1.25 },
];
/** The corners of the visor, as right and up, in the same shares. It lies just off the front. */
const VISOR = [
  [0.35, 0.79],
  [-0.35, 0.79],
  [-0.35, 0.86],
  [0.35, 0.86],
];
const VISOR_BACK = -0.89;
const VISOR_COLOR = [1, 0.95, 0.75];
const CORNERS = RINGS.length * RING.length + VISOR.length;
const TRIANGLES = figureTriangles();

/** @type {Map<string, Point>} By kind. */
const colors = new Map();
/** @type {WeakMap<object, Map<number, Lit>>} For a level's light, the last frame's actors by id. */
const lits = new WeakMap();
/** @type {WeakMap<Gpu, Buffers>} */
const buffers = new WeakMap();

/** @type {(shapes: Shapes, actors: Actor[]) => void} */
export function drawActors(shapes, actors) {
  const { camera } = shapes;
  const shown = actors
    .filter((actor) => camera.mayShow(middleOf(actor), radiusOf(actor)))
    .map((actor) => ({ actor, depth: camera.depthOf(middleOf(actor)) }))
    .sort((a, b) => a.depth - b.depth); // so that what the nearest hide is not shaded

  const before = lits.get(shapes.light);
  const after = new Map();
  /** @type {{vertices: number[], indices: number[]}} */
  const mesh = { vertices: [], indices: [] };
  for (const { actor } of shown) {
    const lit = shapes.relight(middleOf(actor), before?.get(actor.id));
    for (const corner of TRIANGLES) mesh.indices.push(after.size * CORNERS + corner);
    addCorners(mesh.vertices, actor, lit.light, camera.eye);
    after.set(actor.id, lit);
  }
  lits.set(shapes.light, after);

  shapes.drawActors = (gpu, moment) => {
    const own = buffers.get(gpu) ?? new Buffers(gpu.context.gl, PROGRAM);
    buffers.set(gpu, own);
    gpu.use(PROGRAM, moment);
    own.load(mesh).drawPart({ first: 0, count: mesh.indices.length });
  };
}

/** @type {(actor: Actor) => Point} */
function middleOf({ x, y, z, shape }) {
  return [x, y + shape.height / 2, z];
}

/**
 * That of the sphere around it.
 * @param {Actor} actor
 */
function radiusOf({ shape }) {
  return Math.hypot(shape.radius, shape.height / 2);
}

/**
 * Adds the place and the colour of each corner of a figure. The side toward the eye is the brightest.
 * @type {(vertices: number[], actor: Actor, light: Point, eye: Point) => void}
 */
function addCorners(vertices, { x, y, z, yaw, kind, shape }, light, eye) {
  const [sin, cos] = [Math.sin(yaw), Math.cos(yaw)];
  const [red, green, blue] = colorOf(kind).map((value, i) => value * (0.3 + 0.8 * light[i]));
  const away = Math.hypot(eye[0] - x, eye[2] - z) || 1;
  for (const { radius, height, brightness } of RINGS) {
    const [out, level] = [radius * shape.radius, y + height * shape.height];
    for (const corner of RING) {
      const dx = corner[0] * cos + corner[1] * sin;
      const dz = corner[1] * cos - corner[0] * sin;
      const shade = brightness * (0.6 + (0.45 * (dx * (eye[0] - x) + dz * (eye[2] - z))) / away);
      vertices.push(x + dx * out, level, z + dz * out, red * shade, green * shade, blue * shade);
    }
  }
  for (const [right, up] of VISOR) {
    const dx = (right * cos + VISOR_BACK * sin) * shape.radius;
    const dz = (VISOR_BACK * cos - right * sin) * shape.radius;
    vertices.push(x + dx, y + up * shape.height, z + dz, ...VISOR_COLOR);
  }
}

/** The indexes of a figure's corners, three for each triangle, anticlockwise from outside. */
function figureTriangles() {
  const sides = RING.length;
  const top = (RINGS.length - 1) * sides;
  const visor = top + sides;
  const quads = [
    [visor, visor + 1, visor + 2, visor + 3],
    [0, 1, 2, 3],
    [3, 4, 5, 0],
    [top + 3, top + 2, top + 1, top],
    [top, top + 5, top + 4, top + 3],
  ];
  for (let corner = 0; corner < top; corner++) {
    const next = corner - (corner % sides) + ((corner + 1) % sides);
    quads.push([next, corner, corner + sides, next + sides]);
  }
  return quads.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]);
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
