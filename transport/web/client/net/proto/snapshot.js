// The frame that says where the players are.

import { unpackPitch, unpackYaw } from './angle.js';
import { COMPACT_TYPE, decodeCompact } from './compact.js';

/** @import {Extras} from './extras.js' */

/**
 * Where a player is and how it moves. x, y and z are the feet, and vy is the upward speed.
 * @typedef {import('../../api.js').Body} Body
 */

/**
 * One entry of a snapshot. ack is the seq of the last input applied; 65535 before the first.
 * via is where its other steps since the host's last snapshot ended, oldest first.
 * @typedef {Body & {id: number, ack: number, via?: {x: number, y: number, z: number}[]}} Player
 */

/**
 * The players of a room at one tick. It may leave out anyone but its receiver.
 * In a compact one the receiver comes first, and is exact. The others have via, are rounded to
 * 1/256 m, and have only the low 8 bits of their ack.
 * @typedef {{tick: number, players: Player[], compact?: boolean, extras?: Extras}} Snapshot
 */

const SNAPSHOT_TYPE = 2;
const SNAPSHOT_HEAD = 4;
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

  const frame = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (frame.byteLength < SNAPSHOT_HEAD || frame.getUint8(0) !== SNAPSHOT_TYPE) return null;
  const count = frame.getUint8(3);
  if (frame.byteLength !== SNAPSHOT_HEAD + count * PLAYER_SIZE) return null;

  const players = [];
  for (let i = 0; i < count; i++)
    players.push(decodePlayer(frame, SNAPSHOT_HEAD + i * PLAYER_SIZE));
  return { tick: frame.getUint16(1), players };
}

/**
 * @param {DataView} frame
 * @param {number} start
 * @returns {Player}
 */
function decodePlayer(frame, start) {
  return {
    id: frame.getUint8(start),
    x: frame.getFloat32(start + 1),
    y: frame.getFloat32(start + 5),
    z: frame.getFloat32(start + 9),
    vy: frame.getFloat32(start + 13),
    yaw: unpackYaw(frame.getUint16(start + 17)),
    pitch: unpackPitch(frame.getInt16(start + 19)),
    ack: frame.getUint16(start + 21),
    ground: frame.getUint8(start + 23) !== 0,
  };
}
