// The protocol's text frames, which are JSON objects told apart by "t".

import { isEntity } from './entity.js';
import { isGameType } from './message.js';

/** @import {Member, Message} from '../../api.js' */
/** @import {Notice} from '../rules/wire.js' */

/**
 * What a host may say. A game's message is wrapped, since its own type can be anything.
 * @typedef {{t: 'roster', you: number, players: Member[]}
 *   | {t: 'full'}
 *   | {t: 'map'}
 *   | {t: '_load', bytes?: unknown}
 *   | {t: 'seat', token: string}
 *   | {t: 'respawn', id: number, yaw: number}
 *   | {t: '_entity'}
 *   | {t: '_actors', kinds: import('../actors/wire.js').Kind[]}
 *   | ({t: '_rules'} & Notice)
 *   | {t: '_room', name: string, public?: unknown, messageBytes?: unknown}
 *   | {t: '_wait', place: number}
 *   | {t: '_idle', seconds: number}
 *   | {t: '_delay', seconds: number, buffering?: unknown}
 *   | {t: '_recording', name: string}
 *   | {t: '_refused', status: number, text: string}
 *   | {t: 'game', message: Message}} Text
 */

/** A spectator's id. */
export const NO_SEAT = -1;

/** That of the native dialect. A stock host ignores it, and ours refuses any but its own. */
const VERSION = 1;

/** In code points. At 6 bytes each at most, a join fits a stock host's limit of 256. */
export const MAX_NAME = 16;

/**
 * The test that each of the host's messages must pass.
 * @type {Record<string, (message: any) => boolean>}
 */
const WELL_FORMED = {
  roster: ({ you, players }) =>
    Number.isInteger(you) && Array.isArray(players) && players.every(isMember),
  full: () => true,
  map: () => true, // only in replays; whether it holds a level is for the level to say
  _load: () => true,
  _room: ({ name }) => typeof name === 'string',
  _wait: ({ place }) => Number.isInteger(place) && place > 0,
  _idle: ({ seconds }) => Number.isInteger(seconds),
  _delay: ({ seconds }) => Number.isInteger(seconds) && seconds >= 0,
  _recording: ({ name }) => typeof name === 'string',
  _refused: ({ status, text }) => Number.isInteger(status) && typeof text === 'string',
  seat: ({ token }) => typeof token === 'string',
  respawn: ({ id, yaw }) => Number.isInteger(id) && Number.isFinite(yaw),
  _entity: isEntity,
  _actors: ({ kinds }) => Array.isArray(kinds),
  _rules: ({ module, fields }) =>
    typeof module === 'string' && (!fields || (Array.isArray(fields) && fields.every(Boolean))),
};

/** @param {any} member */
function isMember(member) {
  if (!Number.isInteger(member?.id)) return false;
  return typeof member.name === 'string' && typeof member.color === 'string';
}

/**
 * @param {string} frame
 * @returns {Text | null} null for a frame that is malformed, or means nothing to a client.
 */
export function decodeText(frame) {
  let message;
  try {
    message = JSON.parse(frame);
  } catch {
    return null;
  }
  const type = message?.t;
  if (isGameType(type)) return { t: 'game', message };
  const known = typeof type === 'string' && Object.hasOwn(WELL_FORMED, type);
  return known && WELL_FORMED[type](message) ? message : null;
}

/**
 * Asks for a seat, or for a place among the spectators.
 * @param {{name: string, watch: boolean, token: string}} join The token takes a seat, or a place in
 *   line, back.
 */
export function encodeJoin({ name, watch, token }) {
  const request = watch ? { t: 'watch' } : { t: 'join', name: cleanName(name) };
  return JSON.stringify({ ...request, version: VERSION, token: token || undefined });
}

/** Tells the host that a change of level has taken effect. */
export const LOADED = JSON.stringify({ t: '_load' });

/** @param {string} name */
export function cleanName(name) {
  const plain = name
    .replace(/\s+/g, ' ')
    .replace(/\p{Cc}/gu, '')
    .trim();
  return [...plain].slice(0, MAX_NAME).join('');
}
