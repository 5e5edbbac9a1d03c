// Movers and motions as snapshots carry them, which docs/reference/protocol.md gives to the bit: the twin of
// the readers in Go's level/internal/geom/wire.go and motion.go.

import { ByteReader } from '../proto/bytes.js';
import { still } from './course.js';
import { ends } from './movers.js';

/** @import {Motion} from '../../api.js' */
/** @import {Course} from './course.js' */
/** @import {Movers} from './movers.js' */

const PLANES = /** @type {const} */ (['floor', 'ceil']);
const LOCKED_BIT = 1 << PLANES.length;
const MOTION_KEYS = /** @type {const} */ ([
  'run',
  'sprint',
  'jump',
  'gravity',
  'step',
  'friction',
  'drag',
]);
/** No height, speed or field of a motion is larger. */
const MOST = 32000;
const MOST_OF_A_MOTION = 200;

/**
 * Replaces the state of the movers by a snapshot's, whose tick becomes tick 0. If the bytes
 * cannot be read, everything is at rest.
 * @type {(movers: Movers, bytes: number[]) => void}
 */
export function readMovers(movers, bytes) {
  movers.moved.clear();
  const reader = new MoverReader(bytes);
  while (!reader.done && !reader.failed) {
    const mover = movers.level.movers[reader.unsigned()];
    const flags = reader.read(8);
    reader.failed ||= !mover;
    if (reader.failed) break;
    movers.change(mover, { locked: (flags & LOCKED_BIT) !== 0 });
    PLANES.forEach((plane, bit) => {
      if (flags & (1 << bit)) movers.change(mover, { [plane]: reader.course(ends(mover, plane)) });
    });
  }
  if (reader.failed || reader.short) movers.moved.clear();
}

/**
 * A level's motion with a snapshot's changes, or without them if they cannot be read.
 * @type {(usual: Motion, bytes: number[]) => Motion}
 */
export function readMotion(usual, bytes) {
  const reader = new ByteReader(bytes);
  const mask = reader.read(8);
  const motion = { ...usual };
  MOTION_KEYS.forEach((key, bit) => {
    if (mask & (1 << bit)) motion[key] = reader.float();
  });
  const inRange = MOTION_KEYS.every((key) => motion[key] >= 0 && motion[key] <= MOST_OF_A_MOTION);
  return reader.done && !reader.short && inRange ? motion : usual;
}

class MoverReader extends ByteReader {
  /** Whether it has read a mover or a number that cannot be. */
  failed = false;

  /** @type {(usual: {rest: number, far: number, speed: number}) => Course} */
  course({ rest, far, speed }) {
    const codes = this.unsigned();
    const from = this.#number(codes, rest, far);
    const firstSpeed = this.#number(codes >> 2, 0, speed);
    if (firstSpeed === 0) return still(from);
    const firstTo = this.#number(codes >> 4, rest, far);
    const secondSpeed = this.#number(codes >> 6, firstSpeed, speed);
    const secondTo = this.#number(codes >> 8, rest, far);
    return {
      from,
      first: { start: this.zigzag(), to: firstTo, speed: firstSpeed },
      second: { start: this.zigzag(), to: secondTo, speed: secondSpeed },
    };
  }

  /**
   * One of two likely numbers, or else the next in full.
   * @type {(code: number, zero: number, one: number) => number}
   */
  #number(code, zero, one) {
    if ((code & 2) === 0) return code & 1 ? one : zero;
    const value = this.double();
    this.failed ||= !(Math.abs(value) <= MOST);
    return value;
  }
}
