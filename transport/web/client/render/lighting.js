// A level's light. It is baked into a texture, so that the shaders stay cheap.

import { packAtlas } from './atlas.js';
import { cornerShade, edgesAround, SHADOW_METRES } from './corners.js';
import { centreOf, pointOn, spanAt } from './faces.js';
import { GLOW, LAMP_REACH, Lamps, PANEL } from './lamps.js';
import { boundsOf, meets } from './pieces.js';
import { SKY } from './textures.js';
import { mix, move } from './vec.js';

/** @import {Point} from '../api.js' */
/** @import {Patch} from './atlas.js' */
/** @import {Face} from './faces.js' */
/** @import {Lamp} from './lamps.js' */
/** @import {Pieces} from './pieces.js' */

/** @type {Point} */
const AMBIENT = [0.11, 0.13, 0.21];
/** @type {Point} What takes its place under the sky. */
const DAYLIGHT = [1.15, 1.15, 1.2];
/** The texel that leaves a colour as it is; brighter ones add to it. */
export const NEUTRAL = 128;
/** Texels are lit this far off their face, and this far in from its rim, in metres. */
const LIFT = 0.02;
const INSET = 0.01;

export class Lighting {
  fogMetres = 40;
  #pieces;
  /** @type {Map<Face, Patch>} */
  #patches = new Map();

  /**
   * @param {Pieces} pieces
   * @param {Face[]} faces
   */
  constructor(pieces, faces) {
    this.#pieces = pieces;
    this.atlas = packAtlas(faces.filter((face) => face.paint.texture !== SKY));
    this.width = this.atlas.width;
    this.height = this.atlas.height;
    this.lamps = new Lamps(pieces, this.atlas.texelMetres * 6);
    /** The light map, as RGBA. */
    this.texels = new Uint8ClampedArray(this.width * this.height * 4);
    for (const patch of this.atlas.patches) {
      this.#patches.set(patch.face, patch);
      this.#fillFlat(patch);
    }
  }

  /** @type {(face: Face, x: number, y: number, z: number) => number[]} */
  placeOf(face, x, y, z) {
    const patch = this.#patches.get(face);
    if (!patch) return [0, 0];
    const { origin, across, up } = face;
    const right = (x - origin[0]) * across[0] + (z - origin[2]) * across[2];
    const rise = (x - origin[0]) * up[0] + (y - origin[1]) * up[1] + (z - origin[2]) * up[2];
    const column = (right / face.width) * (patch.columns - 1);
    const row = (rise / face.height) * (patch.rows - 1);
    return [(patch.left + column + 0.5) / this.width, (patch.top + row + 0.5) / this.height];
  }

