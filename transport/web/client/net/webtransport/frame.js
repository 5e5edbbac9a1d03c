// WebSocket's frames, which a link carries: RFC 6455, section 5.2.

import { concat } from '../proto/bits.js';

export const TEXT = 1;
export const BINARY = 2;
export const CLOSE = 8;
export const PING = 9;
export const PONG = 10;

// Of the first byte.
const FINAL = 0x80;
const FENCE = 0x40;
const OPCODE = 0x0f;
// Of the second. The sizes say that the length follows, in so many bits.
const MASKED = 0x80;
const SIZE_16 = 126;
const SIZE_64 = 127;
const MASK_BYTES = 4;

/**
 * @typedef {object} Frame
 * @property {number} opcode
 * @property {boolean} final Whether it ends its message.
 * @property {boolean} fence Whether it begins a message that no snapshot may pass.
 * @property {Uint8Array} payload
 * @property {number} size With its header.
 */

/**
 * Makes a client's frame. Its mask is zero, since QUIC hides the bytes anyway.
 * @type {(opcode: number, payload: Uint8Array) => Uint8Array}
 */
export function makeFrame(opcode, payload) {
  const { length } = payload;
  let size = [MASKED | length];
  if (length >= SIZE_16) size = [MASKED | SIZE_16, length >> 8, length];
  if (length > 0xffff) {
    size = [MASKED | SIZE_64, 0, 0, 0, 0, length >> 24, length >> 16, length >> 8, length];
  }
  return concat([Uint8Array.of(FINAL | opcode, ...size), new Uint8Array(MASK_BYTES), payload]);
}

/**
 * Reads the server's frame at the start of bytes, if it is whole.
 * @param {Uint8Array} bytes
 * @returns {Frame | undefined}
 */
export function parseFrame(bytes) {
  const [first, second] = bytes;
  let start = 2;
  if (second === SIZE_16) start += 2;
  if (second === SIZE_64) start += 8;
  if (bytes.length < start) return undefined;
  const length = start === 2 ? second : bytes.subarray(2, start).reduce((n, b) => n * 256 + b, 0);
  const size = start + length;
  if (bytes.length < size) return undefined;
  return {
    opcode: first & OPCODE,
    final: Boolean(first & FINAL),
    fence: Boolean(first & FENCE),
    payload: bytes.subarray(start, size),
    size,
  };
}
