// The wire's clock. This folder is the twin of Go's package proto, for what a client needs.
// Go's X.Append is encodeX here, and X.Decode is decodeX.

/** The number of ticks, and of a player's steps, in a second. */
export const TICK_RATE = 60;
export const TICK_MS = 1000 / TICK_RATE;

/**
 * Reduces a count to the 16 bits that ticks and sequence numbers have.
 * @param {number} count
 */
export function wrap(count) {
  return count & 0xffff;
}

/**
 * How far a is ahead of b on the circle of 16-bit numbers, from -32768 to 32767.
 * @param {number} a
 * @param {number} b
 */
export function diff(a, b) {
  return ((a - b) << 16) >> 16;
}
