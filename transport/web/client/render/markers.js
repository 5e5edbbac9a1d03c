// Shows what a map does to a player: its pads, teleporters and blocking edges. It loads only for a
// map that has some.

import { offsetFrom } from '../net/level/edge.js';
import { planeAt } from '../net/level/plane.js';
import { between } from '../net/level/surface.js';
import { marksOn } from './marks.js';
import { columnAt, floorAt } from './pieces.js';
import { GUNMETAL } from './shapes.js';
import { hash } from './textures.js';
import { axesOf, dot, length, mix, move, scale, subtract, unit } from './vec.js';

/** @import {Heights, Point} from '../api.js' */
/** @import {Edge} from '../net/level/edge.js' */
/** @import {Slab} from '../net/level/slab.js' */
/** @import {Piece, Pieces} from './pieces.js' */
/** @import {Shapes} from './shapes.js' */

/**
 * Something to draw along an edge, which has a piece on either side.
 * @typedef {object} Marker
 * @property {(shapes: Shapes, marker: Marker, now: number) => void} draw
 * @property {Edge} edge
 * @property {Piece} own
 * @property {Piece} beyond
 * @property {Slab} [slab] The one whose top is the pad, if the floor is not.
 */

const RANGE_METRES = 45;
/** @type {Point} */
const PAD_COLOR = [0.25, 1, 0.55];
/** @type {Point} */
const TELEPORT_COLOR = [0.7, 0.4, 1];
/** @type {Point} */
const BARRIER_COLOR = [0.3, 0.6, 1];
/** No more than this glows of one side of a pad. */
const LONG_RIM_METRES = 12;
const RAIL_HEIGHT = 1.05;
/** A barrier shows to one who is this near. */
const BARRIER_METRES = 1.3;
/** Along one edge, however long. */
const MOST_IN_A_ROW = 24;

export class Markers {
  /** @type {Marker[]} */
  #markers = [];

  /** @param {Pieces} pieces */
  constructor({ level, all }) {
    // A map that is lit by its own art has drawn its own fences, too.
    const hasRails = level.art.lamps;
    for (const edge of level.edges) {
      const own = all[edge.front];
      const beyond = all[edge.back];
      const marks = marksOn(edge, own, beyond);
      /** @param {Marker['draw']} draw */
      const add = (draw) => this.#markers.push({ draw, edge, own, beyond: beyond ?? own });
      const isRim = beyond?.owner !== own.owner;
      if (isRim && own.owner.pad) add(drawPad);
      for (const slab of level.slabsOf[edge.front]) {
        if (!slab.pad || level.slabsOf[edge.back]?.some((next) => isSamePad(slab, next))) continue;
        this.#markers.push({ draw: drawPad, edge, own, beyond: beyond ?? own, slab });
      }
      if (isRim && own.owner.teleport) add(drawTeleporter);
      if (beyond && marks.some((mark) => mark.teleport)) add(drawTeleporter);
      if (beyond && marks.some((mark) => mark.block) && !marks.some((mark) => mark.screen)) {
        if (edge.block) add(drawBarrier);
        if (hasRails) add(drawRails);
      }
    }
  }

  /** @type {(shapes: Shapes, now: number) => void} */
  draw(shapes, now) {
    const [x, , z] = shapes.camera.eye;
    for (const marker of this.#markers) {
      if (offsetFrom(marker.edge, x, z).squared < RANGE_METRES ** 2)
        marker.draw(shapes, marker, now);
    }
  }
}

/** @type {(a: Slab, b: Slab) => boolean} */
function isSamePad(a, b) {
  return a.top === b.top && String(a.pad) === String(b.pad);
}

/**
 * Its rim glows, and copies of the rim fly off the way that it throws.
 * @type {Marker['draw']}
 */
function drawPad(shapes, marker, now) {
  const [a, b] = stretchToShow(rimOf(marker, shapes.pieces), shapes.camera.eye);
  if (!a) return;
  const way = unit(/** @type {Point} */ ((marker.slab ?? marker.own.owner).pad));
  shapes.addLine(a, b, 0.14, PAD_COLOR);
  for (const phase of [0, 1 / 3, 2 / 3]) {
    const age = (now / 1200 + phase) % 1;
    const color = scale(PAD_COLOR, 0.8 * (1 - age));
    shapes.addLine(move(a, way, age * 1.6), move(b, way, age * 1.6), 0.08, color);
  }
}

/** @type {(marker: Marker, pieces: Pieces) => Point[]} */
function rimOf({ edge, own, slab }, { level }) {
  const above = 0.04;
  if (!slab) return endsOf(edge, [own], above);
  const { top } = level.view.slabPlanes(slab);
  /** @type {(x: number, z: number) => Point} */
  const end = (x, z) => [x, planeAt(top, x, z) + above, z];
  return [end(edge.ax, edge.az), end(edge.bx, edge.bz)];
}

/**
 * All of a short rim. Of a long one, the stretch that is near the eye, or no ends if none is.
 * @type {(ends: Point[], eye: Point) => Point[]}
 */
