// The compact snapshot, which docs/reference/protocol.md gives to the bit.

import { unpackPitch, unpackYaw } from './angle.js';
import { BitReader, WIDTH_BITS } from './bits.js';
import { ByteReader } from './bytes.js';
import { decodeExtras } from './extras.js';
import { TICK_RATE } from './proto.js';

/** @import {Player, Snapshot} from './snapshot.js' */

/**
 * The space in which a frame's players are: by axis, its origin in whole metres and the width of a
 * coordinate.
 * @typedef {{origin: number[], widths: number[]}} Box
 */

export const COMPACT_TYPE = 3;

const PLACE_UNITS = 256; // to a metre
const SPEED_UNITS = PLACE_UNITS / TICK_RATE; // an upward speed is in place units a step
const YAW_BITS = 10; // for a whole turn
const PITCH_BITS = 8; // for half a turn
const VIA_BITS = 3;

// The usual widths of groups, which fit the stock game's speeds.
const USUAL_ORIGIN = 7;
const USUAL_SPEED = 6;
const USUAL_STRIDE = 6; // a step's length on the plan
const USUAL_CHANGE = 3; // how much a step differs from the next

/**
 * @param {Uint8Array} frame
 * @returns {Snapshot | null} null if it ends in the middle of a player or a record.
 */
export function decodeCompact(frame) {
  const bits = new BitReader(frame.subarray(1));
  const tick = bits.read(16);
  const others = bits.read(8);
  const idBits = 1 + bits.read(3);
  const players = bits.flag() ? [readOwn(bits, idBits)] : [];
  if (others > 0) {
    const box = readBox(bits);
    for (let i = 0; i < others && !bits.short; i++) players.push(readOther(bits, idBits, box));
  }
  const extras = bits.short ? null : decodeExtras(bits.rest);
  if (extras) applyLooks(players, extras.looks);
  return extras && { tick, players, compact: true, extras };
}

/**
 * @param {BitReader} bits
 * @param {number} idBits
 * @returns {Player}
 */
function readOwn(bits, idBits) {
  return {
    id: bits.read(idBits),
    ack: bits.read(16),
    x: bits.float(),
    y: bits.float(),
    z: bits.float(),
    yaw: unpackYaw(bits.read(16)),
    pitch: unpackPitch(bits.signed(16)),
    ground: bits.flag(),
    vy: bits.flag() ? bits.float() : 0,
  };
}

/**
 * @param {BitReader} bits
 * @returns {Box}
 */
function readBox(bits) {
  const origin = bits.group(USUAL_ORIGIN, 3);
  return { origin, widths: origin.map(() => bits.read(WIDTH_BITS)) };
}

/**
 * @param {BitReader} bits
 * @param {number} idBits
 * @param {Box} box
 * @returns {Player}
 */
function readOther(bits, idBits, { origin, widths }) {
  const id = bits.read(idBits);
  const ack = bits.read(8);
  const cell = origin.map((metres, axis) => metres * PLACE_UNITS + bits.read(widths[axis]));
  const yaw = bits.read(YAW_BITS) * ((2 * Math.PI) / 2 ** YAW_BITS);
  const pitch = bits.signed(PITCH_BITS) * (Math.PI / 2 ** PITCH_BITS);
  const ground = bits.flag();
  const [rise] = ground ? [0] : bits.group(USUAL_SPEED, 1);
  const via = readVia(bits, cell, rise, ground);
  return { id, ack, ...toMetres(cell), vy: rise / SPEED_UNITS, yaw, pitch, ground, via };
}

/**
 * The steps come newest first, each as its difference from the one before.
 * @param {BitReader} bits
 * @param {number[]} cell Where the last step ended.
 * @param {number} rise What the player's upward speed would add in a step.
 * @param {boolean} ground
 */
function readVia(bits, cell, rise, ground) {
  const count = bits.read(VIA_BITS);
  const via = [];
  let at = cell;
  let stride = [0, rise, 0];
  for (let n = 0; n < count; n++) {
    const [x, z] = bits.group(n === 0 ? USUAL_STRIDE : USUAL_CHANGE, 2);
    const [y] = bits.group(ground ? 0 : USUAL_CHANGE, 1);
    stride = [stride[0] + x, stride[1] + y, stride[2] + z];
    at = [at[0] - stride[0], at[1] - stride[1], at[2] - stride[2]];
    via.unshift(toMetres(at));
  }
  return via;
}

/** @param {number[]} cell */
function toMetres([x, y, z]) {
  return { x: x / PLACE_UNITS, y: y / PLACE_UNITS, z: z / PLACE_UNITS };
}

/**
 * Gives the players of a snapshot their shapes and their public gear, as far as those are whole.
 * @param {Player[]} players
 * @param {number[]} looks
 */
function applyLooks(players, looks) {
  for (const bytes = new ByteReader(looks); !bytes.done;) {
    const id = bytes.read(8);
    const more = [bytes.zigzag(), bytes.zigzag(), bytes.zigzag()]; // centimetres
    const gear = bytes.take(bytes.unsigned());
    const player = players.find((each) => each.id === id);
    if (bytes.short || !player) continue;
    player.gear = gear;
    if (more.some(Boolean)) {
      const [radius, height, eye] = [40, 180, 160].map((usual, i) => (usual + more[i]) / 100);
      player.shape = { radius, height, eye };
    }
  }
}
