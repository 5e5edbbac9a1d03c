// A level's light. It is baked into a texture, so that the shaders stay cheap.

import { cornerShade } from './corners.js';
import { pointOn } from './faces.js';
import { GLOW, LAMP_REACH, Lamps, PANEL } from './lamps.js';
import { mix, move } from './vec.js';

/** @import {Point} from '../api.js' */
/** @import {Level} from '../net/level/level.js' */
/** @import {Atlas, Patch} from './atlas.js' */
/** @import {Face} from './faces.js' */
/** @import {Lamp} from './lamps.js' */

/** @type {Point} */
const AMBIENT = [0.11, 0.13, 0.21];
/** The texel that leaves a colour as it is; brighter ones add to it. */
const NEUTRAL = 128;
/** Texels are lit this far off their face, and this far in from its rim, in metres. */
const LIFT = 0.02;
const INSET = 0.01;
/** A sector with more edges than this is too slow to search for corners. */
const MANY_EDGES = 64;

export class Lighting {
  /**
   * @param {Level} level
   * @param {Atlas} atlas
   */
  constructor(level, atlas) {
    this.level = level;
    this.atlas = atlas;
    this.lamps = new Lamps(level, atlas.texelMetres * 6);
    /** The light map, as RGBA. */
    this.texels = new Uint8ClampedArray(atlas.width * atlas.height * 4);
    for (const patch of atlas.patches) this.#fillFlat(patch);
  }

  /**
   * The light at a point, as a factor on the colour of a face there, or else of a body.
   * @type {(point: Point, face?: Face) => Point}
   */
  at(point, face) {
    const { level } = this;
    const sector = face?.sector ?? level.sectorAt(point[0], point[2]);
    let lamplight = AMBIENT;
    let glow = 0;
    for (const lamp of this.lamps.near(point)) {
      const power = powerAt(lamp, point, face?.normal);
      if (power === 0) continue;
      // Sectors are convex, so nothing stands between two points of one.
      if (lamp.face.sector !== sector && level.blocked(point, lamp.source)) continue;
      if (lamp.kind === GLOW) glow += power;
      else lamplight = move(lamplight, lamp.kind.color, power);
    }
    // A dark sector dims its lamps, but not its lava.
    const dimming = 0.06 + 0.94 * (level.sectors[sector]?.light ?? 1) ** 2;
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

  #nearestSpawnFirst() {
    const [x, z] = this.level.spawns[0] ?? [0, 0];
    /** @param {Patch} patch */
    const away = ({ face }) => (face.centre[0] - x) ** 2 + (face.centre[2] - z) ** 2;
    return [...this.atlas.patches].sort((a, b) => away(a) - away(b));
  }

  /** @param {Patch} patch */
  *#bakePatch(patch) {
    const { face, columns, rows } = patch;
    const sector = this.level.sectors[face.sector];
    const surrounding = this.#edgesAround(face.sector);
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        const point = this.#samplePoint(face, column / (columns - 1), row / (rows - 1));
        const edges = surrounding ?? this.level.near(point[0], point[2]);
        const shade = NEUTRAL * cornerShade(point, face, sector, edges);
        const light = this.at(point, face);
        const texel = this.#indexOf(patch, column, row);
        for (let i = 0; i < 3; i++) this.texels[texel + i] = light[i] * shade;
      }
      yield;
    }
  }

  /**
   * The edges of a sector and of its neighbours, or null if they are too many.
   * @param {number} sector
   */
  #edgesAround(sector) {
    const { edgesBySector } = this.level;
    const own = edgesBySector[sector];
    if (own.length >= MANY_EDGES) return null;
    const neighbours = own.map((edge) => edgesBySector[edge.back] ?? []);
    return own.concat(...neighbours.filter((edges) => edges.length < MANY_EDGES));
  }

  /**
   * Where to measure the light for a place in a face's rectangle, given as two shares of it.
   * @type {(face: Face, across: number, up: number) => Point}
   */
  #samplePoint(face, across, up) {
    /** @type {(share: number, metres: number) => number} */
    const inset = (share, metres) => INSET + share * (metres - 2 * INSET);
    const onFace = pointOn(face, inset(across, face.width), inset(up, face.height));
    const centre = move(face.centre, face.normal, LIFT);
    let point = move(onFace, face.normal, LIFT);
    // A texel outside a slanted edge takes its light from just inside.
    for (let pull = 0.01; pull < 1; pull *= 1.6) {
      if (this.level.sectorAt(point[0], point[2]) === face.sector) break;
      point = mix(point, centre, pull);
    }
    return point;
  }

  /**
   * Until it is baked, a face has its sector's light.
   * @param {Patch} patch
   */
  #fillFlat(patch) {
    const grey = 30 + 75 * this.level.sectors[patch.face.sector].light;
    for (let row = 0; row < patch.rows; row++) {
      const start = this.#indexOf(patch, 0, row);
      this.texels.fill(grey, start, start + patch.columns * 4);
    }
  }

  /** @type {(patch: Patch, column: number, row: number) => number} */
  #indexOf({ left, top }, column, row) {
    return ((top + row) * this.atlas.width + left + column) * 4;
  }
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
