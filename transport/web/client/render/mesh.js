// A level's triangles, in one batch for each texture. Doors and lifts rewrite their own vertices.

import { centreOf, heightOn } from './faces.js';
import { columnAt } from './pieces.js';
import { heightsOn, lowOf } from './strips.js';
import { TRIM } from './textures.js';
import { SCREEN } from './walls.js';

/** @import {Face} from './faces.js' */
/** @import {Veil} from './relief/slabs.js' */
/** @import {Light} from './scenery.js' */
/** @import {Strip} from './strips.js' */

/**
 * A run of the indices. A screen is one image tall, and has gaps where that is clear. A veil is how
 * a slab is seen through.
 * @typedef {{texture: number, screen: boolean, veil?: Veil, first: number, count: number}} Batch
 */

/** A position, the metres right and up on the texture, and a place on the light map. */
export const VERTEX_SIZE = 7;
/** The trim's blocks are twice as high as the trim, and one course of them fills it. */
const TRIM_STRETCH = 2;

export class LevelMesh {
  /** @type {Batch[]} */
  batches = [];
  #light;
  /** @type {Map<Strip, number>} Where the vertices start of each strip that a mover can change. */
  #starts = new Map();
  /** @type {Map<Face, Strip[]>} The strips that change with each face that moves. */
  #followers = new Map();
  /** The float that is written next. */
  #cursor = 0;

  /**
   * @param {Strip[]} all
   * @param {Light} light
   */
  constructor(all, light) {
    this.#light = light;
    this.vertices = new Float32Array(all.length * 4 * VERTEX_SIZE);
    /** @type {number[]} */
    const indices = [];
    for (const strips of byTexture(all)) {
      const first = indices.length;
      for (const strip of strips) {
        this.#watch(strip);
        this.#write(strip, indices);
      }
      const [{ texture, face }] = strips;
      const screen = face.wall?.part === SCREEN;
      this.batches.push({
        texture,
        screen,
        veil: face.slab?.veil,
        first,
        count: indices.length - first,
      });
    }
    this.vertices = this.vertices.slice(0, this.#cursor);
    this.indices = new Uint32Array(indices);
  }

  /**
   * Rewrites the vertices around faces that have moved, and returns the runs of floats that changed.
   * @param {Iterable<Face>} faces
   * @returns {{start: number, end: number}[]}
   */
  follow(faces) {
    const strips = new Set([...faces].flatMap((face) => this.#followers.get(face) ?? []));
    return [...strips].map((strip) => {
      const start = this.#starts.get(strip) ?? 0;
      this.#cursor = start;
      this.#write(strip, []);
      return { start, end: this.#cursor };
    });
  }

  /** @param {Strip} strip */
  #watch(strip) {
    for (const neighbours of [strip.left ?? [{ strip }], strip.right ?? []]) {
      for (const neighbour of neighbours) {
        const { face } = neighbour.strip;
        if (!face.moves) continue;
        this.#starts.set(strip, this.#cursor);
        if (!this.#followers.has(face)) this.#followers.set(face, []);
        this.#followers.get(face)?.push(strip);
      }
    }
  }

  /** @type {(strip: Strip, indices: number[]) => void} */
  #write(strip, indices) {
    const { face } = strip;
    if (face.wall) this.#writeWall(strip, face.wall, indices);
    else this.#writeFlat(face, indices);
  }

  /** @type {(strip: Strip, wall: NonNullable<Face['wall']>, indices: number[]) => void} */
  #writeWall(strip, { edge, part, beyond }, indices) {
    const { face } = strip;
    const isTrim = strip.texture === TRIM;
    /** @type {(end: number, x: number, z: number) => number} Returns its first vertex. */
    const writeSide = (end, x, z) => {
      const slide = part.slide?.(columnAt(beyond, x, z)) ?? 0;
      const bottom = isTrim ? lowOf(strip, end) : face.paint.bottom + slide;
      const first = this.#cursor / VERTEX_SIZE;
      const right = x * face.across[0] + z * face.across[2] - face.paint.left;
      for (const y of heightsOn(strip, end)) {
        this.#writeVertex(face, x, y, z, right, (y - bottom) * (isTrim ? TRIM_STRETCH : 1));
      }
      return first;
    };
    const left = writeSide(0, edge.ax, edge.az);
    const right = writeSide(1, edge.bx, edge.bz);
    const end = this.#cursor / VERTEX_SIZE;
    // The left side fans out from the lower right corner, and the right from the upper left.
    for (let i = left + 1; i < right; i++) indices.push(i - 1, right, i);
    for (let i = right + 1; i < end; i++) indices.push(i - 1, i, right - 1);
  }

  /** @type {(face: Face, indices: number[]) => void} */
  #writeFlat(face, indices) {
    const { pts = [] } = face;
    const first = this.#cursor / VERTEX_SIZE;
    let corners = pts;
    if (pts.length > 4 || pts !== face.piece.plan.pts) {
      // A fan from a corner would leave cracks where other corners are in line with it.
      const [x, , z] = centreOf(face);
      corners = [[x, z], ...pts, pts[0]];
    }
    corners.forEach(([x, z], i) => {
      this.#writeVertex(face, x, heightOn(face, x, z), z, x, -z);
      if (i < 2) return;
      if (face.kind === 'floor') indices.push(first, first + i, first + i - 1);
      else indices.push(first, first + i - 1, first + i);
    });
  }

  /** @type {(face: Face, x: number, y: number, z: number, right: number, up: number) => void} */
  #writeVertex(face, x, y, z, right, up) {
    if (this.#cursor === this.vertices.length) {
      const larger = new Float32Array(this.vertices.length * 2);
      larger.set(this.vertices);
      this.vertices = larger;
    }
    const { vertices } = this;
    const [column, row] = this.#light.placeOf(face, x, y, z);
    vertices[this.#cursor++] = x;
    vertices[this.#cursor++] = y;
    vertices[this.#cursor++] = z;
    vertices[this.#cursor++] = right;
    vertices[this.#cursor++] = up;
    vertices[this.#cursor++] = column;
    vertices[this.#cursor++] = row;
  }
}

/**
 * Groups the strips that can be drawn together.
 * @param {Strip[]} strips
 */
function byTexture(strips) {
  /** @type {Map<number | string, Strip[]>} */
  const groups = new Map();
  for (const strip of strips) {
    const { wall, slab } = strip.face;
    const number = strip.texture * 2 + (wall?.part === SCREEN ? 1 : 0);
    const key = slab?.veil ? `${number} ${slab.veil.kind} ${slab.veil.alpha}` : number;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push(strip);
  }
  return groups.values();
}
