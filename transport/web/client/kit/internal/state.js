// What Go's room/match publishes, with the fields that it leaves out filled in.

/**
 * @typedef {object} Row
 * @property {number} id In a result, -1 once the player has left.
 * @property {string} name
 * @property {string} color
 * @property {number} team An index into teams, or -1.
 * @property {number} score
 * @property {number[]} stats One for each column.
 * @property {boolean} [bot]
 * @property {boolean} [dead]
 * @property {boolean} [away]
 * @property {boolean} [shielded]
 */

/** @typedef {{name: string, color: string, score: number}} Team */

/**
 * @typedef {object} MatchState
 * @property {'' | 'waiting' | 'countdown' | 'play' | 'results'} phase "" until the first state arrives.
 * @property {number} round
 * @property {string} map
 * @property {number} goal
 * @property {Team[]} teams
 * @property {string[]} columns
 * @property {Row[]} players Best first.
 * @property {{title: string, players: Row[]}} [result]
 */

/** For a team that has none. White text must be readable on it. */
const NO_COLOR = '#555a70';

/** @type {(message: any) => MatchState} */
export function stateOf({ phase = '', round = 0, map = '', goal = 0, result, ...lists }) {
  /** @type {Partial<MatchState>} */
  const { teams, columns, players } = lists;
  /** @type {(rows?: Partial<Row>[]) => Row[]} */
  const rowsOf = (rows) =>
    (rows ?? []).map((row) => ({
      id: 0,
      name: '',
      color: '#fff',
      team: teams?.length ? 0 : -1,
      score: 0,
      ...row,
      stats: (columns ?? []).map((_, i) => row.stats?.[i] ?? 0),
    }));
  return {
    phase,
    round,
    map,
    goal,
    teams: (teams ?? []).map((team) => ({
      ...team,
      color: team.color || NO_COLOR,
      score: team.score ?? 0,
    })),
    columns: columns ?? [],
    players: rowsOf(players),
    result: result ? { title: result.title ?? '', players: rowsOf(result.players) } : undefined,
  };
}
