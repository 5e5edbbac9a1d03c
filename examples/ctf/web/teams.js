// The teams, and the types of what the host sends: see messages.go.

/**
 * @typedef {object} Row
 * @property {number} id
 * @property {number} team
 * @property {number} captures
 * @property {number} kills
 * @property {number} deaths
 * @property {boolean} [bot]
 * @property {boolean} [dead]
 * @property {boolean} [shielded]
 * @property {boolean} [carrier]
 */

/**
 * @typedef {object} Match
 * @property {number} round
 * @property {string} map
 * @property {number} goal
 * @property {boolean} over
 * @property {number[]} score
 * @property {('home' | 'carried' | 'dropped')[]} flags
 * @property {Row[]} players
 */

/** @typedef {{id: number, name: string, team: number}} Badge */
/** @typedef {{deed: 'take' | 'drop' | 'return' | 'capture', team: number, by?: Badge}} FlagNews */
/** @typedef {{health: number, ammo: number}} Vitals */

export const TEAMS = [
  { name: 'red', color: '#ff5a45' },
  { name: 'blue', color: '#3d9bff' },
];

/** @type {Match} Until the host has spoken. */
export const NO_MATCH = {
  round: 0,
  map: '',
  goal: 0,
  over: false,
  score: [0, 0],
  flags: ['home', 'home'],
  players: [],
};

/** @type {(match: Match, id: number) => Row | undefined} */
export const rowOf = (match, id) => match.players.find((row) => row.id === id);