  /**
   * The light at a point, as a factor on the colour of a face there, or else of a body.
   * @type {(point: Point, face?: Face) => Point}
   */
  at(point, face) {
    const { level } = this.#pieces;
    const piece = face?.piece ?? this.#pieces.at(point[0], point[2]);
    let lamplight = mix(AMBIENT, DAYLIGHT, this.#pieces.daylightAt(piece, point));
    let glow = 0;
    for (const lamp of this.lamps.near(point)) {
      const power = powerAt(lamp, point, face?.normal);
      if (power === 0) continue;
      // Pieces are convex, so only a slab stands between two points of one.
      const inSight = lamp.face.piece === piece && level.slabsOf[piece.index].length === 0;
      if (!inSight && level.hides(point, lamp.source)) continue;
      if (lamp.kind === GLOW) glow += power;
      else lamplight = move(lamplight, lamp.kind.color, power);
    }
    // A dark sector dims its lamps, but not its lava.
    const dimming = 0.06 + 0.94 * this.#pieces.lightAt(piece, point) ** 2;
    const heat = glow / (1 + glow / 6);
    /** @param {number} i */
    const channel = (i) => toneMap(lamplight[i] * dimming + GLOW.color[i] * heat);
    return [channel(0), channel(1), channel(2)];
  }

  /** Does the work in small pieces, so that a large map can be played meanwhile. */
  *bake() {
    for (const { face } of this.atlas.patches) {
      this.lamps.hangOn(face);
      yield;
    }
    for (const patch of this.#nearestSpawnFirst()) yield* this.#bakePatch(patch);
  }

  /**
   * Bakes again all that a sector has changed by moving: its faces, what it shades, and whatever
   * is lit across it.
   * @param {number[][]} corners
   * @param {Set<Face>} faces
   */
  *bakeAround(corners, faces) {
    this.lamps.follow(faces);
    const sector = boundsOf(corners, LIFT);
    const shaded = boundsOf(corners, SHADOW_METRES);
    const reach = boundsOf(corners, LAMP_REACH);
    const lamps = this.lamps.all.filter(({ source: [x, , z] }) => meets(reach, x, z, x, z));
    /** @param {Point} point */
    const mayChange = ([x, , z]) =>
      meets(shaded, x, z, x, z) ||
      lamps.some(({ source }) => {
        const inReach = (source[0] - x) ** 2 + (source[2] - z) ** 2 < LAMP_REACH ** 2;
        return inReach && meets(sector, x, z, source[0], source[2]);
      });
    for (const patch of this.atlas.patches) {
      const { face } = patch;
      const [x, , z] = face.origin;
      const span = face.width + (face.wall ? 0 : face.height);
      const tooFar =
        Math.max(reach.left - x, x - reach.right, reach.near - z, z - reach.far) > span;
      if (!tooFar) yield* this.#bakePatch(patch, faces.has(face) ? undefined : mayChange);
    }
  }

  /** Rings around the spawn cost far less than a sort, which a large map would feel. */
  #nearestSpawnFirst() {
    const [x, z] = this.#pieces.level.spawns[0] ?? [0, 0];
    /** @type {Patch[][]} */
    const rings = [];
    for (const patch of this.atlas.patches) {
      const centre = centreOf(patch.face);
      const ring = Math.floor(Math.hypot(centre[0] - x, centre[2] - z) / 4);
      rings[ring] ??= [];
      rings[ring].push(patch);
    }
    return rings.flat();
  }

  /**
   * @param {Patch} patch
   * @param {(point: Point) => boolean} [isWanted] Which of its texels, if not all.
   */
  *#bakePatch(patch, isWanted) {
    const { face, columns, rows } = patch;
    const pieces = this.#pieces;
    const surrounding = edgesAround(face.piece, pieces);
    const centre = move(centreOf(face), face.normal, LIFT);
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        const onFace = texelPoint(face, column / (columns - 1), row / (rows - 1));
        if (isWanted && !isWanted(onFace)) continue;
        const point = this.#inSector(face, onFace, centre);
        const edges = surrounding ?? pieces.level.near(point[0], point[2]);
        const shade = NEUTRAL * cornerShade(point, face, edges, pieces);
        const light = this.at(point, face);
        const texel = this.#indexOf(patch, column, row);
        for (let i = 0; i < 3; i++) this.texels[texel + i] = light[i] * shade;
      }
      yield;
    }
  }

  /**
   * A texel outside a slanted edge takes its light from just inside.
   * @type {(face: Face, point: Point, centre: Point) => Point}
   */
  #inSector({ piece }, point, centre) {
    for (let pull = 0.01; pull < 1; pull *= 1.6) {
      if (this.#pieces.at(point[0], point[2]) === piece) break;
      point = mix(point, centre, pull);
    }
    return point;
  }

  /**
   * Until it is baked, a face has its sector's light.
   * @param {Patch} patch
   */
  #fillFlat(patch) {
    const grey = 30 + 75 * patch.face.piece.plan.light;
    for (let row = 0; row < patch.rows; row++) {
      const start = this.#indexOf(patch, 0, row);
      this.texels.fill(grey, start, start + patch.columns * 4);
    }
  }

  /** @type {(patch: Patch, column: number, row: number) => number} */
  #indexOf({ left, top }, column, row) {
    return ((top + row) * this.width + left + column) * 4;
  }
}

/**
 * Where to measure the light for a place in a face's rectangle, given as two shares of it.
 * @type {(face: Face, across: number, up: number) => Point}
 */
function texelPoint(face, across, up) {
  /** @type {(share: number, metres: number) => number} */
  const inset = (share, metres) => INSET + share * (metres - 2 * INSET);
  const point = pointOn(face, inset(across, face.width), inset(up, face.height));
  // What a door, a lift or a slope hides of a wall has the light of the nearest part that shows.
  if (face.wall) {
    const { low, high } = spanAt(face, across);
    point[1] = Math.max(low + INSET, Math.min(point[1], high - INSET));
  }
  return move(point, face.normal, LIFT);
}

/**
 * What a lamp gives a point if nothing is in the way. A body has no normal: it faces every way.
 * @type {(lamp: Lamp, point: Point, normal?: Point) => number}
 */
function powerAt({ kind, source }, point, normal) {
  // This runs for every lamp and texel, so it makes no arrays.
  const x = source[0] - point[0];
  const y = source[1] - point[1];
  const z = source[2] - point[2];
  const squared = x * x + y * y + z * z + 1e-6;
  const fade = 1 - squared / (LAMP_REACH * LAMP_REACH);
  if (fade <= 0) return 0;
  const facing = normal
    ? (x * normal[0] + y * normal[1] + z * normal[2]) / Math.sqrt(squared)
    : 0.6;
  if (facing <= 0) return 0;
  const below = y > 0 ? (y * y) / squared : 0;
  const beam = kind === PANEL ? 0.1 + below * below : 1; // a panel shines mostly down
  return (kind.power * beam * (0.25 + 0.75 * facing) * fade) / (squared + 1.2);
}

/**
 * Brings any amount of light into the range of the light map.
 * @param {number} light
 */
function toneMap(light) {
  return (light / (1 + light / 4)) ** 0.58;
}
