// The frame that asks the host to move its sender by one step: the twin of Go's proto/input.go.

import { packPitch, packYaw, unpackPitch, unpackYaw } from './angle.js';
import { wrap } from './proto.js';

/** @import {Seen} from '../../api.js' */

/**
 * @typedef {object} Input
 * @property {number} seq Echoed as the player's ack.
 * @property {number} keys The bits below and a game's buttons, for those that are held.
 * @property {number} yaw At yaw a the player faces (-sin a, -cos a) in (x, z).
 * @property {number} pitch Positive looks up.
 * @property {number[]} [tilt] How far a stick is pushed in the directions that keys has: forward or
 *   back, and then sideways, from 0 to 255. It is never all zero.
 * @property {Seen[]} [seen] What was drawn as this step emitted an event.
 * @property {Seen[]} [actors] The same for actors.
 * @property {number} [among] The tick of the snapshot among whose solid bodies it was predicted.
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
/** The first of the 24 bits for the buttons of a game's rules. */
export const BUTTON = 256;

const INPUT_TYPE = 1;
const LONG_INPUT_TYPE = 4;
const HAS_BUTTONS = 1;
const HAS_TILT = 2;
const HAS_AIM = 4;
const HAS_ACTORS = 8;
const HAS_AMONG = 16;

const FULL_TILT = 255;
const MAX_SEEN = 16;
const FRAC_UNITS = 8192;
const BACK_UNITS = 256;

/**
 * Which way the player wants to go, by keys or by stick. Its length is at most 1.
 * @param {Pick<Input, 'keys' | 'tilt'>} input
 */
export function direction({ keys, tilt }) {
  let forward = (keys & FORWARD ? 1 : 0) - (keys & BACK ? 1 : 0);
  let right = (keys & RIGHT ? 1 : 0) - (keys & LEFT ? 1 : 0);
  if (tilt) {
    forward = (forward * tilt[0]) / FULL_TILT;
    right = (right * tilt[1]) / FULL_TILT;
  }
  const length = Math.max(Math.sqrt(forward * forward + right * right), 1);
  return { forward: forward / length, right: right / length };
}

/**
 * The input with the direction of a stick in place of its own. Each axis is from -1 to 1.
 * @type {(input: Input, forward: number, right: number) => Input}
 */
export function toward(input, forward, right) {
  const tilt = [forward, right].map((v) => Math.round(Math.min(Math.abs(v), 1) * FULL_TILT) || 0);
  let keys = input.keys & ~(FORWARD | BACK | LEFT | RIGHT);
  if (tilt[0]) keys |= forward > 0 ? FORWARD : BACK;
  if (tilt[1]) keys |= right > 0 ? RIGHT : LEFT;
  return { ...input, keys: keys >>> 0, tilt: tilt[0] || tilt[1] ? tilt : undefined };
}

/**
 * The nearest input that the stock dialect has: one of eight directions at full speed, with no
 * button and no aim.
 * @type {(input: Input) => Input}
 */
export function stockInput({ seq, keys, yaw, pitch, tilt: [along, aside] = [0, 0] }) {
  // 5/12 is near the tangent of 22.5°, which is halfway to a diagonal.
  if (12 * along < 5 * aside) keys &= ~(FORWARD | BACK);
  else if (12 * aside < 5 * along) keys &= ~(LEFT | RIGHT);
  return { seq, keys: keys & (BUTTON - 1), yaw, pitch };
}

/**
 * The input as the host will decode it, which is what a client must predict with.
 * @param {Input} input
 * @returns {Input}
 */
export function roundInput(input) {
  return {
    ...input,
    seq: wrap(input.seq),
    keys: input.keys >>> 0,
    yaw: unpackYaw(packYaw(input.yaw)),
    pitch: unpackPitch(packPitch(input.pitch)),
  };
}

/**
 * The frame is a stock one if it can be.
 * @param {Input} input
 * @returns {ArrayBuffer}
 */
export function encodeInput({ seq, keys, yaw, pitch, tilt, seen, actors, among }) {
  const buttons = keys >>> 8;
  let flags = (buttons ? HAS_BUTTONS : 0) | (tilt ? HAS_TILT : 0) | (seen ? HAS_AIM : 0);
  flags |= (actors ? HAS_ACTORS : 0) | (among === undefined ? 0 : HAS_AMONG);
  const bytes = [flags ? LONG_INPUT_TYPE : INPUT_TYPE, ...word(seq), keys];
  bytes.push(...word(packYaw(yaw)), ...word(packPitch(pitch)));
  if (flags) bytes.push(flags);
  if (buttons) bytes.push(buttons >> 16, ...word(buttons));
  if (tilt) bytes.push(...tilt);
  for (const list of [seen, actors]) {
    const listed = list?.slice(0, MAX_SEEN);
    if (listed) bytes.push(listed.length, ...listed.flatMap(encodeSeen));
  }
  if (among !== undefined) bytes.push(...word(among));
  return Uint8Array.from(bytes).buffer; // which keeps the low 8 bits of each
}

/** @param {Seen} seen */
function encodeSeen({ id, from, to, frac, back = 0 }) {
  const fields = [from, to, quantize(frac * FRAC_UNITS), quantize(back * BACK_UNITS)];
  return [...varint(id), ...fields.flatMap(word)];
}

/** @param {number} value */
function quantize(value) {
  return Math.round(Math.max(-0x7fff, Math.min(value, 0x7fff)));
}

/** @param {number} value */
function word(value) {
  return [value >> 8, value];
}

/** @type {(value: number) => number[]} */
function varint(value) {
  return value < 0x80 ? [value] : [value | 0x80, ...varint(Math.floor(value / 0x80))];
}
