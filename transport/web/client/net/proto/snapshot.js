// The frame that says where the players are.

import { unpackPitch, unpackYaw } from './angle.js';
import { BitReader } from './bits.js';
import { COMPACT_TYPE, decodeCompact } from './compact.js';

/** @import {Body} from '../../api.js' */
/** @import {Extras} from './extras.js' */

/**
 * One entry of a snapshot. ack is the seq of the last input applied; 65535 before the first.
 * via is where its other steps since the host's last snapshot ended, oldest first.
 * gear has its public fields of a game's rules, encoded.
 * @typedef {Body & {id: number, ack: number, gear?: Uint8Array, via?: {x: number, y: number, z: number}[]}} Player
 */

/**
 * The players of a room at one tick. It may leave out anyone but its receiver.
 * In a compact one the receiver comes first, and is exact. The others have via, are rounded to
 * 1/256 m, and have only the low 8 bits of their ack.
 * @typedef {{tick: number, players: Player[], compact?: boolean, extras?: Extras}} Snapshot
 */

const SNAPSHOT_TYPE = 2;
const PLAYER_SIZE = 24;

/** @param {ArrayBuffer | ArrayBufferView} data A binary frame, as a socket may give it. */
export function bytesOf(data) {
  if (!ArrayBuffer.isView(data)) return new Uint8Array(data);
  return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
}

/**
 * @param {ArrayBuffer | ArrayBufferView} data
 * @returns {Snapshot | null} null for any other frame.
 */
export function decodeSnapshot(data) {
  const bytes = bytesOf(data);
  if (bytes[0] === COMPACT_TYPE) return decodeCompact(bytes);
  if (bytes[0] !== SNAPSHOT_TYPE) return null;

  const bits = new BitReader(bytes.subarray(1));
  const tick = bits.read(16);
  const count = bits.read(8);
  if (bits.short || bits.rest.length !== count * PLAYER_SIZE) return null;
  return { tick, players: Array.from({ length: count }, () => readPlayer(bits)) };
}

/** @type {(bits: BitReader) => Player} */
function readPlayer(bits) {
  return {
    id: bits.read(8),
    x: bits.float(),
    y: bits.float(),
    z: bits.float(),
    vy: bits.float(),
    yaw: unpackYaw(bits.read(16)),
    pitch: unpackPitch(bits.signed(16)),
    ack: bits.read(16),
    ground: bits.read(8) !== 0,
  };
}
