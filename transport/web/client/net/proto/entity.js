// What a slot holds from a tick on: a thing that lies still, flies, or follows a player.

import { TICK_RATE, wrap } from './proto.js';

/** @import {Body, Point} from '../../api.js' */

/**
 * One message. With no kind, the slot is empty. If it follows a player, at and yaw are measured
 * from that player's feet and yaw: x to its right, and z behind it.
 * @typedef {object} Version
 * @property {number} slot
 * @property {number} tick
 * @property {string} kind
 * @property {number} id
 * @property {Point} at
 * @property {Point} velocity
 * @property {number} gravity
 * @property {number} yaw
 * @property {number | null} follow
 * @property {number} floor What it lies on: 1 is its sector's floor, and 2 and up are slabs.
 * @property {number | null} seq The input of ours that launched it, if any,
 * @property {number} launched and the tick at which it did.
 * @property {any} state
 */

const MAX_ENTITIES = 1024;
/** As a slot, empties every slot at once. */
export const ALL_SLOTS = -1;

/** @param {any} message */
export function isEntity({ slot, tick, kind, id, at }) {
  if (!Number.isInteger(slot) || slot < ALL_SLOTS || slot >= MAX_ENTITIES) return false;
  if (!Number.isInteger(tick) || tick !== wrap(tick)) return false;
  return typeof kind !== 'string' || kind === '' || (Number.isInteger(id) && isPoint(at));
}

/**
 * Takes an optional key of the wrong type as absent.
 * @param {any} message One that passes isEntity.
 * @returns {Version}
 */
export function decodeEntity(message) {
  const { slot, tick, kind, id, at, v, g, yaw, follow, floor, seq, launched, state } = message;
  return {
    slot,
    tick,
    kind: typeof kind === 'string' ? kind : '',
    id,
    at,
    velocity: isPoint(v) ? v : [0, 0, 0],
    gravity: Number.isFinite(g) ? g : 0,
    yaw: Number.isFinite(yaw) ? yaw : 0,
    follow: Number.isInteger(follow) ? follow : null,
    floor: Number.isInteger(floor) ? floor : 0,
    seq: Number.isInteger(seq) && Number.isInteger(launched) ? seq : null,
    launched,
    state: state ?? null,
  };
}

/** @param {any} value */
function isPoint(value) {
  return Array.isArray(value) && value.length === 3 && value.every(Number.isFinite);
}

/**
 * The place and the velocity so many ticks after a version's own.
 * @param {Pick<Version, 'at' | 'velocity' | 'gravity'>} version
 * @param {number} ticks
 */
export function flown({ at: [x, y, z], velocity: [vx, vy, vz], gravity }, ticks) {
  const seconds = ticks / TICK_RATE;
  return {
    x: x + vx * seconds,
    y: y + vy * seconds - (gravity * seconds * seconds) / 2,
    z: z + vz * seconds,
    vx,
    vy: vy - gravity * seconds,
    vz,
  };
}

/**
 * The place of an entity that follows a body.
 * @param {Version} version
 * @param {Body} body
 */
export function carried({ at: [right, up, behind] }, { x, y, z, yaw }) {
  const sin = Math.sin(yaw);
  const cos = Math.cos(yaw);
  return { x: x + right * cos + behind * sin, y: y + up, z: z - right * sin + behind * cos };
}
