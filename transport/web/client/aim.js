import { add, axes, dot } from './vec.js';

/** @import {Aim, View} from './api.js' */

const MOST_SEEN = 32; // keeps a shot well under the host's limit on a message

/**
 * What the host needs to rewind a shot: the players nearest its line, as drawn.
 * @param {View} view
 * @param {(Aim['seen'][0] & {x: number, y: number, z: number})[]} players
 * @returns {Aim}
 */
export function aim({ eye, yaw, pitch }, players) {
  const back = axes(yaw, pitch)[2];
  const seen = players.map((p) => {
    const to = add([p.x, p.y + 0.9, p.z], eye, -1);
    return { p, miss: dot(to, to) - Math.min(dot(to, back), 0) ** 2 };
  }).sort((a, b) => a.miss - b.miss).slice(0, MOST_SEEN);
  return { yaw, pitch, seen: seen.map(({ p: { id, from, to, frac } }) => ({ id, from, to, frac: Math.round(frac * 1e4) / 1e4 })) };
}
