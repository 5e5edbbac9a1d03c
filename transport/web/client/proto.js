// The binary frames, as in Go's package proto.

/** @import {Input, Snapshot} from './types.js' */

export const FORWARD = 1, BACK = 2, LEFT = 4, RIGHT = 8, JUMP = 16;
export const TICK_MS = 1000 / 60;

const YAW = 65536 / (2 * Math.PI), PITCH = 10000;

/** How far a is ahead of b on the 16-bit circle. @param {number} a @param {number} b */
export const diff = (a, b) => ((a - b) << 16) >> 16;

/** @param {number} yaw */
const packYaw = (yaw) => Math.round(yaw * YAW) & 0xffff;
/** @param {number} pitch */
const packPitch = (pitch) => Math.round(Math.max(-32768, Math.min(pitch * PITCH, 32767))) | 0;

/** The input as the host will decode it. @param {Input} input @returns {Input} */
export function roundInput({ seq, keys, yaw, pitch }) {
  return { seq: seq & 0xffff, keys: keys & 0xff, yaw: packYaw(yaw) / YAW, pitch: packPitch(pitch) / PITCH };
}

/** @param {Input} input @returns {ArrayBuffer} */
export function encodeInput({ seq, keys, yaw, pitch }) {
  const view = new DataView(new ArrayBuffer(8));
  view.setUint8(0, 1);
  view.setUint16(1, seq);
  view.setUint8(3, keys);
  view.setUint16(4, packYaw(yaw));
  view.setInt16(6, packPitch(pitch));
  return view.buffer;
}

/** @param {ArrayBuffer | ArrayBufferView} frame @returns {Snapshot | null} null for any other frame */
export function decodeSnapshot(frame) {
  const view = ArrayBuffer.isView(frame) ? new DataView(frame.buffer, frame.byteOffset, frame.byteLength) : new DataView(frame);
  const size = view.byteLength;
  if (size < 4 || view.getUint8(0) !== 2 || size !== 4 + 24 * view.getUint8(3)) return null;
  const players = [];
  for (let at = 4; at < size; at += 24) {
    players.push({
      id: view.getUint8(at),
      x: view.getFloat32(at + 1),
      y: view.getFloat32(at + 5),
      z: view.getFloat32(at + 9),
      vy: view.getFloat32(at + 13),
      yaw: view.getUint16(at + 17) / YAW,
      pitch: view.getInt16(at + 19) / PITCH,
      ack: view.getUint16(at + 21),
      ground: view.getUint8(at + 23) !== 0,
    });
  }
  return { tick: view.getUint16(1), players };
}
