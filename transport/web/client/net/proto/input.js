// The frame that asks the host to move its sender by one step.

import { packPitch, packYaw, unpackPitch, unpackYaw } from './angle.js';
import { wrap } from './proto.js';

/**
 * @typedef {object} Input
 * @property {number} seq Echoed as the player's ack.
 * @property {number} keys The bits below, for the keys that are held.
 * @property {number} yaw At yaw a the player faces (-sin a, -cos a) in (x, z).
 * @property {number} pitch Positive looks up.
 */

export const FORWARD = 1;
export const BACK = 2;
export const LEFT = 4;
export const RIGHT = 8;
export const JUMP = 16;
/** Does nothing unless the player's motion has a sprint. */
export const SPRINT = 32;
/** The host carries these to its game. They move nobody, but for the first as the sprint. */
export const SPARE_BITS = [32, 64, 128];

const INPUT_TYPE = 1;
const INPUT_SIZE = 8;

/**
 * The input as the host will decode it, which is what a client must predict with.
 * @param {Input} input
 * @returns {Input}
 */
export function roundInput({ seq, keys, yaw, pitch }) {
  return {
    seq: wrap(seq),
    keys: keys & 0xff,
    yaw: unpackYaw(packYaw(yaw)),
    pitch: unpackPitch(packPitch(pitch)),
  };
}

/**
 * @param {Input} input
 * @returns {ArrayBuffer}
 */
export function encodeInput({ seq, keys, yaw, pitch }) {
  const frame = new DataView(new ArrayBuffer(INPUT_SIZE));
  frame.setUint8(0, INPUT_TYPE);
  frame.setUint16(1, seq);
  frame.setUint8(3, keys);
  frame.setUint16(4, packYaw(yaw));
  frame.setInt16(6, packPitch(pitch));
  return frame.buffer;
}
