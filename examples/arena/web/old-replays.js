// Turns the messages that the arena recorded before it used room/match into today's. A copy of the
// game that has no such replays can do without this file.

import { migrate } from '../kit/messages.js';

/** @import {Client, Message} from 'tinyfps' */

/** @param {Client} client */
export function upgrade(client) {
  /** @type {any} The latest, which has no names: those are in the roster. */
  let state;
  /** @param {number} id */
  const member = (id) => client.players().find((player) => player.id === id);

  /** @param {number} id */
  function part(id) {
    const { name = 'Someone who left', color } = member(id) ?? {};
    return { text: name, color, id };
  }

  /** @returns {Message[]} */
  function matchState() {
    if (!state) return [];
    const { round, goal, result } = state;
    const players = /** @type {any[]} */ (state.players)
      .filter(({ id }) => member(id))
      .map((score) => rowOf({ ...member(score.id), ...score }))
      .sort((a, b) => b.score - a.score || a.deaths - b.deaths);
    const ending = result && {
      title: result.draw ? 'A draw' : `${result.places[0].name} wins`,
      players: result.places.map(rowOf),
    };
    const phase = result ? 'results' : 'play';
    return [{ t: 'match.state', phase, round, goal, columns: ['Deaths'], players, result: ending }];
  }

  return migrate(client, {
    roster: matchState,
    state(next) {
      state = next;
      return matchState();
    },
    clock: ({ left }) => [{ t: 'match.clock', left }],
    shot(shot) {
      const shielded = state?.players.some(
        (/** @type {any} */ p) => p.id === shot.hit && p.shielded,
      );
      return shielded ? [shot, { t: 'blocked', by: shot.by }] : [shot];
    },
    kill(kill) {
      const cause =
        kill.by < 0 ? [{ text: 'The floor killed ' }] : [part(kill.by), { text: ' shot ' }];
      return [
        { t: 'match.feed', parts: [...cause, part(kill.victim)] },
        { ...kill, t: 'frag' },
      ];
    },
  });
}

/** @param {any} score Its kills are less one for each death on a floor, as today's score is. */
const rowOf = (score) => ({ ...score, score: score.kills, stats: [score.deaths] });