function stretchToShow([a, b], eye) {
  const metres = length(subtract(b, a));
  if (metres <= LONG_RIM_METRES) return [a, b];
  const toEye = subtract(eye, a);
  const nearest = dot(toEye, subtract(b, a)) / metres;
  const half = Math.sqrt((LONG_RIM_METRES / 2) ** 2 - dot(toEye, toEye) + nearest ** 2);
  const [from, to] = [Math.max(nearest - half, 0), Math.min(nearest + half, metres)];
  return from < to ? [mix(a, b, from / metres), mix(a, b, to / metres)] : [];
}

/**
 * A line on the floor, and a curtain of sparks that rise from it.
 * @type {Marker['draw']}
 */
function drawTeleporter(shapes, { edge, own, beyond }, now) {
  const [a, b] = endsOf(edge, own.owner.teleport ? [own] : [own, beyond], 0.04);
  shapes.addLine(a, b, 0.14, TELEPORT_COLOR);
  const sparks = countAlong(a, b, 0.25);
  for (let i = 0; i < sparks; i++) {
    const seed = hash(edge.ax * 7 + i, edge.az * 7);
    const age = (now / (1400 + 1200 * seed) + seed * 9) % 1;
    const spark = move(mix(a, b, (i + 0.5) / sparks), [0, 1, 0], age * 2);
    shapes.addLine(spark, move(spark, [0, 1, 0], 0.3), 0.035, scale(TELEPORT_COLOR, 1 - age));
  }
}

/**
 * One between the heights that the map gives, or else one on each floor that reaches the edge.
 * @type {Marker['draw']}
 */
function drawRails(shapes, { edge, own, beyond }) {
  const { ax, az, bx, bz, rail } = edge;
  const { floor, ceil } = openingAt(own, beyond, ax, az);
  if (rail && !edge.block) {
    const top = Math.min(rail[1], ceil);
    drawRail(shapes, [ax, top, az], [bx, top, bz], top - Math.max(rail[0], floor));
    return;
  }
  const height = Math.min(RAIL_HEIGHT, ceil - floor);
  const [a, b] = endsOf(edge, [own, beyond], height);
  drawRail(shapes, a, b, height);
  const { level } = shapes.pieces;
  for (const slab of level.slabsOf[own.index]) {
    const { top } = level.view.slabPlanes(slab);
    const [left, right] = [planeAt(top, ax, az) + height, planeAt(top, bx, bz) + height];
    const isFloor = slab.kind !== 'water' && left > a[1] && left < ceil;
    if (isFloor) drawRail(shapes, [ax, left, az], [bx, right, bz], height);
  }
}

/** @type {(shapes: Shapes, a: Point, b: Point, height: number) => void} Its top runs from a to b. */
function drawRail(shapes, a, b, height) {
  if (height <= 0) return;
  const middle = mix(a, b, 0.5);
  const yaw = Math.atan2(a[0] - b[0], a[2] - b[2]);
  const axes = axesOf(yaw, 0);
  const steel = {
    axes,
    color: scale(GUNMETAL, 2.2),
    light: shapes.light.at(middle),
    rounding: 0.8,
  };
  /** @type {Point} */
  const size = [0.06, 0.06, length(subtract(b, a))];
  const bar = { ...steel, size, axes: axesOf(yaw, Math.asin((b[1] - a[1]) / size[2])) };
  shapes.addBox({ ...bar, centre: middle });
  shapes.addBox({ ...bar, centre: move(middle, axes[1], -height / 2) });
  const gaps = countAlong(a, b, 1.2);
  for (let i = 0; i <= gaps; i++) {
    const centre = move(mix(a, b, i / gaps), axes[1], -height / 2);
    shapes.addBox({ ...steel, centre, size: [0.07, height, 0.07] });
  }
}

/**
 * A blocking edge is taller than any rail, so it shimmers before one who is about to meet it.
 * @type {Marker['draw']}
 */
function drawBarrier(shapes, { edge, own, beyond }) {
  const [x, y, z] = shapes.camera.eye;
  const offset = offsetFrom(edge, x, z);
  const strength = 1 - Math.sqrt(offset.squared) / BARRIER_METRES;
  const { floor, ceil } = openingAt(own, beyond, x - offset.x, z - offset.z);
  if (strength <= 0 || y <= floor || y >= ceil) return;
  shapes.addSprite({
    centre: [x - offset.x, y, z - offset.z],
    along: scale(unit([edge.bx - edge.ax, 0, edge.bz - edge.az]), 0.8),
    across: [0, 0.8, 0],
    color: scale(BARRIER_COLOR, 0.3 * strength),
  });
}

/**
 * An edge's corners, so many metres above the highest floor of some pieces.
 * @type {(edge: Edge, pieces: Piece[], above: number) => Point[]}
 */
function endsOf({ ax, az, bx, bz }, pieces, above) {
  /** @type {(x: number, z: number) => Point} */
  const end = (x, z) => [x, Math.max(...pieces.map((piece) => floorAt(piece, x, z))) + above, z];
  return [end(ax, az), end(bx, bz)];
}

/** @type {(own: Piece, beyond: Piece, x: number, z: number) => Heights} */
function openingAt(own, beyond, x, z) {
  return between(columnAt(own, x, z), columnAt(beyond, x, z));
}

/** @type {(a: Point, b: Point, gap: number) => number} */
function countAlong(a, b, gap) {
  return Math.min(Math.ceil(length(subtract(b, a)) / gap), MOST_IN_A_ROW);
}
