// How sockets and hosts find each other.
//
// A socket says hello on the room's channel when it starts, and whenever a host
// announces itself there. The host answers on the socket's own channel, which
// then carries its frames. A socket holds a lock for as long as it lives and its
// host waits for that lock, so it needs neither a goodbye nor a heartbeat, which
// a hidden tab could not keep up.

/** @typedef {{t: 'host'} | {t: 'hello', socket: string}} RoomMessage */

/**
 * Each names its host, so that what was under way at a handover is dropped.
 * @typedef {{host: string} & ({t: 'open'} | {t: 'frame', data: string | Uint8Array} | {t: 'close', code: number, reason: string})} SocketMessage
 */

/**
 * What a page tells its Worker, which answers with a Report.
 * @typedef {{room: string, rules: import('./index.js').Rules, alone: boolean}} Order
 * @typedef {{t: 'hosting'} | {t: 'failed', why: string}} Report
 */

/**
 * Names a channel or a lock. Change the number with the messages, so that tabs
 * of two versions keep apart.
 * @param {'room' | 'socket' | 'host' | 'next'} kind
 * @param {string} of
 */
export const nameOf = (kind, of) => `tinyfps-1:${kind}:${of}`;

/** Unlike crypto.randomUUID, this works over plain http. */
export const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join('-');
