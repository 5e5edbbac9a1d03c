// What a client is told of actors: the twin of Go's proto/actor.go.

import { BitReader, WIDTH_BITS } from '../proto/bits.js';

/** @import {Body, Shape} from '../../api.js' */

/** @typedef {Shape & {name: string}} Kind A name that actors share, and their usual shape. */

/**
 * All that a snapshot says of one actor. placings counts, modulo 4, the times that it has been put
 * somewhere else at a stroke. interval is the ticks to its next update, if it changes.
 * @typedef {Required<Body> & {id: number, slot: number, kind: string, solid: boolean, placings: number, look: number, interval: number}} Update
 */

/**
 * What one snapshot says of actors. One whose slot is present and has no update is waiting its turn.
 * With blocks, solid actors stop the receiver, and all that it could touch are in updates.
 * @typedef {{blocks: boolean, present: Uint8Array, updates: Update[]}} ActorList
 */

const SLOTS = 4096;
const UNITS = 32; // to a metre
const USUAL_ORIGIN = 7;
const YAW_BITS = 7;
const PLACING_BITS = 2;
const INTERVAL_BITS = 4;
const RADIUS_BITS = 10;
const HEIGHT_BITS = 13;
const INTERVALS = [2, 4, 6, 8, 10, 12, 14, 16, 20, 24, 28, 34, 40, 48, 56, 64];

/** @type {ActorList} */
const NONE = { blocks: false, present: new Uint8Array(), updates: [] };

/**
 * Leaves out the updates of kinds that it is not given, since a snapshot can overtake those. A record
 * that cannot be read has no actors.
 * @type {(record: number[], kinds: Kind[]) => ActorList}
 */
export function decodeActors(record, kinds) {
  const bits = new BitReader(Uint8Array.from(record));
  const blocks = bits.flag();
  const present = readPresent(bits);
  const updates = present && readUpdates(bits, present, kinds);
  return updates && !bits.short ? { blocks, present, updates } : NONE;
}

/**
 * Reads an exponential-Golomb code. One that is too long is Infinity.
 * @param {BitReader} bits
 */
function count(bits) {
  let width = 0;
  while (!bits.flag()) if (++width === 30) return Infinity;
  return 2 ** width + bits.read(width) - 1;
}

/** @param {BitReader} bits */
function readPresent(bits) {
  const present = new Uint8Array(SLOTS);
  for (let runs = count(bits), end = 0; runs > 0; runs--) {
    const start = end + count(bits);
    end = start + 1 + count(bits);
    if (bits.short || end > SLOTS) return null;
    present.fill(1, start, end);
  }
  return present;
}

/** @type {(bits: BitReader, present: Uint8Array, kinds: Kind[]) => Update[] | null} */
function readUpdates(bits, present, kinds) {
  /** @type {Update[]} */
  const updates = [];
  let left = count(bits);
  if (left === 0) return updates;
  const origin = bits.group(USUAL_ORIGIN, 3);
  const widths = origin.map(() => bits.read(WIDTH_BITS));
  for (let slot = -1; left > 0; left--) {
    slot += 1 + count(bits);
    if (bits.short || !present[slot]) return null;
    const interval = INTERVALS[bits.read(INTERVAL_BITS)];
    const id = count(bits) * SLOTS + slot;
    const kind = kinds[count(bits)];
    const [x, y, z] = origin.map((corner, axis) => corner + bits.read(widths[axis]) / UNITS);
    const yaw = bits.read(YAW_BITS) * ((2 * Math.PI) / 2 ** YAW_BITS);
    const [ground, solid] = [bits.flag(), bits.flag()];
    const [placings, look] = [bits.read(PLACING_BITS), count(bits)];
    const sized = bits.flag() ? readShape(bits) : kind;
    if (!kind) continue;
    const shape = { radius: sized.radius, height: sized.height, eye: sized.eye };
    const body = { x, y, z, vy: 0, yaw, pitch: 0, ground, shape };
    updates.push({ ...body, id, slot, kind: String(kind.name), solid, placings, look, interval });
  }
  return updates;
}

/** @type {(bits: BitReader) => Shape} */
function readShape(bits) {
  const [radius, height, eye] = [RADIUS_BITS, HEIGHT_BITS, HEIGHT_BITS].map(
    (width) => bits.read(width) / 100,
  );
  return { radius, height, eye };
}
