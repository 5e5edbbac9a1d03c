// Turns the messages that the game recorded before it used room/match into today's. A copy of the
// game that has no such replays can do without this file.

import { migrate } from '../kit/messages.js';
import { TEAMS } from './props.js';

/** @import {Client, Message} from 'tinyfps' */

/** @typedef {{id: number, name: string, team: number}} Badge */

/** @type {Record<string, string>} */
const VERBS = { take: 'took', drop: 'dropped', return: 'returned', capture: 'captured' };

/** @param {Badge} badge */
const part = ({ id, name, team }) => ({ text: name, color: TEAMS[team].color, id });

/** @type {(...parts: (object | string)[]) => Message} */
function feed(...parts) {
  return { t: 'match.feed', parts: parts.map((p) => (typeof p === 'string' ? { text: p } : p)) };
}

/** @param {Client} client */
export function upgrade(client) {
  /** @type {any} The latest, which has no names: those are in the roster. */
  let latest;
  /** @type {object | undefined} It stands, whoever leaves afterwards. */
  let result;
  client.on('open', () => (latest = result = undefined));

  function states() {
    if (!latest) return [];
    const [state, flags] = statesOf(latest, client.players());
    result = state.result && (result ?? state.result);
    return [{ ...state, result }, flags];
  }

  return migrate(client, {
    roster: states,
    match(next) {
      latest = next;
      return [{ t: 'old' }, ...states()];
    },
    clock: ({ left }) => [{ t: 'match.clock', left }],
    chat: ({ by, text }) => [{ t: 'match.chat', ...by, color: TEAMS[by.team].color, text }],
    kill: ({ by, victim }) => [
      by.id === victim.id ? feed(part(by), ' blew up') : feed(part(by), ' blasted ', part(victim)),
      { t: 'frag', by: by.id, victim: victim.id },
    ],
    flag({ deed, team, by }) {
      const flag = { text: `${TEAMS[team].name} flag`, color: TEAMS[team].color };
      return [
        by ? feed(part(by), ` ${VERBS[deed]} the `, flag) : feed('The ', flag, ' went home'),
        { t: 'deed', deed, team, by: by?.id ?? -1 },
      ];
    },
  });
}

/** @type {(match: any, roster: import('tinyfps').Member[]) => Message[]} */
function statesOf({ round, map, goal, over, score, flags, players: rows }, roster) {
  const names = new Map(roster.map(({ id, name }) => [id, name]));
  const players = /** @type {any[]} */ (rows)
    .filter(({ id }) => names.has(id))
    .sort((a, b) => b.captures - a.captures || b.kills - a.kills || a.deaths - b.deaths)
    .map((row) => ({
      ...row,
      name: names.get(row.id),
      color: TEAMS[row.team].color,
      score: row.captures,
      stats: [row.kills, row.deaths],
    }));
  const teams = ['Red', 'Blue'].map((name, i) => ({ ...TEAMS[i], name, score: score[i] }));
  const title =
    score[0] === score[1] ? 'A draw' : `${teams[score[0] > score[1] ? 0 : 1].name} wins`;
  const ending = over ? { phase: 'results', result: { title, players } } : { phase: 'play' };
  const carriers = [1, 0].map(
    (team) => players.find((p) => p.carrier && p.team === team)?.id ?? -1,
  );
  return [
    { t: 'match.state', round, map, goal, teams, columns: ['Kills', 'Deaths'], players, ...ending },
    { t: 'flags', status: flags, carriers },
  ];
}
