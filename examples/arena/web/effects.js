// What a shot leaves in the air for a moment: its beam, sparks and shards.

import { DARK, muzzleOf } from './props.js';
import { beside, distance, heading, lookingAt, mix } from './space.js';

/** @import {Point, Scene} from 'tinyfps' */
/** @import {Pose} from './space.js' */

/** @typedef {{from: Point, to: Point, color: string, born: number}} Beam */

/**
 * A shard, or with no size a spark. It lasts for life ms.
 * @typedef {{from: Point, speed: Point, size: number, color: string, born: number, life: number}} Piece
 */

/** @typedef {{count: number, force: number, size: number, color: string, life: number}} Burst */

const BEAM_MS = 900;
// A hidden tab draws no frame to clear them.
const MOST_BEAMS = 32;
const MOST_PIECES = 400;

export class Effects {
  /** @type {Beam[]} */
  #beams = [];
  /** @type {Piece[]} */
  #debris = [];

  /**
   * Takes the view if the camera is the shooter's.
   * @type {(eye: Point, to: Point, color: string, view?: Pose) => void}
   */
  shot(eye, to, color, view) {
    const from = view ? muzzleOf(view) : beside(lookingAt(eye, to), 0.3, -0.42, 0.7);
    const beam = { from, to, color, born: performance.now() };
    this.#beams = [...this.#beams, beam].slice(-MOST_BEAMS);
    this.#scatter(to, { count: 16, force: 6, size: 0, color, life: 500 });
  }

  /** @type {(at: Point, color: string) => void} */
  puff(at, color) {
    this.#scatter(at, { count: 14, force: 2.5, size: 0, color, life: 400 });
  }

  /** @type {(at: Point, color: string) => void} */
  shatter(at, color) {
    this.#scatter(at, { count: 22, force: 4.5, size: 0.24, color, life: 1100 });
    this.#scatter(at, { count: 10, force: 3.5, size: 0.22, color: DARK, life: 1100 });
    this.#scatter(at, { count: 24, force: 9, size: 0, color: '#ffd9a0', life: 600 });
  }

  clear() {
    this.#beams = [];
    this.#debris = [];
  }

  /** @param {Scene} scene */
  draw(scene) {
    this.#beams = this.#beams.filter(({ born }) => scene.now - born < BEAM_MS);
    this.#debris = this.#debris.filter(({ born, life }) => scene.now - born < life);
    for (const beam of this.#beams) drawBeam(scene, beam);
    for (const piece of this.#debris) drawPiece(scene, piece);
  }

  /** @type {(from: Point, burst: Burst) => void} */
  #scatter(from, { count, force, size, color, life }) {
    this.#debris = this.#debris.slice(-MOST_PIECES);
    for (let i = 0; i < count; i++) {
      const yaw = Math.random() * 2 * Math.PI;
      const pitch = Math.asin(Math.random() * 1.6 - 0.6);
      const [x, y, z] = heading(yaw, pitch, force * (0.3 + 0.7 * Math.random()));
      this.#debris.push({
        from,
        speed: [x, y + 1.5, z],
        size: size * (0.4 + Math.random()),
        color,
        born: performance.now(),
        life: life * (0.6 + 0.4 * Math.random()),
      });
    }
  }
}

/**
 * A line, and a coil round it that spreads as it fades.
 * @type {(scene: Scene, beam: Beam) => void}
 */
function drawBeam({ now, beam }, { from, to, color, born }) {
  const age = Math.max(now - born, 0) / BEAM_MS;
  const alpha = 1 - age;
  beam(from, to, color, { width: 0.03 + 0.07 * alpha, alpha: 1.3 * alpha });

  const pose = lookingAt(from, to);
  const coiled = Math.min(distance(from, to), 30);
  let last = from;
  for (let metres = 0; metres < coiled; metres += 0.1) {
    const radius = (0.07 + 0.2 * age) * Math.min(metres / 2, 1);
    const turn = 7 * metres - 4 * age;
    const next = beside(pose, radius * Math.cos(turn), radius * Math.sin(turn), metres);
    beam(last, next, color, { width: 0.03, alpha: 0.8 * alpha });
    last = next;
  }
}

/** @type {(scene: Scene, piece: Piece) => void} */
function drawPiece({ now, beam, box }, { from, speed: [vx, vy, vz], size, color, born, life }) {
  const seconds = Math.max(now - born, 0) / 1000;
  const left = 1 - (seconds * 1000) / life;
  const fallen = 5 * seconds * seconds;
  /** @type {Point} */
  const here = [from[0] + vx * seconds, from[1] + vy * seconds - fallen, from[2] + vz * seconds];
  if (size === 0) {
    beam(mix(from, here, 0.7), here, color, { width: 0.04, alpha: 1.5 * left });
    return;
  }
  const side = size * Math.sqrt(left);
  box(here, [side, side, side * 0.6], color, { yaw: vx * 3 * seconds, pitch: vz * 3 * seconds });
}
