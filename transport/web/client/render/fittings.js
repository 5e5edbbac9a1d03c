// What the lamps look like. Their light is baked already; this only shows where it comes from.

import { GLOW, SCONCE } from './lamps.js';
import { GUNMETAL, WHITE } from './shapes.js';
import { hash } from './textures.js';
import { add, cross, dot, move, scale, subtract, unit } from './vec.js';

/** @import {Point} from '../api.js' */
/** @import {Face} from './faces.js' */
/** @import {Lamp} from './lamps.js' */
/** @import {Shapes} from './shapes.js' */
/** @import {Axes} from './vec.js' */

// How far off each is drawn, as squares of metres.
const LAMP_RANGE = 3600;
const LAVA_RANGE = 600;
const EMBERS = 6;

/** @type {(shapes: Shapes, lamps: Lamp[], now: number) => void} */
export function drawFittings(shapes, lamps, now) {
  const { camera } = shapes;
  for (const lamp of lamps) {
    const toLamp = subtract(lamp.source, camera.eye);
    const squared = dot(toLamp, toLamp);
    const range = lamp.kind === GLOW ? LAVA_RANGE : LAMP_RANGE;
    if (squared > range || camera.depthOf(lamp.source) < -2) continue;
    if (lamp.kind === GLOW) {
      drawEmbers(shapes, lamp, now);
      drawHaze(shapes, lamp, squared);
    } else if (lamp.kind === SCONCE) {
      drawSconce(shapes, lamp);
    } else {
      drawPanel(shapes, lamp);
    }
  }
}

/** @type {(shapes: Shapes, lamp: Lamp) => void} */
function drawSconce(shapes, lamp) {
  const { kind, face, mount, light } = lamp;
  const axes = axesOn(face);
  for (const height of [-0.23, 0.23]) {
    const centre = move(mount, face.up, height);
    shapes.addBox({ centre, axes, size: [0.26, 0.08, 0.32], color: GUNMETAL, light: WHITE });
  }
  shapes.addBox({ centre: mount, axes, size: [0.17, 0.4, 0.24], color: bulb(lamp), rounding: 0.5 });
  shapes.addHalo(move(mount, face.normal, 0.3), 0.7, scale(kind.color, 0.45 * light));
}

/** @type {(shapes: Shapes, lamp: Lamp) => void} */
function drawPanel(shapes, lamp) {
  const place = { centre: lamp.mount, axes: axesOn(lamp.face) };
  shapes.addBox({ ...place, size: [1.1, 1.1, 0.14], color: GUNMETAL, light: WHITE });
  shapes.addBox({ ...place, size: [0.9, 0.9, 0.2], color: bulb(lamp) });
}

/**
 * Each ember's place follows from the time and a seed, so nothing is kept between frames.
 * @type {(shapes: Shapes, lamp: Lamp, now: number) => void}
 */
function drawEmbers(shapes, { face, mount, source }, now) {
  for (let i = 0; i < EMBERS; i++) {
    const seed = hash(source[0] * 7 + i, source[2] * 7);
    const age = (now / (2500 + 2000 * seed) + seed * 9) % 1;
    let place = move(mount, face.normal, age * 3);
    place = move(place, face.across, Math.sin(seed * 70 + age * 2));
    place = move(place, face.up, Math.cos(seed * 170 + age * 3));
    shapes.addHalo(place, 0.05, scale([2, 0.9, 0.2], 1 - age));
  }
}

/**
 * It fades out close by, where it would fill the screen, and toward the end of its range.
 * @type {(shapes: Shapes, lamp: Lamp, squaredDistance: number) => void}
 */
function drawHaze(shapes, { kind, face, mount }, squaredDistance) {
  const strength = Math.min(1, (squaredDistance - 2) / 9, (LAVA_RANGE - squaredDistance) / 200);
  if (strength <= 0) return;
  shapes.addHalo(move(mount, face.normal, 1.1), 2, scale(kind.color, 0.2 * strength));
}

/** @type {(face: Face) => Axes} */
function axesOn({ across, normal }) {
  const up = unit(cross(normal, across));
  return [cross(up, normal), up, normal];
}

/** @type {(lamp: Lamp) => Point} */
function bulb({ kind, light }) {
  return scale(add(kind.color, [0.4, 0.4, 0.4]), 0.15 + 0.85 * light);
}
